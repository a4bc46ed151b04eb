import assert from "node:assert/strict";
import { analyze, analyzeServers, countTokens, parseManifest } from "../../mod.ts";
import { example } from "../support/cli.ts";

const helpdesk = parseManifest(Deno.readTextFileSync(example("helpdesk.json")));
const wiki = parseManifest(Deno.readTextFileSync(example("wiki.json")));
const sum = (items, field) => items.reduce((total, item) => total + item[field], 0);
const keptNames = ({ tools }) =>
  tools.filter(({ selected }) => selected).map(({ name }) => name).sort();
const task = "find urgent tickets and assign them";

Deno.test("the totals, the breakdowns and the tools agree", () => {
  const { summary, tools, breakdown, contextWindow } = analyze(helpdesk, {
    task,
    contextWindow: 10_000,
  });
  const kept = tools.filter(({ selected }) => selected);
  const allTokens = helpdesk.tools.reduce((total, tool) => total + countTokens(tool), 0);
  assert.deepEqual([summary.allTools, summary.allTokens], [helpdesk.tools.length, allTokens]);
  assert.deepEqual([summary.selectedCount, summary.selectedTokens], [
    kept.length,
    sum(kept, "tokens"),
  ]);
  assert.equal(
    summary.savingsPercent,
    Number((100 - 100 * summary.selectedTokens / allTokens).toFixed(1)),
  );
  assert.equal(contextWindow.allPercent, Number((allTokens / 100).toFixed(1)));
  for (const groups of Object.values(breakdown)) {
    for (const field of ["allTools", "allTokens", "selectedCount", "selectedTokens"]) {
      assert.equal(sum(groups, field), summary[field]);
    }
  }
  for (const tool of tools) {
    assert.ok(tool.reasons.length > 0 && tool.evidence.length > 0, tool.name);
  }
});

Deno.test("each profile's outcome is what choosing that profile gives", () => {
  const { profiles } = analyze(helpdesk, { task });
  assert.equal(profiles.length, 5);
  for (const { profile, tools } of profiles) {
    assert.deepEqual(tools.toSorted(), keptNames(analyze(helpdesk, { task, profile })));
  }
});

Deno.test("a result is plain JSON, and the input is left alone", () => {
  const before = JSON.stringify(helpdesk);
  const analysis = analyze(helpdesk, { task, compact: true });
  assert.deepEqual(JSON.parse(JSON.stringify(analysis)), analysis);
  assert.equal(JSON.stringify(helpdesk), before);
});

Deno.test("a server with no tools saves nothing", () => {
  assert.deepEqual(analyze([]).summary, {
    allTools: 0,
    selectedCount: 0,
    allTokens: 0,
    selectedTokens: 0,
    savingsPercent: 0,
  });
});

Deno.test("an unknown value is refused with the nearest one", () => {
  assert.throws(() => analyze(helpdesk, { risk: "lo" }), {
    code: "invalid-option",
    remedy: /"low"/,
  });
  assert.throws(() => analyze(helpdesk, { effects: { run_sql: "reed" } }), {
    code: "invalid-option",
    remedy: /"read"/,
  });
});

Deno.test("several servers share one budget, and a failure keeps its place", () => {
  const failure = { server: "mail", error: "It crashed" };
  const { servers, summary } = analyzeServers([helpdesk, failure, wiki], {
    task: "search the wiki and the tickets",
    maxTools: 2,
  });
  assert.deepEqual(servers[1], failure);
  assert.deepEqual([keptNames(servers[0]), keptNames(servers[2])], [["search_tickets"], [
    "search_pages",
  ]]);
  assert.equal(summary.allTools, helpdesk.tools.length + wiki.tools.length);
});

Deno.test("one server's override does not reach another's tool of the same name", () => {
  const [replica, primary] = ["replica", "primary"].map((server) => ({ ...helpdesk, server }));
  const { servers } = analyzeServers([replica, primary], {
    overrides: { replica: { effects: { run_sql: "read" } } },
  });
  assert.deepEqual(
    servers.map(({ tools }) => tools.find(({ name }) => name === "run_sql").effect),
    ["read", "destructive"],
  );
});

Deno.test("a server's own waiver lifts its finding across servers, and not another's", () => {
  const servers = ["a", "b"].map((server) => ({ server, tools: [{ name: "list_notes" }] }));
  const waivers = [{ rule: "name-collision", tool: "list_notes", reason: "Never loaded together" }];
  const collisions = (overrides) =>
    analyzeServers(servers, { overrides }).findings.filter(({ rule }) => rule === "name-collision");
  const [{ server }] = collisions({});
  assert.equal(collisions({ [server]: { waivers } }).at(-1).waived, "Never loaded together");
  const other = collisions({ [server === "a" ? "b" : "a"]: { waivers } });
  assert.equal(other.find((finding) => finding.server === server).waived, undefined);
});
