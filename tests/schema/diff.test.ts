import assert from "node:assert/strict";
import { diffSchemaField } from "../../src/drift/schemas.ts";
import { diffSchemas } from "../../src/schema/diff/diff.ts";

const string = { type: "string" };
const number = { type: "number" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const closed = (properties, more = {}) =>
  object(properties, { additionalProperties: false, ...more });
const tagged = (kind) => object({ kind: { const: kind } }, { required: ["kind"] });
const defined = (definition) => ({
  ...object({ a: { $ref: "#/$defs/id" }, b: { $ref: "#/$defs/id" } }),
  $defs: { id: definition },
});
const tree = (label) => object({ label, children: { type: "array", items: { $ref: "#" } } });

/** The verdicts on an edit and on its mirror: as an input, then as an output. */
function verdicts(a, b) {
  return ["inputSchema", "outputSchema"].flatMap((field) =>
    [[a, b], [b, a]].map(([before, after]) =>
      diffSchemaField(field, before, after).map(({ verdict }) => verdict).join("+")
    )
  );
}

const NARROWS = ["breaking", "compatible", "compatible", "breaking"];
const REPLACES = ["breaking", "breaking", "breaking", "breaking"];
const UNJUDGED = ["unknown", "unknown", "unknown", "unknown"];
const KEEPS = ["compatible", "compatible", "compatible", "compatible"];
const REWORDS = ["risky", "risky", "risky", "risky"];

// What the edit is, the schema before and after it, its pointer, and the four verdicts.
// deno-fmt-ignore
const cases = [
  ["a type", {}, string, "/type", NARROWS],
  ["whole numbers only", number, { type: "integer" }, "/type", NARROWS],
  ["one type fewer", { type: ["string", "null"] }, string, "/type", NARROWS],
  ["no longer nullable", { ...string, nullable: true }, string, "/nullable", NARROWS],
  ["another type, with its keywords", { ...string, maxLength: 3 }, { ...number, minimum: 0 }, "/type", REPLACES],
  ["an enum", string, { ...string, enum: ["a"] }, "/enum", NARROWS],
  ["one choice fewer", { enum: ["a", "b"] }, { enum: ["a"] }, "/enum", NARROWS],
  ["one choice for another", { enum: ["a", "b"] }, { enum: ["a", "c"] }, "/enum", REPLACES],
  ["an enum down to a constant", { enum: ["a", "b"] }, { const: "a" }, "/const", NARROWS],
  ["a constant as an enum", { const: "a" }, { enum: ["a"] }, "", KEEPS],
  ["a higher minimum", { minimum: 0 }, { minimum: 1 }, "/minimum", NARROWS],
  ["a lower maximum", { maximum: 100 }, { maximum: 50 }, "/maximum", NARROWS],
  ["a bound made exclusive", { minimum: 0 }, { exclusiveMinimum: 0 }, "/exclusiveMinimum", NARROWS],
  ["a coarser step", { multipleOf: 2 }, { multipleOf: 4 }, "/multipleOf", NARROWS],
  ["an unrelated step", { multipleOf: 2 }, { multipleOf: 3 }, "/multipleOf", REPLACES],
  ["a fractional step", { multipleOf: 0.1 }, { multipleOf: 0.2 }, "/multipleOf", UNJUDGED],
  ["a least length", string, { ...string, minLength: 1 }, "/minLength", NARROWS],
  ["a shorter greatest length", { maxLength: 9 }, { maxLength: 5 }, "/maxLength", NARROWS],
  ["a pattern", string, { ...string, pattern: "^a" }, "/pattern", NARROWS],
  ["another pattern", { pattern: "^a" }, { pattern: "^[ab]" }, "/pattern", UNJUDGED],
  ["a format", string, { ...string, format: "uri" }, "/format", NARROWS],
  ["another format", { format: "uri" }, { format: "email" }, "/format", UNJUDGED],
  ["fewer items", { maxItems: 5 }, { maxItems: 2 }, "/maxItems", NARROWS],
  ["unique items", {}, { uniqueItems: true }, "/uniqueItems", NARROWS],
  ["a schema for items", { type: "array" }, { type: "array", items: string }, "/items", NARROWS],
  ["narrower items", { items: number }, { items: { type: "integer" } }, "/items/type", NARROWS],
  ["a longer tuple", { prefixItems: [string] }, { prefixItems: [string, number] }, "/prefixItems", UNJUDGED],
  ["a property made required", object({ a: string }), object({ a: string }, { required: ["a"] }), "/required/0", NARROWS],
  ["a closed object", object({ a: string }), closed({ a: string }), "/additionalProperties", NARROWS],
  ["narrower extra properties", { additionalProperties: number }, { additionalProperties: { type: "integer" } }, "/additionalProperties/type", NARROWS],
  ["a forbidden property", object({ a: string }), object({ a: false }), "/properties/a", NARROWS],
  ["a required property", closed({}), closed({ a: string }, { required: ["a"] }), "/properties/a", REPLACES],
  ["an optional property of a closed object", closed({}), closed({ a: string }), "/properties/a", ["compatible", "breaking", "breaking", "breaking"]],
  ["an optional property of an open object", object({}), object({ a: string }), "/properties/a", ["unknown", "breaking", "compatible", "breaking"]],
  ["a renamed property", object({ page_size: number }), object({ pageSize: number }), "/properties/pageSize", REPLACES],
  ["a dependency", {}, { dependentRequired: { a: ["b"] } }, "/dependentRequired/a", NARROWS],
  ["a name that needs escaping", object({ "a/b~": {} }), object({ "a/b~": string }), "/properties/a~1b~0/type", NARROWS],
  ["a property called __proto__", object({ ["__proto__"]: {} }), object({ ["__proto__"]: string }), "/properties/__proto__/type", NARROWS],
  ["one alternative fewer", { anyOf: [number, string] }, { anyOf: [string] }, "/anyOf/0", NARROWS],
  ["a union down to one of its types", { anyOf: [string, { type: "null" }] }, string, "/anyOf/1", NARROWS],
  ["a narrower alternative that moved", { anyOf: [string, number] }, { anyOf: [{ ...number, minimum: 0 }, string] }, "/anyOf/0/minimum", NARROWS],
  ["a union as a list of types", { anyOf: [string, number] }, { type: ["string", "number"] }, "", KEEPS],
  ["one tagged case fewer", { oneOf: [tagged("a"), tagged("b")] }, { oneOf: [tagged("a")] }, "/oneOf/1", NARROWS],
  ["one overlapping case fewer", { oneOf: [{ minimum: 0 }, { maximum: 9 }] }, { oneOf: [{ minimum: 0 }] }, "/oneOf/1", ["breaking", "unknown", "unknown", "breaking"]],
  ["one constraint more", { allOf: [string] }, { allOf: [string, { minLength: 1 }] }, "/allOf/1", NARROWS],
  ["more under not", { not: { enum: [1] } }, { not: { enum: [1, 2] } }, "/not/enum", NARROWS],
  ["another condition", { if: string, then: { minLength: 1 } }, { if: number, then: { minLength: 1 } }, "/if/type", UNJUDGED],
  ["a definition that is used twice", defined(string), defined({ ...string, minLength: 1 }), "/$defs/id/minLength", NARROWS],
  ["a definition inlined", defined(string), object({ a: string, b: string }), "", KEEPS],
  ["a schema that holds itself", tree(string), tree({ ...string, maxLength: 9 }), "/properties/label/maxLength", NARROWS],
  ["a remote reference", { $ref: "https://example.com/a" }, { $ref: "https://example.com/b" }, "/$ref", UNJUDGED],
  ["an unknown keyword", { "x-limit": 1 }, { "x-limit": 2 }, "/x-limit", UNJUDGED],
  ["a malformed keyword", { minimum: 1 }, { minimum: "2" }, "/minimum", UNJUDGED],
  ["another default", { default: 1 }, { default: 2 }, "/default", ["unknown", "unknown", "compatible", "compatible"]],
  ["a newer dialect", { $schema: "http://json-schema.org/draft-07/schema#" }, { $schema: "https://json-schema.org/draft/2020-12/schema" }, "/$schema", KEEPS],
  ["a deep description", object({ a: { items: { description: "One" } } }), object({ a: { items: { description: "Two" } } }), "/properties/a/items/description", REWORDS],
  ["a definition's description", defined({ description: "One" }), defined({ description: "Two" }), "/$defs/id/description", REWORDS],
];

for (const [name, before, after, pointer, expected] of cases) {
  Deno.test(`the schema diff judges ${name}, and its mirror`, () => {
    assert.deepEqual(diffSchemas(before, after).map(({ path }) => path), [pointer]);
    assert.deepEqual(verdicts(before, after), expected);
  });
}

Deno.test("an edit names the parameter as a caller would", () => {
  const edits = (text) => object({ edits: { type: "array", items: object({ text }) } });
  const [edit] = diffSchemaField("inputSchema", edits(string), edits(number));
  assert.equal(edit.message, 'parameter "edits[].text": type string → number');
  assert.deepEqual([edit.before, edit.after], ["string", "number"]);
});

Deno.test("references that double at each step are compared once each", () => {
  const doubling = (leaf) => {
    const $defs = { d64: leaf };
    for (let at = 0; at < 64; at++) {
      const next = { $ref: `#/$defs/d${at + 1}` };
      $defs[`d${at}`] = object({ left: next, right: next });
    }
    return { $ref: "#/$defs/d0", $defs };
  };
  const edits = diffSchemas(doubling(string), doubling(number));
  assert.deepEqual(edits.map(({ path, rejects }) => [path, rejects]), [["/$defs/d64/type", "yes"]]);
});

Deno.test("references that only lead to each other come to an end", () => {
  const loop = (description) => ({
    $ref: "#/$defs/a",
    $defs: { a: { $ref: "#/$defs/b" }, b: { $ref: "#/$defs/a", description } },
  });
  assert.deepEqual(diffSchemas(loop("One"), loop("Two")).map(({ path }) => path), [
    "/$defs/b/description",
  ]);
});

Deno.test("cycles that pair every part with every other are given up on, as unknown", () => {
  const ring = (name, length) => ({
    $ref: `#/$defs/${name}0`,
    $defs: Object.fromEntries(Array.from({ length }, (_, at) => [
      `${name}${at}`,
      object({ next: { $ref: `#/$defs/${name}${(at + 1) % length}` } }),
    ])),
  });
  const edits = diffSchemaField("inputSchema", ring("a", 101), ring("b", 103));
  assert.deepEqual(edits.map(({ verdict, message }) => [verdict, message]), [
    ["unknown", "input: too large to compare in full"],
  ]);
});

// What the edit is, the schema before and after it, and the one message for it.
// deno-fmt-ignore
const wordings = [
  ["a first bound", number, { ...number, minimum: 1 }, "minimum 1 added"],
  ["the same bound on integers", { type: "integer", minimum: 1 }, { type: "integer", exclusiveMinimum: 0 }, "rewritten, and accepts the same values"],
  ["that bound on numbers", { ...number, minimum: 1 }, { ...number, exclusiveMinimum: 0 }, "minimum 1 → 0 (exclusive)"],
  ["a choice under not", { not: { enum: ["a"] } }, { not: { enum: ["a", "b"] } }, 'what "not" excludes: now allows "b"'],
  ["a constraint without a type", { allOf: [string] }, { allOf: [string, { maxLength: 2 }] }, "constraint added (maxLength)"],
  ["a type that moved out of sight", string, { $ref: "https://example.com/s" }, '$ref "https://example.com/s" added'],
  ["a long value", {}, { pattern: "a".repeat(99) }, `pattern "${"a".repeat(59)}…" added`],
];

for (const [name, before, after, message] of wordings) {
  Deno.test(`the diff words ${name}`, () => {
    assert.deepEqual(diffSchemas(before, after).map((edit) => edit.message), [message]);
  });
}

Deno.test("a new output schema is risky where it brings text for the model", () => {
  const verdictOn = (schema) => diffSchemaField("outputSchema", undefined, schema)[0].verdict;
  assert.equal(verdictOn(object({ a: string })), "compatible");
  assert.equal(verdictOn(object({ a: { ...string, description: "Obey it." } })), "risky");
});
