import assert from "node:assert/strict";
import { Ajv2020 } from "ajv/dist/2020.js";
import * as fc from "fast-check";
import { diffDefinitions } from "../../src/drift/tool.ts";
import { canonicalSchema } from "../../src/manifest/fingerprint.ts";
import type { JsonObject } from "../../src/manifest/json.ts";
import { diffSchemas } from "../../src/schema/diff/diff.ts";
import { editedSchema, reversed, schema, value } from "./diff-arbitraries.ts";

const seed = Number(Deno.env.get("TOOLFIT_SEED") ?? 20261225);
const numRuns = Number(Deno.env.get("TOOLFIT_PROPERTY_RUNS") ?? 1200);

function validator(json: JsonObject): (item: unknown) => boolean {
  const options = { strict: false, validateSchema: false, meta: false, code: { optimize: false } };
  const validate = new Ajv2020(options).compile(json);
  return (item) => {
    try {
      return validate(item);
    } catch {
      // Ajv's generated code fails on a few mixes of `patternProperties` and `anyOf`.
      fc.pre(false);
    }
  };
}

function isCompatible(field: string, before: unknown, after: unknown): boolean {
  return diffDefinitions({ name: "t", [field]: before }, { name: "t", [field]: after })
    .every(({ verdict }) => verdict === "compatible");
}

Deno.test("no change called compatible refuses a valid input or allows a new output", async () => {
  const values = await fc.sample(value, { seed, numRuns: 500 });
  let witnessed = 0;
  await fc.assert(
    fc.property(editedSchema, ([a, b]) => {
      // An edit and its reverse, on either side: each claims that one schema holds the other.
      const aInB = isCompatible("inputSchema", a, b) || isCompatible("outputSchema", b, a);
      const bInA = isCompatible("inputSchema", b, a) || isCompatible("outputSchema", a, b);
      if (!aInB && !bInA || canonicalSchema(a) === canonicalSchema(b)) return;
      const [inA, inB] = [validator(a), validator(b)];
      const different = values.filter((item) => inA(item) !== inB(item));
      for (const item of different) {
        assert.ok(inA(item) ? !aInB : !bInA, `${JSON.stringify(item)} is valid in only one`);
      }
      if (different.length > 0) witnessed++;
    }),
    { seed, numRuns },
  );
  // Calling everything unknown would pass the check above.
  assert.ok(witnessed > numRuns / 20, `only ${witnessed} real changes were called compatible`);
});

Deno.test("a schema that differs gives an edit, and one that is only reordered gives none", async () => {
  await fc.assert(
    fc.property(editedSchema, schema, ([before, after], other) => {
      assert.deepEqual(diffSchemas(before, reversed(before)), []);
      for (const next of [after, other]) {
        const differs = canonicalSchema(before) !== canonicalSchema(next);
        assert.equal(diffSchemas(before, next).length > 0, differs);
      }
    }),
    { seed, numRuns: 300 },
  );
});

Deno.test("reordering adds nothing to the edits that come with it", async () => {
  await fc.assert(
    fc.property(schema, (before) => {
      const after = { ...reversed(before) as JsonObject, description: "New" };
      assert.deepEqual(diffSchemas(before, after).map(({ path }) => path), ["/description"]);
    }),
    { seed, numRuns: 300 },
  );
});

Deno.test("any JSON at all can be compared with any other", async () => {
  const keyword = fc.constantFrom(
    ...["type", "enum", "properties", "required", "items", "anyOf", "oneOf", "allOf", "$ref"],
    ...["$defs", "not", "minimum", "dependencies", "description", "$schema", "__proto__"],
  );
  const { junk } = fc.letrec((tie) => ({
    junk: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, false, 1, "object", "#", "#/items", "#/$defs"),
      fc.array(tie("junk"), { maxLength: 2 }),
      fc.dictionary(keyword, tie("junk"), { maxKeys: 4 }),
    ),
  }));
  const junkObject = fc.dictionary(keyword, junk, { maxKeys: 6 });
  await fc.assert(
    fc.property(fc.oneof(junk, junkObject), junkObject, fc.boolean(), (a, b, merge) => {
      const [old, now] = [{ name: "t", inputSchema: a }, {
        name: "t",
        inputSchema: merge && typeof a === "object" ? { ...a, ...b } : b,
      }];
      const differs = canonicalSchema(old.inputSchema) !== canonicalSchema(now.inputSchema);
      assert.equal(diffDefinitions(old, now).length > 0, differs);
      assert.equal(diffDefinitions(now, old).length > 0, differs);
    }),
    { seed, numRuns },
  );
});
