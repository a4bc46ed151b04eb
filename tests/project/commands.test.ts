import assert from "node:assert/strict";
import { Ajv2020 } from "ajv/dist/2020.js";
import { schemaFile } from "../../.ci/schemas/publish.ts";
import { resultsOf } from "../rules/sarif.ts";
import { example, toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { serveScripted } from "../support/servers.ts";

const NOTES = { command: "deno", args: ["run", "--no-config", "notes.ts"] };
const GRANT = "--allow-run=deno";

Deno.test("the example project is in step", async () => {
  const { code, stdout } = await toolfit(["check", "--project", example("project"), GRANT]);
  assert.equal(code, 0, stdout);
});

Deno.test("a project with a pack is adopted, seen through, compared with its base and given back", async () => {
  using folder = scratch({
    "notes.ts": Deno.readFileSync(example("notes-server.ts")),
    ".cursor/mcp.json": { mcpServers: { notes: NOTES } },
    "src/main.ts": "",
  });
  const git = (...args) => {
    const words = [
      "-c",
      "user.name=t",
      "-c",
      "user.email=t@example.com",
      "-c",
      "commit.gpgsign=false",
      ...args,
    ];
    const { success, stdout } = new Deno.Command("git", { args: words, cwd: folder.root })
      .outputSync();
    assert.ok(success);
    return new TextDecoder().decode(stdout);
  };
  const run = async (expected, cwd, ...args) => {
    const result = await toolfit(args, { cwd: folder.path(cwd) });
    assert.equal(result.code, expected, `${args.join(" ")}\n${result.stdout}${result.stderr}`);
    return result;
  };
  git("init", "-q");
  await run(0, ".", "pack", GRANT, "--risk", "low", "--apply");
  const applied = folder.read(".cursor/mcp.json");
  await run(0, "src", "init", GRANT);
  assert.equal(folder.read(".cursor/mcp.json"), applied);
  assert.match((await run(0, ".", "sync", GRANT, "--dry-run")).stdout, /^\+.*"--digest"/m);
  assert.equal(folder.read(".cursor/mcp.json"), applied);
  await run(0, ".", "sync", GRANT);
  git("add", "-A");
  git("commit", "-qm", "adopt");
  assert.doesNotMatch(git("ls-files"), /undo\//);
  if (Deno.build.os !== "windows") {
    assert.equal(Deno.statSync(folder.path(".toolfit/undo/configs.json")).mode & 0o077, 0);
  }

  // The old pack still finds its server, now behind the gateway, and the lock is not taken for one.
  assert.equal(
    (await run(0, ".", "replay", ".toolfit", "--strict", GRANT, "-f", "json")).json().servers
      .length,
    1,
  );
  const inspected = (await run(0, "src", "inspect", GRANT, "-f", "json")).json();
  assert.deepEqual([inspected.server, inspected.summary.allTools], ["notes", 4]);
  await run(2, ".", "pack", GRANT, "-o", ".toolfit/lock/");

  folder.write(
    "toolfit.json",
    folder.read("toolfit.json").replace('"risk": "low"', '"risk": "medium"'),
  );
  const result = (await run(0, "src", "check", "--offline", "--base", "HEAD", "-f", "json")).json();
  const schema = JSON.parse(
    Deno.readTextFileSync(schemaFile("check")),
    (_, value) => value?.properties ? { additionalProperties: false, ...value } : value,
  );
  const ajv = new Ajv2020();
  assert.ok(ajv.validate(schema, result), ajv.errorsText());
  assert.deepEqual(result.roles.map(({ name, tools }) => [name, tools.length]), [["default", 2], [
    "read-only",
    3,
  ], ["packs", 2]]);
  assert.deepEqual(
    result.base.roles.map(({ role, gains }) => [role, gains.map(({ tool }) => tool)]),
    [["read-only", ["add_note"]]],
  );

  await run(0, ".", "sync", "--undo");
  assert.equal(folder.read(".cursor/mcp.json"), applied);
  assert.ok(!folder.list(".toolfit").includes("undo"));
  const sarif = resultsOf((await run(1, ".", "check", "--offline", "-f", "sarif")).json());
  assert.equal(sarif.length, 2);
});

Deno.test("a server that needs its client's sign-in is unmanaged, and nothing starts without a grant", async () => {
  const signIn = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(null, { status: 401, headers: { "WWW-Authenticate": "Bearer" } }),
  );
  await using open = serveScripted({});
  const remote = (url) => ({ type: "http", url });
  using folder = scratch({
    ".mcp.json": {
      mcpServers: {
        design: remote(`http://127.0.0.1:${signIn.addr.port}/mcp`),
        open: remote(open.url),
        notes: NOTES,
      },
    },
  });
  const { code, stdout } = await toolfit(["init", "--allow-net=127.0.0.1"], {
    cwd: folder.root,
    env: { HOME: folder.root },
  });
  await signIn.shutdown();
  assert.equal(code, 2);
  assert.match(stdout, /If you trust that command line, add --allow-run=deno/);
  assert.match(
    folder.read("toolfit.json"),
    /"unmanaged": \[\s+\/\/ Only its client is signed in.*\s+"design"/,
  );
  assert.deepEqual(folder.list(".toolfit/lock"), ["open.json"]);
});

Deno.test("sync --undo needs the policy only where no original was kept", async () => {
  using folder = scratch({
    "notes.ts": Deno.readFileSync(example("notes-server.ts")),
    ".mcp.json": { mcpServers: { notes: NOTES } },
  });
  const run = (...args) => toolfit(args, { cwd: folder.root });
  const original = folder.read(".mcp.json");
  await run("init", GRANT);
  await run("sync", "--offline", GRANT);
  const [synced, undo] = [folder.read(".mcp.json"), folder.read(".toolfit/undo/configs.json")];
  assert.notEqual(synced, original);

  folder.write("toolfit.json", "{ broken");
  assert.equal((await run("sync", "--undo")).code, 0);
  assert.equal(folder.read(".mcp.json"), original);

  folder.write(".mcp.json", synced);
  const clone = await run("sync", "--undo");
  assert.deepEqual([clone.code, folder.read(".mcp.json")], [2, synced]);
  assert.match(clone.stderr, /toolfit\.json:1:3/);

  Deno.removeSync(folder.path("toolfit.json"));
  folder.write(".toolfit/undo/configs.json", undo);
  assert.equal((await run("sync", "--undo")).code, 0);
  assert.equal(folder.read(".mcp.json"), original);
});
