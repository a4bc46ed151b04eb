// Measure a server, cut it to a task, pin it, and catch it changing: as a user types it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { example, toolfit } from "../support/cli.ts";
import { CORPUS, noCorpus } from "../support/corpus.ts";
import { scratch } from "../support/scratch.ts";
import {
  commandLine,
  ProcessWatch,
  realServer,
  scriptedServer,
  TOOLS,
} from "../support/servers.ts";

const names = ({ tools }) => tools.map(({ name }) => name);

Deno.test("the real filesystem server is cut to read tools, pinned and replayed", async () => {
  using folder = scratch();
  const run = (...args) => toolfit(args, { cwd: folder.root });
  const [grant, ...server] = commandLine(realServer("filesystem", folder.root));
  const packed = await run(
    "pack",
    "--task",
    "find and read the config files",
    "-o",
    "fs.json",
    grant,
    ...server,
  );
  assert.equal(packed.code, 0, packed.stderr);
  const pack = folder.json("fs.json");
  assert.ok(
    names(pack).includes("search_files") && names(pack).includes("read_text_file"),
    `${names(pack)}`,
  );
  for (const tool of pack.tools) assert.equal(tool.annotations.readOnlyHint, true, tool.name);
  assert.ok("write_file" in pack.fingerprints.tools);

  assert.equal((await run("replay", "fs.json", "--strict", grant, ...server)).code, 0);
  const recorded = await run("replay", "fs.json", "--strict", grant);
  assert.equal(recorded.code, 0, recorded.stderr);
  assert.match(recorded.stderr, /Starting from fs\.json/);
  assert.equal((await run("replay", "fs.json", "--strict")).code, 2);
  assert.equal((await run("pack", "--task", "find and read the config files", ...server)).code, 2);
});

