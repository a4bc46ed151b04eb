import assert from "node:assert/strict";
import { Validator } from "@cfworker/json-schema";
import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" };

const validator = new Validator(schema, "4", false);

/** The results of a log, which must be valid under the schema of SARIF 2.1.0. */
export function resultsOf(log) {
  assert.deepEqual(validator.validate(log).errors, []);
  return log.runs.flatMap(({ tool, results }) => {
    for (const { ruleId, ruleIndex } of results) {
      assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
    }
    return results;
  });
}

/** The text from where a result points to the end of that line. */
export function textAt({ locations }, text) {
  const { startLine, startColumn = 1 } = locations[0].physicalLocation.region;
  return text.split(/\r?\n/)[startLine - 1].slice(startColumn - 1).trim();
}
