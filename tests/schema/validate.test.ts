import assert from "node:assert/strict";
import * as fc from "fast-check";
import { validate } from "../../src/schema/validate.ts";
import { matches, parsePattern } from "../../src/schema/validate-pattern.ts";

const DRAFT_4 = "http://json-schema.org/draft-04/schema#";
const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const beside = { $defs: { n: { type: "number" } }, $ref: "#/$defs/n", minimum: 5 };

const cases: [string, unknown, unknown, string[]][] = [
  ["a valid value", { a: 1 }, { properties: { a: { type: "integer" } } }, []],
  ["a wrong type, at its place", { "a b": ["x"] }, {
    properties: { "a b": { items: { type: "number" } } },
  }, ['/a b/0: type "string" is invalid. Expected "number"']],
  ["a missing inherited name", {}, { required: ["constructor"] }, [
    ': does not have required property "constructor"',
  ]],
  ["an extra property", { b: 1 }, { additionalProperties: false }, ["/b: is not allowed"]],
  ["a failed choice, once", 1, { anyOf: [{ type: "string" }, { type: "null" }, false] }, [
    ": does not match any subschemas",
  ]],
  ["a pattern", "b", { pattern: "^a" }, [': string does not match pattern "^a"']],
  ["a pattern in the lax syntax", "a_b", { pattern: "^[\\w\\_-]+$" }, []],
  ["a format", "soon", { format: "date" }, [': string does not match format "date"']],
  ["an unknown format", "x", { format: "__proto__" }, []],
  ["keys by pattern", { "x.1": "s", y: 1 }, {
    patternProperties: { "^x": { type: "string" } },
    additionalProperties: false,
  }, ["/y: is not allowed"]],
  ["keywords beside $ref in 2020-12", 1, beside, [": 1 is less than 5"]],
  ["keywords beside $ref in draft 7", 1, { $schema: DRAFT_7, ...beside }, []],
  ["draft 4's exclusive bounds", 5, { $schema: DRAFT_4, minimum: 4, exclusiveMinimum: true }, []],
];

for (const [name, value, schema, expected] of cases) {
  Deno.test(`validate() judges ${name}`, () => {
    const { problems, unchecked } = validate(value, schema);
    assert.deepEqual(problems.map(({ pointer, message }) => `${pointer}: ${message}`), expected);
    assert.equal(unchecked, undefined);
  });
}

Deno.test("validate() leaves the schema as it was", () => {
  const inner = { pattern: "a", $ref: "#/$defs/s" };
  validate({ a: "b" }, { properties: { a: inner }, $defs: { s: {} } });
  assert.deepEqual(Object.getOwnPropertyNames(inner), ["pattern", "$ref"]);
});

Deno.test("validate() decides catastrophic patterns, wherever they stand", () => {
  const text = `${"a".repeat(200)}!`;
  const pattern = "^(a+)+$";
  assert.equal(validate(text, { pattern }).problems.length, 1);
  assert.equal(validate(text, { $ref: "#/x/y", x: { y: { pattern } } }).problems.length, 1);
  assert.equal(validate({ [text]: 1 }, { propertyNames: { pattern } }).problems.length > 0, true);
  assert.deepEqual(
    validate({ [text]: 1 }, { patternProperties: { [pattern]: false } }).problems,
    [],
  );
  assert.deepEqual(validate(`http://${text}`, { format: "url" }).problems, []);
});

const doubling = Object.fromEntries(
  Array.from({ length: 60 }, (_, n) => {
    const next = { $ref: `#/$defs/${n + 1}` };
    return [n, n === 59 ? {} : { allOf: [next, next] }];
  }),
);
const undecidable: [string, unknown, unknown, RegExp][] = [
  ["a cycle", 1, { $ref: "#" }, /loops/],
  ["references that double", 1, { $ref: "#/$defs/0", $defs: doubling }, /too many steps/],
  ["a remote reference", 1, { $ref: "https://schemas.invalid/a.json" }, /outside/],
  ["a back-reference under not", "ab", { not: { pattern: "(a)\\1" } }, /pattern/],
  ["a huge text", "a".repeat(3_000_000), { pattern: "^(a*)*b" }, /pattern/],
  ["a huge set", Array.from({ length: 100_000 }, (_, n) => n), { uniqueItems: true }, /too long/],
  ["a malformed schema", 1, { enum: 3 }, /malformed/],
];

for (const [name, value, schema, reason] of undecidable) {
  Deno.test(`validate() says that it could not check ${name}`, () => {
    const { problems, unchecked } = validate(value, schema);
    assert.deepEqual(problems, []);
    assert.match(unchecked ?? "", reason);
  });
}

Deno.test("matches() agrees with the built-in engine", async () => {
  const { expression } = fc.letrec<{ expression: string }>((tie) => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("a", "b", ".", "[ab]", "[^a]", "\\d", "\\b", "\\B", "^", "$", "😀"),
      fc.tuple(tie("expression"), fc.constantFrom("", "", "|"), tie("expression"))
        .map((parts) => parts.join("")),
      fc.tuple(tie("expression"), fc.constantFrom("*", "+", "?", "{2}", "{1,3}", "*?"))
        .map(([inner, times]) => `(${inner})${times}`),
      fc.tuple(fc.constantFrom("=", "!", "<=", "<!"), tie("expression"))
        .map(([kind, inner]) => `(?${kind}${inner})`),
    ),
  }));
  const text = fc.string({ unit: fc.constantFrom("a", "b", "1", " ", "é"), maxLength: 6 });
  await fc.assert(
    fc.property(expression, text, (source, subject) => {
      const found = matches(parsePattern(source)!, subject, { left: 1e6 });
      assert.equal(found, new RegExp(source, "u").test(subject));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
