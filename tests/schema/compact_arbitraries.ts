import * as fc from "fast-check";
import type { JsonObject } from "../../src/manifest/json.ts";

// Few names and values, so that a random value often meets what a random schema asks of it.
const name = fc.constantFrom("a", "b", "user_id");
const scalar = fc.constantFrom<unknown>(null, true, 0, 1, 2.5, "", "a", "abc");

/** Small JSON values. */
export const values: fc.Arbitrary<unknown> = fc.letrec<{ value: unknown }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(name, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
})).value;

const merge = (parts: JsonObject[]): JsonObject => Object.assign({}, ...parts);

const plainKeyword = fc.constantFrom<JsonObject>(
  ...["string", "number", "object", ["object"], ["array"], ["string", "null"]].map((type) => ({
    type,
  })),
  ...[0, 1].flatMap((
    n,
  ) => [{ minLength: n }, { minItems: n }, { minProperties: n }, { minimum: n }]),
  ...[true, false].flatMap((flag) => [{ uniqueItems: flag }, { additionalProperties: flag }]),
  ...[[], ["a"]].map((required) => ({ required })),
  ...["First.", "Second."].map((description) => ({ description })),
  { properties: { a: {} }, additionalProperties: true },
  { properties: { a: {} }, additionalProperties: true, unevaluatedProperties: false },
  { unevaluatedProperties: false },
  { propertyNames: { type: "string" } },
  { propertyNames: { maxLength: 1 } },
  { enum: ["a", 1, null] },
  { const: { required: [] } },
  { title: "User Id" },
  { format: "email" },
  { dependentRequired: { a: ["b"] } },
  { default: { minLength: 0 } },
);

const LARGE: JsonObject = {
  description:
    "A long text that makes this schema well worth sharing between the places that use it, " +
    "since it takes far more tokens than a reference to it ever could, however it is written.",
  type: ["object", "string"],
  properties: { a: { type: "number" } },
};

function subschemas(refs: readonly string[], depth: number): fc.Arbitrary<JsonObject> {
  const ref = refs.length === 0 ? plainKeyword : fc.constantFrom(...refs).map(($ref) => ({ $ref }));
  const leaf = fc.oneof(plainKeyword, ref, fc.constant(LARGE));
  if (depth === 0) return leaf;
  const child = subschemas(refs, depth - 1);
  const list = fc.oneof(
    fc.array(child, { minLength: 1, maxLength: 2 }),
    child.map((one) => [one, one]),
  );
  const applicator = fc.oneof(
    fc.dictionary(name, child, { minKeys: 1 }).map((properties) => ({ properties })),
    fc.tuple(fc.constantFrom("anyOf", "allOf", "oneOf"), list).map(([key, all]) => ({
      [key]: all,
    })),
    fc.tuple(fc.constantFrom("items", "not", "additionalProperties"), child)
      .map(([key, one]) => ({ [key]: one })),
  );
  return fc.array(fc.oneof(leaf, applicator, applicator), { minLength: 1, maxLength: 3 }).map(
    merge,
  );
}

/** Valid input schemas of one dialect, full of what compaction removes and of what it must not. */
export function schemas($schema: string | undefined): fc.Arbitrary<JsonObject> {
  const keyword = $schema?.includes("draft-07") ? "definitions" : "$defs";
  const [one, two, three] = ["one", "two", "a~1b"].map((step) => `#/${keyword}/${step}`);
  const intoProperty = "#/properties/b/anyOf/1";
  return fc.tuple(
    subschemas([one, two, three, intoProperty], 2),
    subschemas([one, two, intoProperty], 1),
    subschemas([two, three], 1),
    subschemas([three], 1),
    // The only cycle passes through an array, so that validating always ends.
    fc.oneof(
      subschemas([], 1),
      fc.constantFrom({ items: { $ref: one } }, { items: { $ref: "#" } }),
    ),
    subschemas([], 0),
  ).map(([a, user_id, first, second, third, member]) =>
    JSON.parse(JSON.stringify({
      $schema,
      type: "object",
      properties: { a, user_id, b: { anyOf: [member, member] } },
      [keyword]: { one: first, two: second, "a/b": third },
    }))
  );
}