Deno.test("without a grant nothing is started, and the refusal shows the command and the flag", async () => {
  const watch = new ProcessWatch();
  const [grant, ...server] = commandLine(scriptedServer({ pidFile: watch.pidFile }));
  for (const wrong of [[], ["--allow-run="], ["--allow-run=another-program"]]) {
    const { code, stdout, stderr } = await toolfit(["pack", ...wrong, ...server]);
    assert.deepEqual([code, stdout], [2, ""]);
    const [flag, command] = grant.split("=");
    assert.ok(stderr.includes("stdio.ts"), stderr);
    // A path is quoted where a shell needs that, as on Windows.
    const unquoted = stderr.replace(/["']\n$/, "\n");
    assert.ok(stderr.includes(`add ${flag}=`) && unquoted.endsWith(`${command}\n`), stderr);
  }
  assert.deepEqual(watch.started(), []);
});

Deno.test("a bare --allow-run grants any command, and does not take the next word", async () => {
  using folder = scratch();
  const { command, args } = scriptedServer();
  folder.write("mcp.json", { mcpServers: { demo: { command, args } } });
  const result = await toolfit([
    "analyze",
    "--allow-run",
    "mcp.json",
    "--server",
    "demo",
    "-f",
    "json",
  ], { cwd: folder.root });
  assert.equal(result.json().summary.allTools, TOOLS.length);
});

Deno.test("a list is kept as sent over all pages, and one invalid tool is a finding", async () => {
  using folder = scratch();
  const tools = [
    { "x-first": 1, ...TOOLS[0] },
    { name: "broken", description: null, inputSchema: "none" },
    { title: "No name" },
    TOOLS[1],
  ];
  const server = commandLine(scriptedServer({ tools, pageSize: 1 }));
  const result = await toolfit([
    "inspect",
    "-f",
    "json",
    "--manifest-output",
    "saved.json",
    ...server,
  ], { cwd: folder.root });
  assert.equal(result.code, 0, result.stderr);
  assert.deepEqual(names(result.json()).sort(), ["broken", "echo", "wait"]);
  assert.ok(
    result.json().findings.some(({ tool, severity }) => tool === "broken" && severity === "error"),
  );
  assert.equal(JSON.stringify(folder.json("saved.json").tools), JSON.stringify(tools));
});

Deno.test("a changed server fails --strict, and a failed run leaves the pack untouched", async () => {
  using folder = scratch({ "tools.json": TOOLS });
  const run = (...args) => toolfit(args, { cwd: folder.root });
  const [grant, ...server] = commandLine(scriptedServer({ toolsFile: folder.path("tools.json") }));
  await run("pack", "-o", "pack.json", grant, ...server);
  const saved = folder.read("pack.json");
  folder.write("tools.json", [
    { ...TOOLS[0], annotations: { destructiveHint: true } },
    ...TOOLS.slice(1),
  ]);
  const replayed = await run("replay", "pack.json", "--strict", grant);
  assert.equal(replayed.code, 1);
  assert.match(replayed.stdout, /destructiveHint/);

  const failures = [
    [2, commandLine(scriptedServer({ exit: 3 }))],
    [2, commandLine(scriptedServer({ paging: "loop", pageSize: 1 }))],
    [1, ["--budget", "1", grant, ...server]],
  ];
  for (const [code, args] of failures) {
    assert.equal((await run("pack", "-o", "pack.json", ...args)).code, code);
  }
  assert.equal(folder.read("pack.json"), saved);
  assert.deepEqual(folder.list(), ["pack.json", "tools.json"]);
});

Deno.test({
  name: "the real filesystem server's move_file is caught turning destructive",
  ignore: noCorpus,
}, async () => {
  using folder = scratch();
  const pack = folder.path("pack.json");
  await toolfit([
    "pack",
    join(CORPUS, "versions/filesystem@2026.1.14.json"),
    "--include",
    "move_file",
    "-o",
    pack,
  ]);
  const { code, stdout } = await toolfit([
    "replay",
    pack,
    join(CORPUS, "manifests/filesystem.json"),
    "--strict",
  ]);
  assert.equal(code, 1);
  assert.match(stdout, /move_file[^]*destructiveHint/);
});

Deno.test("a project's servers are inspected, packed for one task and replayed as a folder", async () => {
  const entry = (file) => {
    const { command, args } = scriptedServer({ toolsFile: example(file) });
    return { command, args };
  };
  using folder = scratch({
    ".mcp.json": {
      mcpServers: {
        helpdesk: entry("helpdesk.json"),
        keyless: { ...entry("wiki.json"), env: { KEY: "${TOOLFIT_UNSET}" } },
      },
    },
    ".vscode/mcp.json": `// The team's\n${
      JSON.stringify({ servers: { wiki: entry("wiki.json") } })
    }`,
  });
  const run = (...args) =>
    toolfit([...args, `--allow-run=${Deno.execPath()}`], { cwd: folder.root });
  const inspected = await run("inspect", "--format", "json", "--context-window", "10k");
  const { servers, summary, contextWindow } = inspected.json();
  assert.equal(inspected.code, 2);
  assert.deepEqual(servers.map(({ server, summary }) => [server, summary?.allTools]), [
    ["helpdesk", 15],
    ["keyless", undefined],
    ["wiki", 7],
  ]);
  assert.match(servers[1].error, /TOOLFIT_UNSET/);
  assert.equal(contextWindow.allPercent, Math.round(summary.allTokens / 10) / 10);

  assert.equal((await run("pack", "--task", "search the wiki pages and the tickets")).code, 2);
  assert.deepEqual(folder.list(".toolfit"), ["helpdesk.json", "wiki.json"]);
  assert.ok(names(folder.json(".toolfit/wiki.json")).includes("search_pages"));
  assert.equal(folder.json(".toolfit/wiki.json").source.config.file, ".vscode/mcp.json");
  assert.equal((await run("replay", ".toolfit", "--strict")).code, 0);
  folder.write(".vscode/mcp.json", { servers: { wiki: entry("helpdesk.json") } });
  assert.equal((await run("replay", ".toolfit", "--strict")).code, 1);
});

Deno.test({
  name: "npm:<package> runs npx, with the words after -- as its arguments",
  ignore: Deno.build.os === "windows",
}, async () => {
  const { command, args } = scriptedServer();
  const quoted = [command, ...args].map((word) => `'${word}'`).join(" ");
  using folder = scratch({ "bin/npx": `#!/bin/sh\necho "$@" > called\nexec ${quoted}\n` });
  Deno.chmodSync(folder.path("bin/npx"), 0o755);
  const options = {
    cwd: folder.root,
    env: { PATH: `${folder.path("bin")}:${Deno.env.get("PATH")}` },
  };
  const mistyped = await toolfit(["analyze", "some-server", "--allow-run"], options);
  assert.deepEqual([mistyped.code, folder.list()], [2, ["bin"]]);
  assert.match(mistyped.stderr, /npm:some-server/);
  assert.equal(
    (await toolfit(["analyze", "npm:some-server", "--allow-run=npx", "--", "--root", "."], options))
      .code,
    0,
  );
  assert.equal(folder.read("called"), "--yes some-server --root .\n");
});
