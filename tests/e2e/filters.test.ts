// One server in several clients, and applied filters that must follow their pack.
import assert from "node:assert/strict";
import { parse, stringify } from "smol-toml";
import { EXPORT_FORMATS, exportPacks, parsePack } from "../../mod.ts";
import { fromSource, toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { scriptedServer } from "../support/servers.ts";

const GRANT = `--allow-run=${Deno.execPath()}`;
const [CODEX, CURSOR, SETTINGS] = [
  ".codex/config.toml",
  ".cursor/mcp.json",
  ".claude/settings.json",
];
const PACK = ".toolfit/notes.json";

/** One server, which is `notes` in Claude Code and OpenCode, and `memo` in Codex. */
function project() {
  const folder = scratch({ "home/.keep": "" });
  const offer = (...names: string[]) =>
    folder.write("tools.json", names.map((name) => ({ name, inputSchema: { type: "object" } })));
  const toolsFile = offer("list_notes", "read_note", "delete_note");
  const { command, args, env } = scriptedServer({ toolsFile });
  const entry = { command, args, env };
  folder.write(".mcp.json", { mcpServers: { notes: entry } });
  folder.write(CODEX, stringify({ mcp_servers: { memo: entry } }));
  folder.write("opencode.json", {
    mcp: { notes: { type: "local", command: [command, ...args], environment: env } },
  });
  const home = folder.path("home");
  const options = { cwd: folder.root, env: { HOME: home, XDG_CONFIG_HOME: home, APPDATA: home } };
  return {
    ...folder,
    entry,
    offer,
    options,
    async run(code: number, ...words: string[]) {
      const result = await toolfit([...words, GRANT], options);
      assert.equal(result.code, code, result.stderr);
      return result;
    },
    denied: () => folder.json(SETTINGS).permissions.deny.map((rule: string) => rule.slice(12)),
    allowed: () => Object(parse(folder.read(CODEX))).mcp_servers.memo.enabled_tools,
    forgetUndo() {
      for (const file of [".mcp.json", CODEX, "opencode.json"]) {
        Deno.removeSync(folder.path(`${file}.toolfit-undo`));
      }
    },
  };
}

Deno.test("a server with two names has one pack, and each client gets its own name", async () => {
  using app = project();
  app.write(CURSOR, { mcpServers: { jot: app.entry } });
  await app.run(0, "pack", "--risk", "low", "--apply");
  assert.deepEqual(app.list(".toolfit"), ["notes.json"]);
  assert.deepEqual([app.denied(), app.allowed()], [["delete_note"], ["list_notes", "read_note"]]);
  assert.match(app.json(CURSOR).mcpServers.jot.args.join(" "), /notes\.json --name jot /);

  await app.run(0, "replay", ".toolfit", "--server", "memo", "--update");
  const { stdout } = await app.run(0, "pack", ".toolfit", "--format", "codex");
  assert.deepEqual(Object.keys(Object(parse(stdout)).mcp_servers), ["memo"]);

  const call = { version: 1, server: "jot", tool: "read_note", outcome: "ok" };
  app.write("calls.jsonl", `${JSON.stringify(call)}\n`);
  const logged = await app.run(0, "pack", "--from-log", "calls.jsonl", "-o", "-");
  assert.deepEqual(Object.keys(logged.json().classes), ["read_note"]);

  await app.run(0, "pack", "--unapply", "--server", "memo");
  assert.deepEqual([app.allowed(), app.json(CURSOR).mcpServers.jot], [undefined, app.entry]);
});

Deno.test("the count after --apply leaves out what the user's own deny list hides", async () => {
  using app = project();
  const memo = { ...app.entry, disabled_tools: ["read_note"] };
  app.write(CODEX, stringify({ mcp_servers: { memo } }));
  const { stdout, stderr } = await app.run(0, "pack", "--risk", "low", "--apply");
  assert.match(stdout + stderr, /memo in \S+: 1 of 3 tools[^]*own "disabled_tools": read_note/);
});

Deno.test("a server with two names is still written to a folder", async () => {
  using app = project();
  await app.run(0, "pack", "--risk", "low");
  await app.run(0, "pack", "--risk", "low", "-o", "packs");
  assert.deepEqual([app.list(".toolfit"), app.list("packs")], [["notes.json"], ["notes.json"]]);
});

Deno.test("every export takes a folder where two servers share a name", async () => {
  using app = project();
  const other = scriptedServer({ tools: [{ name: "get_time", inputSchema: { type: "object" } }] });
  const notes = { command: other.command, args: other.args, env: other.env };
  app.write(".gemini/settings.json", { mcpServers: { notes } });
  await app.run(0, "pack", "--risk", "low");
  const packs = app.list(".toolfit").map((name) => parsePack(app.read(`.toolfit/${name}`)));
  const texts = Object.fromEntries(EXPORT_FORMATS.map((id) => [id, exportPacks(packs, id).text]));
  assert.deepEqual(JSON.parse(texts.gemini).mcpServers, { notes: { includeTools: ["get_time"] } });
  assert.deepEqual(JSON.parse(texts["claude-code"]).permissions.deny, ["mcp__notes__delete_note"]);
  assert.deepEqual(Object.keys(JSON.parse(texts.allowlist)), ["notes", "notes@gemini"]);
  assert.match(exportPacks(packs, "kiro").notes.join(), /2 packs are for a server called notes/);
});

Deno.test("a pack for each of a server's names, as releases wrote, goes to its own client", async () => {
  using app = project();
  await app.run(0, "pack", ".mcp.json", "--risk", "low", "-o", ".toolfit/");
  await app.run(0, "pack", CODEX, "--risk", "low", "--exclude", "read_note", "-o", ".toolfit/");
  const { stdout } = await app.run(0, "pack", ".toolfit", "--format", "codex");
  assert.equal(stdout, '[mcp_servers.memo]\nenabled_tools = [\n  "list_notes",\n]\n');
  assert.match((await app.run(0, "pack", ".toolfit", "--apply")).stderr, /memo has two packs/);
  assert.deepEqual([app.denied(), app.allowed()], [["delete_note"], ["list_notes"]]);
  assert.match((await app.run(0, "pack", PACK, "--apply")).stderr, /memo has two packs/);
  assert.deepEqual(app.allowed(), ["list_notes"]);

  // A release's undo file names no pack.
  const undo = app.json(".mcp.json.toolfit-undo");
  delete undo.servers[0].pack;
  app.write(".mcp.json.toolfit-undo", undo);
  app.offer("list_notes", "read_note", "delete_note", "run_code");
  const { source } = app.json(PACK);
  const elsewhere = { ...app.options, cwd: app.path("home") };
  assert.equal((await toolfit(["replay", "../.toolfit", "--update", GRANT], elsewhere)).code, 0);
  assert.deepEqual([app.denied(), app.json(PACK).source], [["delete_note", "run_code"], source]);
});

for (const hasUndo of [true, false]) {
  Deno.test(`filters follow their pack ${hasUndo ? "with" : "without"} undo files`, async () => {
    using app = project();
    await app.run(0, "pack", "--risk", "low", "--apply");
    if (!hasUndo) app.forgetUndo();
    app.offer("list_notes", "read_note", "delete_note", "run_code");
    const gate = await app.run(1, "replay", ".toolfit", "--strict");
    assert.match(gate.stderr, /settings\.json allows run_code/);

    app.offer("list_notes", "delete_note", "run_code");
    assert.match((await app.run(0, "replay", ".toolfit", "--update")).stderr, /Changed .*settings/);
    assert.deepEqual([app.denied(), app.allowed()], [["delete_note", "run_code"], ["list_notes"]]);
    assert.notEqual(app.json("opencode.json").permission.notes_read_note, "allow");
    await app.run(0, "replay", ".toolfit", "--strict", "--fail-on", "risky");

    await app.run(0, "pack", ".mcp.json", "--risk", "low", "--exclude", "list_notes", "-o", PACK);
    assert.deepEqual([app.json(SETTINGS).permissions.deny.at(-1), app.allowed()], [
      "mcp__notes",
      [],
    ]);
  });
}

Deno.test("a deny list with nothing to hide yet still follows its pack, and no other", async () => {
  using app = project();
  app.offer("list_notes", "read_note");
  await app.run(0, "pack", ".mcp.json", "--risk", "low", "--apply");
  await app.run(0, "pack", ".mcp.json", "--risk", "low", "-o", "other.json");
  app.offer("list_notes", "read_note", "run_code");
  await app.run(0, "replay", "other.json", "--update");
  assert.ok(!app.list().includes(".claude"));
  await app.run(0, "replay", PACK, "--update");
  assert.deepEqual([app.denied(), app.allowed()], [["run_code"], undefined]);
});

Deno.test("a filter that cannot follow its pack fails the run, and one out of sight warns", async () => {
  using app = project();
  await app.run(0, "pack", "--risk", "low", "--apply");
  const before = app.read(PACK);
  app.offer("list_notes", "read_note", "delete_note", "run_code");
  const update = (...permissions: string[]) =>
    toolfit(["replay", PACK, "tools.json", "--update"], {
      ...app.options,
      program: fromSource([...permissions, "--allow-write=.toolfit"]),
    });
  const locked = await update("--allow-read");
  assert.deepEqual([locked.code, app.read(PACK)], [2, before], locked.stderr);
  assert.match(locked.stderr, /--allow-write/);
  const blind = await update("--allow-read=.toolfit,tools.json");
  assert.equal(blind.code, 0, blind.stderr);
  assert.match(blind.stderr, /Cannot check whether a client's filter/);

  app.forgetUndo();
  await app.run(0, "replay", PACK, "--update");
  assert.deepEqual(app.denied(), ["delete_note", "run_code"]);
  Deno.removeSync(app.path(".mcp.json.toolfit-undo"));
  const wider = await app.run(2, "pack", "--risk", "low", "--include", "delete_note", "-o", PACK);
  assert.match(wider.stderr, /still hides it[^]*toolfit pack \S+ --apply/);
});

Deno.test("an applied pack may be replaced under its server's other name, but not by another server's", async () => {
  using app = project();
  await app.run(0, "pack", "--risk", "low", "--apply");
  await app.run(0, "pack", CODEX, "--risk", "low", "--exclude", "read_note", "-o", PACK);
  assert.deepEqual([app.denied(), app.allowed()], [["delete_note", "read_note"], ["list_notes"]]);
  const before = app.read(PACK);
  assert.match((await app.run(2, "pack", "tools.json", "-o", PACK)).stderr, /--unapply/);
  assert.equal(app.read(PACK), before);
});
