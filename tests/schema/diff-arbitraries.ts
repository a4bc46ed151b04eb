// Schemas, edits to them and values, all over one small alphabet so that they often meet.
import * as fc from "fast-check";
import { isObject, type JsonObject } from "../../src/manifest/json.ts";
import { SET_LIKE } from "../../src/manifest/keywords.ts";
import { walkSchema } from "../../src/schema/walk.ts";

const NAMES = ["a", "b", "c"];
const SCALARS = [null, true, false, -1, 0, 1, 1.5, 2, 3, 4, 6, "", "a", "b", "ab", "abc"];
const TYPES = ["string", "number", "integer", "boolean", "array", "object", "null"];

const name = fc.constantFrom(...NAMES);
const scalar = fc.constantFrom(...SCALARS);
const small = fc.nat(3);
const reference = fc.constantFrom("#/$defs/x", "#/$defs/y");

export const value: fc.Arbitrary<unknown> = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(name, tie("value"), { noNullPrototype: true }),
  ),
})).value;

/** One keyword with its value, whose subschemas are from `part`. */
function keywordOver(part: fc.Arbitrary<unknown>, refers: boolean): fc.Arbitrary<JsonObject> {
  const parts = fc.array(part, { minLength: 1, maxLength: 3 });
  const byName = fc.dictionary(name, part, { noNullPrototype: true });
  const weighted: [number, string[], fc.Arbitrary<unknown>][] = [
    [6, ["type"], fc.oneof(fc.constantFrom(...TYPES), fc.subarray(TYPES, { minLength: 1 }))],
    [2, ["enum"], fc.subarray(SCALARS, { minLength: 1, maxLength: 4 })],
    [1, ["const"], scalar],
    [2, ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"], small],
    [1, ["multipleOf"], fc.constantFrom(0.5, 1, 2, 3, 6)],
    [
      2,
      ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"],
      small,
    ],
    [1, ["minContains", "maxContains"], small],
    [1, ["pattern"], fc.constantFrom("^a", "b$", "a")],
    [1, ["uniqueItems"], fc.boolean()],
    [3, ["required"], fc.subarray(NAMES)],
    [6, ["properties"], byName],
    [1, ["patternProperties", "dependentSchemas"], byName],
    [1, ["dependentRequired"], fc.dictionary(name, fc.subarray(NAMES), { noNullPrototype: true })],
    [4, ["additionalProperties", "items"], part],
    [3, ["not", "if", "then", "else", "contains", "propertyNames"], part],
    [1, ["unevaluatedProperties", "unevaluatedItems"], part],
    [5, ["anyOf", "oneOf", "allOf", "prefixItems"], parts],
    [refers ? 3 : 0, ["$ref"], reference],
  ];
  return fc.oneof(...weighted.map(([weight, keywords, values]) => ({
    weight,
    arbitrary: fc.tuple(fc.constantFrom(...keywords), values).map(([key, item]) => ({
      [key]: item,
    })),
  })));
}

function schemaOf(depth: number, refers: boolean): fc.Arbitrary<JsonObject> {
  const part = depth === 0
    ? fc.oneof(fc.boolean(), fc.constantFrom(...TYPES).map((type) => ({ type })))
    : fc.oneof({ weight: 1, arbitrary: fc.boolean() }, {
      weight: 8,
      arbitrary: schemaOf(depth - 1, refers),
    });
  return fc.array(keywordOver(part, refers), { minLength: 1, maxLength: 3 })
    .map((keywords) => Object.assign({}, ...keywords));
}

/** A 2020-12 schema with two definitions, of which one holds itself. */
export const schema: fc.Arbitrary<JsonObject> = fc
  .tuple(schemaOf(1, true), schemaOf(0, false), schemaOf(0, false))
  .map(([root, x, y]) =>
    copy({ ...root, $defs: { x, y: { ...y, items: { $ref: "#/$defs/y" } } } })
  );

type Mutation = (node: JsonObject, pick: number) => void;

const keysOf = (node: JsonObject): string[] => Object.keys(node).filter((key) => key !== "$defs");

function collectionIn(node: JsonObject, pick: number): unknown {
  const keys = keysOf(node).filter((key) => typeof node[key] === "object" && node[key] !== null);
  return node[keys[pick % keys.length]];
}

function wrapIn(keyword: string, others: unknown[]): Mutation {
  return (node) => {
    const inner = Object.fromEntries(keysOf(node).map((key) => [key, node[key]]));
    for (const key of keysOf(node)) delete node[key];
    node[keyword] = [inner, ...copy(others)];
  };
}

const leaf = schemaOf(0, false);

const mutation: fc.Arbitrary<Mutation> = fc.oneof(
  keywordOver(leaf, false).map((keyword): Mutation => (node) => Object.assign(node, copy(keyword))),
  fc.constant<Mutation>((node, pick) => delete node[keysOf(node)[pick % keysOf(node).length]]),
  fc.constant<Mutation>((node, pick) => {
    const members = collectionIn(node, pick);
    if (Array.isArray(members) && members.length > 1) members.splice(pick % members.length, 1);
    if (isObject(members)) delete members[NAMES[pick % NAMES.length]];
  }),
  fc.tuple(name, leaf).map(([key, part]): Mutation => (node) => {
    const list = node.anyOf ?? node.oneOf ?? node.allOf ?? node.prefixItems;
    if (Array.isArray(list)) list.push(copy(part));
    else node.properties = { ...node.properties as JsonObject, [key]: copy(part) };
  }),
  fc.tuple(fc.constantFrom("anyOf", "oneOf", "allOf"), fc.array(leaf, { maxLength: 1 }))
    .map(([keyword, others]) => wrapIn(keyword, others)),
  fc.constant<Mutation>((node) => {
    if (node.$ref === "#/$defs/x") node.$ref = "#/$defs/y";
    const [from, to] = "anyOf" in node ? ["anyOf", "oneOf"] : ["oneOf", "anyOf"];
    if (from in node) [node[to], node[from]] = [node[from], undefined];
  }),
);

/** A schema, and the same after one or two edits. */
export const editedSchema: fc.Arbitrary<[JsonObject, JsonObject]> = fc
  .tuple(
    schema,
    fc.array(fc.tuple(mutation, fc.nat(999), fc.nat(999)), { minLength: 1, maxLength: 2 }),
  )
  .map(([before, mutations]) => {
    let after = copy(before);
    for (const [mutate, place, pick] of mutations) {
      const nodes: JsonObject[] = [];
      walkSchema(after, (node) => nodes.push(node));
      mutate(nodes[place % nodes.length], pick);
      after = copy(after);
    }
    return [before, after];
  });

/** The same schema with its keys and its set-like lists backwards. */
export function reversed(item: unknown, key: string = ""): unknown {
  if (Array.isArray(item)) {
    const members = item.map((member) => reversed(member));
    return SET_LIKE.has(key) ? members.reverse() : members;
  }
  if (!isObject(item)) return item;
  return Object.fromEntries(Object.entries(item).reverse().map(([k, v]) => [k, reversed(v, k)]));
}

function copy<T>(item: T): T {
  return JSON.parse(JSON.stringify(item));
}
