import assert from "node:assert/strict";
import { Ajv, type Options, type ValidateFunction } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import * as fc from "fast-check";
import type { JsonObject } from "../../src/manifest/json.ts";
import type { Tool } from "../../src/manifest/tool.ts";
import { classifyTools } from "../../src/risk/classify.ts";
import { toolChecker } from "../../src/rules/check.ts";
import { RULES } from "../../src/rules/list.ts";
import { compactTool } from "../../src/schema/compact.ts";
import { countTokens } from "../../src/tokens/count.ts";
import { schemas, values } from "./compact_arbitraries.ts";

const RUNS = Number(Deno.env.get("TOOLFIT_PROPERTY_RUNS") ?? 120);
const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
const DRAFT_2019 = "https://json-schema.org/draft/2019-09/schema";
const DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema";

// With `allErrors`, ajv runs every keyword, and so tracks evaluated properties in every branch.
const options: Options = {
  strict: false,
  logger: false,
  allErrors: true,
  code: { optimize: false },
};
const later = { ...options, validateFormats: false };
const validators = new Map<unknown, Pick<Ajv, "compile">>([
  [DRAFT_07, new Ajv({ ...options, ignoreKeywordsWithRef: true, formats: { email: /@/ } })],
  [DRAFT_2019, new Ajv2019(later)],
  [DRAFT_2020, new Ajv2020(later)],
]);

/** Validates in the dialect that the schema states, and in MCP's default where it states none. */
function compile(schema: JsonObject): ValidateFunction {
  return validators.get(schema.$schema ?? DRAFT_2020)!.compile(schema);
}

const PORTABILITY = new Set(
  RULES.filter(({ category }) => category === "portability").map(({ id }) => id),
);

function portabilityFaults(tool: Tool): Set<string> {
  const findings = toolChecker()({
    tool,
    tokens: countTokens(tool),
    classification: classifyTools([tool])[0],
  });
  // Inlining makes no cycle, but it can shorten one until the rule sees it.
  const faults = findings.filter(({ message }) => !message.includes("recursive"));
  return new Set(faults.map(({ rule }) => rule)).intersection(PORTABILITY);
}

const inputs = await fc.sample(
  fc.record({ a: values, b: values, user_id: values }, { requiredKeys: [] }),
  {
    seed: 7,
    numRuns: 300,
  },
);

for (const dialect of [DRAFT_07, DRAFT_2019, DRAFT_2020, undefined]) {
  Deno.test(`a compacted schema accepts and rejects the same values: ${dialect ?? "no $schema"}`, async () => {
    const seen = { changed: 0, accepted: 0, rejected: 0 };
    const property = fc.property(schemas(dialect), (inputSchema) => {
      const tool = { name: "tool", inputSchema };
      const text = JSON.stringify(tool);
      const compacted = compactTool(tool);
      assert.equal(JSON.stringify(tool), text, "the input was changed");
      assert.equal(compactTool(compacted), compacted, "a second pass found more");
      assert.ok(countTokens(compacted) <= countTokens(tool), "it costs more");
      if (compacted === tool) return;
      seen.changed++;
      assert.deepEqual([...portabilityFaults(compacted).difference(portabilityFaults(tool))], []);
      const [before, after] = [inputSchema, compacted.inputSchema as JsonObject].map(compile);
      for (const input of inputs) {
        const accepted = before(input);
        if (after(input) !== accepted) assert.fail(`They disagree on ${JSON.stringify(input)}`);
        seen[accepted ? "accepted" : "rejected"]++;
      }
    });
    await fc.assert(property, { seed: 2026, numRuns: RUNS });
    assert.ok(seen.changed > RUNS / 2, "most schemas should have been compacted");
    assert.ok(Math.min(seen.accepted, seen.rejected) > RUNS * 30, "both verdicts should be common");
  });
}
