import assert from "node:assert/strict";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import * as fc from "fast-check";
import * as z from "zod";
import type { JsonObject } from "../../src/manifest/json.ts";
import { sampleInput } from "../../src/schema/sample.ts";
import { corpusFiles, noCorpus } from "../support/corpus.ts";

const lax = { strict: false, logger: false, ownProperties: true } as const;
const [draft7, draft2020] = [new Ajv(lax), new Ajv2020(lax)].map((ajv) => formats.default(ajv));

/** An independent validator, which throws on a schema that is not valid. */
function oracle(schema: JsonObject): (value: unknown) => boolean {
  return (String(schema.$schema).includes("draft-07") ? draft7 : draft2020).compile(schema);
}

function holding(schema: unknown, name: string = "value"): JsonObject {
  return { type: "object", properties: { [name]: schema }, required: [name] };
}

const text = (more: JsonObject): JsonObject => ({ type: "string", ...more });
const satisfiable: Record<string, unknown> = {
  const: { const: { a: [1] } },
  "enum within other bounds": { enum: ["a", "long"], minLength: 2 },
  "a default that is not valid": { type: "integer", default: "ten" },
  "a narrow range": { type: "number", exclusiveMinimum: 0.1, exclusiveMaximum: 0.2 },
  "a negative multiple": { type: "integer", maximum: -10, multipleOf: 7 },
  "two multiples": { type: "integer", minimum: 1, allOf: [{ multipleOf: 4 }, { multipleOf: 6 }] },
  "a long text": text({ minLength: 300 }),
  "a short text": text({ maxLength: 2 }),
  "a pattern with a length": text({ pattern: "^[A-Z]{2}-\\d+$", minLength: 9 }),
  "a pattern with lookaheads": text({ pattern: "^(?=.*[A-Z])(?=.*\\d)(?=.*[a-z]).{8,}$" }),
  "a pattern beyond ASCII": text({ pattern: "^[а-я]+$" }),
  "distinct items": {
    type: "array",
    items: text({ format: "uuid" }),
    minItems: 5,
    uniqueItems: true,
  },
  "distinct objects": {
    type: "array",
    items: holding({ type: "integer" }),
    minItems: 3,
    uniqueItems: true,
  },
  "a tuple": { type: "array", prefixItems: [{ const: 1 }, { type: "boolean" }], items: false },
  contains: { type: "array", items: { type: "integer" }, contains: { minimum: 9 }, minItems: 2 },
  "overlapping oneOf": { oneOf: [{ type: "integer" }, { type: "number" }] },
  "one of two properties": { type: "object", oneOf: [{ required: ["a"] }, { required: ["b"] }] },
  not: { type: "boolean", not: { const: false } },
  "if and then": { ...holding({ const: 1 }), if: holding({ const: 1 }), then: { required: ["b"] } },
  dependentRequired: { type: "object", required: ["a"], dependentRequired: { a: ["b"] } },
  "a map that may not be empty": {
    type: "object",
    minProperties: 2,
    patternProperties: { "^x-[a-z]$": { type: "integer" } },
    additionalProperties: false,
  },
  "a recursive choice": { anyOf: [{ $ref: "#" }, { type: "null" }] },
  "a recursive list": { type: "array", items: { $ref: "#" } },
  ...Object.fromEntries(
    ["date", "time", "date-time", "duration", "uri", "uri-reference", "uri-template", "email"]
      .concat("hostname", "ipv4", "ipv6", "uuid", "regex", "json-pointer", "byte")
      .map((format) => [`format ${format}`, text({ format })]),
  ),
  ...Object.fromEntries(
    Object.entries({
      email: z.email(),
      datetime: z.iso.datetime(),
      uuid: z.uuidv7(),
      ulid: z.ulid(),
      base64: z.base64(),
      ipv6: z.ipv6(),
      prefix: z.string().startsWith("id_").endsWith("!").min(8),
    }).map(([name, type]) => [`zod's ${name}`, { ...z.toJSONSchema(type), $schema: undefined }]),
  ),
};

for (const [name, inner] of Object.entries(satisfiable)) {
  Deno.test(`sampleInput() satisfies ${name}`, () => {
    const schema = JSON.parse(JSON.stringify(holding(inner)));
    const input = sampleInput(schema);
    assert.ok(oracle(schema)(input), JSON.stringify(input));
    assert.deepEqual(sampleInput(schema), input);
  });
}

Deno.test("sampleInput() gives required properties only, whatever their names", () => {
  const schema = JSON.parse(
    '{"properties": {"__proto__": {"enum": [2, 3], "default": 3}, "b": {}}, "required": ["__proto__"]}',
  );
  assert.equal(JSON.stringify(sampleInput(schema)), '{"__proto__":3}');
});

