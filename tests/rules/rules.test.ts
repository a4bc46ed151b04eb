import assert from "node:assert/strict";
import { analyzeServers } from "../../mod.ts";
import { RULES } from "../../src/rules/list.ts";
import { SEVERITIES } from "../../src/rules/types.ts";
import { CASES } from "./cases.ts";
import { findingsOn } from "./find.ts";
import { PUBLISHED, publishedText } from "./published.ts";

function severities(rule, input) {
  const findings = input.servers
    ? analyzeServers(input.servers, { risk: "high" }).findings
    : findingsOn(input, input.options);
  return findings.filter((finding) => finding.rule === rule).map(({ severity }) => severity);
}

for (const [id, cases] of Map.groupBy(CASES, ([rule]) => rule)) {
  cases.forEach(([, severity, reported, mirror], index) => {
    Deno.test(`${id} gives case ${index + 1} one ${severity}, and its mirror nothing`, () => {
      assert.deepEqual(severities(id, reported), [severity]);
      assert.deepEqual(severities(id, mirror), []);
    });
  });
}

Deno.test("every rule has a case, and none is graver than its rule declares", () => {
  assert.deepEqual([...new Set(CASES.map(([id]) => id))], RULES.map(({ id }) => id));
  for (const [id, severity] of CASES) {
    const declared = RULES.find((rule) => rule.id === id).severity;
    assert.ok(SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(declared), id);
  }
});

Deno.test("docs/rules.md is current; `deno task docs` writes it again", () => {
  assert.equal(Deno.readTextFileSync(PUBLISHED), publishedText());
});
