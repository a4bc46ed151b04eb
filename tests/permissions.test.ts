// The least Deno permissions for each job, as docs/sandbox.md gives them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { COMMANDS } from "../src/cli/commands.ts";
import { example, fromSource, PERMISSIONS, ROOT, spawnToolfit, toolfit } from "./support/cli.ts";
import { scratch } from "./support/scratch.ts";
import { scriptedServer, serveScripted } from "./support/servers.ts";
import { buildPage } from "./web/program.ts";

const helpdesk = Deno.readTextFileSync(example("helpdesk.json"));
const moduleUrl = (path) => pathToFileURL(join(ROOT, path));

async function succeeds(permissions, args, options = {}) {
  const result = await toolfit(args, { ...options, program: fromSource(permissions) });
  assert.equal(result.code, 0, `${args.join(" ")}: ${result.stderr}`);
  return result;
}

Deno.test("the library needs no permission", async () => {
  using folder = scratch({
    "main.ts": `import { analyze, createPack, parseManifest, replay } from "${moduleUrl("mod.ts")}";
      const manifest = parseManifest(${JSON.stringify(helpdesk)});
      console.log(analyze(manifest).summary.allTools, replay(createPack(manifest), manifest).drifted);`,
  });
  const { stdout, stderr } = await toolfit([], {
    program: [...fromSource([]).slice(0, -1), folder.path("main.ts")],
  });
  assert.deepEqual([stdout, stderr], ["15 false\n", ""]);
});

Deno.test("help needs no permission, and every command's help has examples", async () => {
  assert.match((await succeeds([], ["--help"])).stdout, /Examples:/);
  for (const { name } of COMMANDS) {
    assert.match(
      (await succeeds([], [name, "--help"])).stdout,
      new RegExp(`Examples:[^]*toolfit ${name}`),
    );
  }
});

Deno.test("standard input needs no permission, a file only its own, and a pack its folder", async () => {
  using folder = scratch({ "tools.json": helpdesk, "packs/.keep": "" });
  const cwd = folder.root;
  for (const command of ["analyze", "pack", "cards"]) {
    await succeeds([], [command, "-"], { stdin: helpdesk });
  }
  await succeeds(["--allow-read=tools.json"], ["analyze", "tools.json", "--task", "find tickets"], {
    cwd,
  });
  await succeeds(["--allow-read=tools.json,packs", "--allow-write=packs"], [
    "pack",
    "tools.json",
    "-o",
    "packs/p.json",
  ], { cwd });
  await succeeds(["--allow-read=tools.json,packs"], [
    "replay",
    "packs/p.json",
    "tools.json",
    "--strict",
  ], { cwd });
  await succeeds(["--allow-read=tools.json,packs"], ["compare", "packs/p.json", "tools.json"], {
    cwd,
  });
  const refused = await toolfit(["analyze", "tools.json"], { cwd, program: fromSource([]) });
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /--allow-read=tools\.json/);
});

Deno.test("Deno's scoped --allow-run is a grant, and its blanket one is not", async () => {
  const { command, args } = scriptedServer();
  for (const name of ["analyze", "probe"]) {
    await succeeds([`--allow-run=${command}`, "--allow-env=PATH,HOME"], [
      name,
      "--",
      command,
      ...args,
    ]);
    assert.equal(
      (await toolfit([name, "--", command, ...args], { program: fromSource(["--allow-all"]) }))
        .code,
      2,
    );
  }
});

Deno.test("a URL needs only its own host", async () => {
  await using server = serveScripted();
  for (const name of ["analyze", "probe"]) {
    await succeeds([`--allow-net=${new URL(server.url).host}`], [name, server.url]);
  }
});

Deno.test("a config needs itself and its variables, and serve its pack and its log", async () => {
  const { command, args } = scriptedServer();
  const env = { NOTES: "${NOTES_KEY}" };
  using folder = scratch({
    "mcp.json": { mcpServers: { demo: { command, args, env } } },
    "out/.keep": "",
  });
  const options = { cwd: folder.root, env: { NOTES_KEY: "abc" } };
  const starting = [`--allow-run=${command}`, "--allow-env=PATH,HOME,NOTES_KEY"];
  const writing = ["--allow-read=mcp.json,out", "--allow-write=out", ...starting];
  const demo = ["mcp.json", "--server", "demo"];
  await succeeds(["--allow-read=mcp.json", ...starting], ["inspect", "mcp.json"], options);
  await succeeds(writing, ["pack", ...demo, "-o", "out/p.json"], options);
  await succeeds(writing, ["replay", "out/p.json", "--update"], options);
  await succeeds(writing, ["cards", ...demo, "--out", "out/cards"], options);
  await succeeds(
    ["--allow-read=out/p.json", "--allow-write=calls.jsonl", ...starting],
    ["serve", "--pack", "out/p.json", "--log", "calls.jsonl", "--", command, ...args],
    options,
  );
});

Deno.test("ui and serve need only the address that they listen on", async () => {
  await buildPage();
  const { command, args } = scriptedServer();
  using folder = scratch();
  const log = folder.path("calls.jsonl");
  const starting = [`--allow-run=${command}`, "--allow-env=PATH,HOME", `--allow-write=${log}`];
  for (
    const [permissions, name, ...rest] of [[[], "ui"], [
      starting,
      "serve",
      "--log",
      log,
      "--",
      command,
      ...args,
    ]]
  ) {
    const free = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const address = `127.0.0.1:${free.addr.port}`;
    free.close();
    const child = spawnToolfit([name, "--port", `${free.addr.port}`, ...rest], {
      program: fromSource([`--allow-net=${address}`, ...permissions]),
    });
    const output = child.stdout.getReader();
    const { value } = await output.read();
    output.releaseLock();
    if (value !== undefined) child.kill();
    await child.stdin.close();
    const { stderr } = await child.output();
    const [printed, errors] = [value, stderr].map((bytes) => new TextDecoder().decode(bytes));
    assert.ok(printed.includes(`http://${address}`), errors);
  }
});

Deno.test("a command drops the blanket permissions that it does not need", async () => {
  using folder = scratch({
    "tools.json": helpdesk,
    "main.ts": `import { main } from "${moduleUrl("cli.ts")}";
      await main(Deno.args);
      console.error(["write", "net", "run"].filter((name) => Deno.permissions.querySync({ name }).state === "granted").join());`,
  });
  const program = [...fromSource(PERMISSIONS).slice(0, -1), "main.ts"];
  const left = async (...flags) =>
    (await toolfit(["analyze", "tools.json", ...flags], { cwd: folder.root, program })).stderr
      .trim();
  assert.deepEqual([await left(), await left("-o", "out.txt"), await left("--allow-run=node")], [
    "",
    "write",
    "run",
  ]);
});

Deno.test("the toolfit task reads relative paths from where it was typed", async () => {
  const env = Deno.build.os === "linux" ? { INIT_CWD: ROOT } : { INIT_CWD: example("") };
  const program = [Deno.execPath(), "task", "--quiet", "toolfit"];
  assert.equal(
    (await toolfit(["analyze", "wiki.json", "-f", "json"], { cwd: example(""), env, program }))
      .json().server,
    "wiki",
  );
});
