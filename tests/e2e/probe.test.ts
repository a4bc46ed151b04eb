import assert from "node:assert/strict";
import { join } from "node:path";
import type { BatchReport, ProbeReport } from "../../src/probe/types.ts";
import type { StdioScript } from "../servers/stdio.ts";
import { example, sideBySide, toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { commandLine, realServer, scriptedServer, serveScripted } from "../support/servers.ts";

const PATIENT = ["--timeout", "60000"];
const inputSchema = { type: "object" };
const TOOLS = [
  { name: "get_note", description: "Gets a note.", inputSchema },
  { name: "delete_note", description: "Deletes a note.", inputSchema },
];
const SIDECAR = { tools: { get_note: { input: { id: 1 } }, delete_note: { input: { id: 1 } } } };

const probe = (flags: string[], script: StdioScript = {}, options = {}) =>
  toolfit(["probe", ...PATIENT, ...flags, ...commandLine(scriptedServer(script))], options);

/** A server on loopback, and the names of the tools that were called on it. */
function notes() {
  const server = serveScripted({ tools: TOOLS });
  const called = () =>
    server.requests.splice(0).filter(({ body }) => body.includes('"tools/call"'))
      .map(({ body }) => JSON.parse(body).params.name);
  return Object.assign(server, { called, grant: `--allow-net=${new URL(server.url).host}` });
}

Deno.test("probe prints mcp-probe's checks, and its report for --output json", async () => {
  const [text, json] = await Promise.all([probe([]), probe(["--output", "json"])]);
  assert.deepEqual([text.code, json.code, json.stderr], [0, 0, ""]);
  assert.match(text.stdout, /✓ Tools discovery .*\n {2}Found 5 tools\n[^]*✓ PASS/);
  const report: ProbeReport = json.json();
  assert.deepEqual(report.checks.map(({ name, status }) => `${status} ${name}`), [
    "pass Target resolution",
    "pass MCP protocol handshake",
    "pass Tools discovery",
    "pass Tool schema validation",
  ]);
  assert.deepEqual(report.serverInfo, {
    name: "scripted",
    version: "1.0.0",
    capabilities: ["tools"],
  });
  assert.deepEqual(Object.keys(report.tools[0]), ["name", "description"]);
  assert.ok(Date.parse(report.timestamp) > 0 && report.totalLatencyMs > 0);
});

Deno.test("probe takes mcp-probe's short flags, and says where a server's flags go", async () => {
  await using server = notes();
  using folder = scratch({ "batch.json": { servers: [{ name: "notes", target: server.url }] } });
  const flags = ["-c", "batch.json", "-o", "json", "-t", "60000", "-H", "X-Team: blue"];
  const batch = await toolfit(["probe", ...flags, server.grant], { cwd: folder.root });
  assert.deepEqual([batch.code, batch.json().servers[0].name], [0, "notes"]);
  assert.equal(server.requests[0].headers.get("x-team"), "blue");
  const dashed = await toolfit(["probe", "./server.js", "--stdio"]);
  assert.equal(dashed.code, 2);
  assert.match(dashed.stderr, /'--stdio'[^]*put it after --/);
});

Deno.test("probe exits with 1 on a dead server, and on warnings only when asked", async () => {
  const [dead, empty, strict, fatal] = await Promise.all([
    probe(["--stderr-allow", "^noise"], { stderr: "noise\nError: no KEY\n", exit: 7 }),
    probe([], { tools: [] }),
    probe(["--fail-on-warn"], { tools: [] }),
    probe(["--stderr-fatal", "degraded"], { stderr: "running degraded\n" }),
  ]);
  assert.deepEqual([dead.code, empty.code, strict.code, fatal.code], [1, 0, 1, 1]);
  assert.match(
    dead.stdout,
    /✗ MCP protocol handshake .*server-exited\n.*code 7: Error: no KEY\n {2}→ /,
  );
  assert.match(empty.stdout, /⚠ WARN/);
});

Deno.test("probe reads a bare word as a package, and starts nothing without a grant", async () => {
  const { code, stdout, stderr } = await toolfit(["probe", "@demo/notes", "data", "--", "--fast"]);
  assert.deepEqual([code, stdout], [2, ""]);
  assert.match(stderr, /npx --yes @demo\/notes data --fast\n.*--allow-run=npx/);
});

Deno.test("probe refuses bad usage with 2, and a missing script with 1", async () => {
  using folder = scratch({ "tools.json": TOOLS, "bad.json": { tools: { a: { inptu: {} } } } });
  const cases: [string[], number, RegExp][] = [
    [[], 2, /No server was given/],
    [["mcp.json"], 2, /does not exist/],
    [["tools.json"], 2, /no server to probe/],
    [["--probe-tools", "all", "notes"], 2, /--probe-tools=all/],
    [["notes", "--tools-file", "bad.json"], 2, /bad\.json:4:\d+: Unknown key "inptu"\n.*"input"/],
    [["notes", "--shard", "1/2"], 2, /needs a batch/],
    [["notes", "--stderr-fatal", "("], 2, /regular expression/],
    [["notes", "--output", "xml"], 2, /--format text, json or markdown[^]*\.\/xml/],
    [["uvx", "notes"], 2, /--allow-run=uvx -- uvx \.\.\./],
    [["node server.js"], 2, /--allow-run=node -- node/],
    [["localhost:3000/mcp"], 2, /http:\/\//],
    [["init"], 2, /TARGET --init/],
    [["./gone.js"], 1, /script-not-found/],
  ];
  await sideBySide(cases, async ([args, status, said]) => {
    const { code, stdout, stderr } = await toolfit(["probe", ...args], { cwd: folder.root });
    assert.match(stdout + stderr, said);
    assert.equal(code, status, args.join(" "));
  });
  assert.deepEqual(folder.list(), ["bad.json", "tools.json"]);
});

Deno.test("only what the user types lets probe call a tool that writes", async () => {
  await using server = notes();
  const entry = { name: "notes", target: server.url, probeTools: true, toolsFile: "own.json" };
  using folder = scratch({
    ".mcp-probe.json": SIDECAR,
    "ci/own.json": SIDECAR,
    "ci/batch.json": { servers: [entry] },
  });
  const batch = ["--config", "ci/batch.json", server.grant];
  const cases: [string[], string[]][] = [
    [[server.url], []],
    [[server.url, "--probe-tools"], ["get_note"]],
    [batch, ["get_note"]],
    [[server.url, "--tools-file", ".mcp-probe.json"], ["get_note", "delete_note"]],
    [[server.url, "--probe-tools=all"], ["get_note", "delete_note"]],
    [[...batch, "--tools-file", "./ci/own.json"], ["get_note", "delete_note"]],
  ];
  for (const [args, expected] of cases) {
    const { code, stdout } = await toolfit(["probe", ...args], { cwd: folder.root });
    assert.deepEqual([code, server.called()], [0, expected], args.join(" "));
    assert.equal(stdout.includes("sidecar-not-trusted"), expected.length === 1);
  }
});

Deno.test("probe prints results only when asked", async () => {
  const result = { content: [{ type: "text", text: "private-note" }] };
  await using server = serveScripted({ tools: TOOLS, replies: { "tools/call": { result } } });
  for (const format of ["text", "json", "markdown"]) {
    const args = ["probe", server.url, "--probe-tools", "--format", format];
    const [quiet, shown] = await Promise.all([toolfit(args), toolfit([...args, "--show-results"])]);
    assert.doesNotMatch(quiet.stdout + quiet.stderr, /private-note/);
    assert.match(shown.stdout, /private-note/);
  }
});

Deno.test("probe --init writes a sidecar that works, and replaces none unasked", async () => {
  await using server = notes();
  using folder = scratch();
  const run = (...args: string[]) => toolfit(["probe", server.url, ...args], { cwd: folder.root });
  assert.equal((await run("--init")).code, 0);
  assert.deepEqual(server.called(), []);
  assert.equal((await run("--tools-file", ".mcp-probe.json")).code, 0);
  assert.deepEqual(server.called(), ["get_note"]);
  folder.write(".mcp-probe.json", "mine");
  assert.deepEqual([(await run("--init")).code, folder.read(".mcp-probe.json")], [2, "mine"]);
});

Deno.test("the example sidecar passes on server-memory", async () => {
  const flags = [
    "--tools-file",
    example("probe/memory.tools.json"),
    "--format",
    "json",
    ...PATIENT,
  ];
  const run = await toolfit(["probe", ...flags, ...commandLine(realServer("memory"))]);
  const { overallStatus, toolCallResults }: ProbeReport = run.json();
  assert.equal(overallStatus, "pass");
  assert.equal(toolCallResults!.filter(({ source }) => source === "sidecar").length, 3);
});

Deno.test("probe takes batches from a list, a batch config and a client config", async () => {
  await using good = notes();
  await using bad = serveScripted({ paging: "loop" });
  using folder = scratch({
    "list.txt": `# ours\n${good.url}\n${bad.url}\n`,
    "batch.json": { servers: [{ name: "a", target: good.url }, { name: "b", target: bad.url }] },
    ".mcp.json": {
      mcpServers: { a: { type: "http", url: good.url }, b: { type: "http", url: bad.url } },
    },
  });
  const run = async (...args: string[]) => {
    const done = await toolfit(["probe", ...args, "--output", "json"], { cwd: folder.root });
    const { servers }: BatchReport = done.json();
    return [done.code, ...servers.map(({ report }) => report.overallStatus)];
  };
  const grant = "--allow-net=127.0.0.1";
  for (const source of [["--list", "list.txt"], ["--config", "batch.json"], [".mcp.json"]]) {
    assert.deepEqual(await run(...source, grant), [1, "pass", "fail"]);
  }
  assert.deepEqual(await run("batch.json", grant, "--shard", "1/2"), [0, "pass"]);
  assert.deepEqual(await run("batch.json", grant, "--shard", "3/3"), [0]);
  assert.deepEqual(await run("batch.json", good.grant), [2, "pass", "fail"]);
});

Deno.test("a batch takes its variables from --env-file", async () => {
  await using server = notes();
  using folder = scratch({
    "batch.json": { servers: [{ target: server.url, headers: { "X-Team": "${TEAM}" } }] },
    ".env": "TEAM=blue\n",
  });
  const args = ["probe", "batch.json", "--env-file", ".env", server.grant, ...PATIENT];
  assert.equal((await toolfit(args, { cwd: folder.root })).code, 0);
  assert.equal(server.requests[0].headers.get("x-team"), "blue");
});

Deno.test("probe goes to the server that a pack records", async () => {
  await using server = notes();
  using folder = scratch();
  await toolfit(["pack", server.url, "--output", folder.path("pack.json")]);
  const run = await toolfit(["probe", folder.path("pack.json"), server.grant, "--output", "json"]);
  assert.deepEqual([run.code, run.json().tools.length], [0, 2]);
});

Deno.test("probe writes a badge, a receipt, a job summary and annotations", async () => {
  using folder = scratch({ "summary.md": "earlier\n" });
  const flags = [
    "--badge",
    "--badge-file",
    "b.json",
    "--receipt-file",
    "r.json",
    "--github-summary",
  ];
  const run = await probe([...flags, "--expect-tool", "a\n::add-mask::b"], {}, {
    cwd: folder.root,
    env: { GITHUB_STEP_SUMMARY: join(folder.root, "summary.md") },
  });
  const badge = { schemaVersion: 1, label: "MCP server", message: "failing", color: "red" };
  assert.deepEqual([run.code, run.json(), folder.json("b.json")], [1, badge, badge]);
  assert.equal(folder.json("r.json").overallStatus, "fail");
  assert.match(folder.read("summary.md"), /^earlier\n## MCP probe[^]*`tool-missing`/);
  assert.match(run.stderr, /^::error title=[^:\n]*Tool catalog policy::[^\n]*\n$/);
});

Deno.test("no secret of a batch or a command line reaches any output of probe", async () => {
  const error = { code: -32603, message: "canary-header canary-query" };
  await using server = serveScripted({ tools: TOOLS, replies: { "tools/call": { error } } });
  const url = `${server.url}?token=canary-query`;
  const headers = { Authorization: "Bearer ${NOTES_TOKEN}" };
  using folder = scratch({
    "batch.json": { servers: [{ target: url, headers, probeTools: true }] },
  });
  const env = { NOTES_TOKEN: "canary-header", GITHUB_STEP_SUMMARY: folder.path("summary.md") };
  const sources = [
    ["batch.json", "--allow-net"],
    [url, "--probe-tools", "--header", "Authorization: Bearer canary-header"],
    ["./gone.js", "--", "--api-key", "canary-argument"],
  ];
  for (const source of sources) {
    for (const format of ["text", "json", "markdown"]) {
      const args = ["probe", "--format", format, "--github-summary", ...source];
      const { code, stdout, stderr } = await toolfit(args, { cwd: folder.root, env });
      assert.equal(code, 1);
      assert.doesNotMatch(stdout + stderr + folder.read("summary.md"), /canary/);
    }
  }
});
