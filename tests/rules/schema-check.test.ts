// The meta-schemas are a table in our code, so a validator that applies the real ones checks it.
import assert from "node:assert/strict";
import { Ajv } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { checkSchema } from "../../src/schema/check.ts";

const KEYWORDS = `$id $comment $anchor $defs $vocabulary definitions title description default
  examples type enum const format pattern multipleOf minimum maximum exclusiveMinimum
  exclusiveMaximum minLength maxLength items prefixItems additionalItems unevaluatedItems contains
  minContains maxContains minItems maxItems uniqueItems properties patternProperties propertyNames
  additionalProperties unevaluatedProperties required minProperties maxProperties dependencies
  dependentRequired dependentSchemas allOf anyOf oneOf not if then else readOnly deprecated
  contentEncoding contentMediaType contentSchema x-other`.split(/\s+/);

const VALUES = JSON.parse(`[null, true, 0, -1, 1.5, 2, "", "string", "a#b", [], ["a"], ["a", "a"],
  ["string", "null"], [1], [{}], [true], [{"type": 1}], {}, {"type": 1}, {"a": {}}, {"a": true},
  {"a": ["b"]}, {"a": ["b", "b"]}, {"a": {"type": 1}}]`);

for (const [dialect, Validator] of [[7, Ajv], [2019, Ajv2019], [2020, Ajv2020]]) {
  Deno.test(`checkSchema() agrees with the meta-schema of dialect ${dialect}`, () => {
    const validator = new Validator({ strict: false, validateFormats: false });
    const schemas = KEYWORDS.flatMap((keyword) => VALUES.map((value) => ({ [keyword]: value })));
    const disputed = schemas.filter((schema) =>
      validator.validateSchema(schema) !== (checkSchema(schema, dialect).length === 0)
    );
    assert.deepEqual(disputed, []);
  });
}