Deno.test("sampleInput() makes up only addresses that reach nothing", () => {
  const real = "https://example.com/a";
  const addresses: [string, JsonObject, RegExp][] = [
    ["value", { format: "uri", default: real, examples: [real] }, /^https:\/\/[\w-]+\.invalid\//],
    ["pageUrl", {}, /^https:\/\/[\w-]+\.invalid\//],
    ["value", { pattern: "^https?://.+" }, /\.invalid\/$/],
    ["value", { default: real }, /^toolfit-probe$/],
    ["host", { default: "localhost" }, /\.invalid$/],
    ["reply_email", {}, /@[\w-]+\.invalid$/],
    ["value", { format: "ipv4" }, /^192\.0\.2\./],
  ];
  for (const [name, schema, expected] of addresses) {
    assert.match(String(sampleInput(holding(text(schema), name))?.[name]), expected);
  }
  assert.equal(sampleInput(holding(text({ pattern: "^https://example\\.com/\\w+$" }))), undefined);
});

Deno.test("sampleInput() gives up on what cannot be satisfied or afforded", () => {
  const fanOut = Object.fromEntries(Array.from({ length: 40 }, (_, n) => {
    const next = n === 39 ? {} : { $ref: `#/$defs/${n + 1}` };
    return [n, { type: "object", properties: { a: next, b: next }, required: ["a", "b"] }];
  }));
  const many = (items: unknown): JsonObject => ({ type: "array", minItems: 1000, items });
  const choices = Array.from({ length: 5000 }, () => ({ anyOf: [{}, {}] }));
  for (
    const schema of [
      holding({ type: "integer", minimum: 2, maximum: 1 }),
      holding({ $ref: "#" }),
      holding(text({ minLength: 1e9 })),
      holding(text({ pattern: "^((a{999}){999}){999}$" })),
      holding(many(many(many({})))),
      holding({ allOf: choices, not: {} }),
      holding({ anyOf: choices.map((_, n) => text({ pattern: `^//(a{999}){9}${n}$` })) }),
      { $ref: "#/$defs/0", $defs: fanOut },
    ]
  ) assert.equal(sampleInput(schema), undefined);
});

Deno.test("sampleInput() satisfies generated schemas", async () => {
  const small = fc.nat(4);
  const { schema } = fc.letrec<{ schema: JsonObject }>((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        fc.tuple(fc.integer(), small, fc.integer({ min: 1, max: 9 })).map(([low, more, step]) => (
          { type: "integer", exclusiveMinimum: low, maximum: low + step + more, multipleOf: step }
        )),
        fc.tuple(small, small).map(([min, more]) =>
          text({ minLength: min, maxLength: min + more })
        ),
        fc.uniqueArray(fc.oneof(fc.string(), small), { minLength: 1 }).map((all) => ({
          enum: all,
        })),
        fc.constantFrom("^\\d{3}(-[a-f]+)?$", "x|y", "^[^a-z]+$").map((pattern) =>
          text({ pattern })
        ),
        fc.constant({ $ref: "#/$defs/id" }),
      ),
      fc.tuple(tie("schema"), small).map(([items, minItems]) => ({
        type: "array",
        items,
        minItems,
      })),
      fc.dictionary(fc.stringMatching(/^[a-z]{1,4}$/), tie("schema"), { maxKeys: 3 }).map((all) => (
        { type: "object", properties: all, required: Object.keys(all), additionalProperties: false }
      )),
      fc.array(tie("schema"), { minLength: 1, maxLength: 3 }).map((anyOf) => ({ anyOf })),
      tie("schema").map((inner) => ({ allOf: [{}, inner] })),
      tie("schema").map((inner) => ({ oneOf: [holding(inner), { type: "null" }] })),
    ),
  }));
  await fc.assert(
    fc.property(schema, (inner) => {
      const whole = { ...holding(inner), $defs: { id: text({ format: "uuid" }) } };
      assert.ok(oracle(whole)(sampleInput(whole)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("sampleInput() never throws, whatever stands for a schema", async () => {
  const key = fc.constantFrom(
    ...("type enum const default examples required properties patternProperties items allOf oneOf " +
      "not if $ref pattern format minimum multipleOf minItems minProperties toString").split(" "),
  );
  const leaf = fc.constantFrom(null, true, false, -1, 2, 1e308, "object", "array", "#", "(", "a");
  const { junk } = fc.letrec<{ junk: unknown }>((tie) => ({
    junk: fc.oneof({ maxDepth: 4 }, leaf, fc.array(tie("junk")), fc.dictionary(key, tie("junk"))),
  }));
  await fc.assert(
    fc.property(junk, (schema) => {
      const input = sampleInput(holding(schema));
      assert.ok(input === undefined || "value" in input);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("sampleInput() satisfies 99% of real input schemas", { ignore: noCorpus }, () => {
  const missed: string[] = [];
  let valid = 0;
  for (const file of corpusFiles()) {
    for (const { name, inputSchema } of JSON.parse(Deno.readTextFileSync(file)).tools) {
      let accepts;
      try {
        accepts = oracle(inputSchema);
      } catch {
        continue;
      }
      valid++;
      if (!accepts(sampleInput(inputSchema))) missed.push(name);
    }
  }
  console.log(`${valid - missed.length} of ${valid} generated inputs are valid`);
  assert.ok(valid > 0 && missed.length <= valid / 100, missed.join());
});
