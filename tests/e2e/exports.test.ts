import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { exportPack, exportPacks } from "../../src/clients/export.ts";
import type { StdioServer } from "../../src/manifest/server.ts";
import { HOSTILE_NAMES, packOf } from "../clients/packs.ts";
import { READABLE, visibleTools } from "../clients/readers.ts";
import { denoDir, ROOT, toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { commandLine, realServer, scriptedServer } from "../support/servers.ts";

async function jsonFrom(
  command: string,
  args: string[],
  options: Deno.CommandOptions,
): Promise<unknown> {
  const { stdout, stderr, success } = await new Deno.Command(command, { args, ...options })
    .output();
  assert.ok(success, new TextDecoder().decode(stderr));
  return JSON.parse(new TextDecoder().decode(stdout));
}

/** The SDK runs with no network, so that it cannot send a trace. */
async function agentTools(code: string, server: StdioServer, name = ""): Promise<unknown> {
  using folder = scratch();
  return await jsonFrom(Deno.execPath(), [
    ...["run", "--quiet", "--no-prompt", `--config=${join(ROOT, "deno.json")}`],
    ...["--allow-read", "--allow-env", "--allow-sys", "--allow-run"],
    join(ROOT, "tests/clients/agents-runner.ts"),
    ...[pathToFileURL(folder.write("filter.ts", code)).href, JSON.stringify(server), name],
  ], { env: { HOME: folder.root, DENO_DIR: denoDir() } });
}

Deno.test("the TypeScript export leaves the real Agents SDK exactly the pack's tools", async () => {
  using folder = scratch();
  const server = realServer("filesystem", folder.root);
  const packed = await toolfit(["pack", "--risk", "low", "-o", "p.json", ...commandLine(server)], {
    cwd: folder.root,
  });
  assert.equal(packed.code, 0, packed.stderr);
  const { tools, fingerprints } = folder.json("p.json");
  const kept = tools.map(({ name }: { name: string }) => name);
  assert.ok(
    kept.includes("read_text_file") && "write_file" in fingerprints.tools &&
      !kept.includes("write_file"),
  );
  const { stdout } = await toolfit(["pack", "p.json", "--format", "typescript"], {
    cwd: folder.root,
  });
  assert.deepEqual(await agentTools(stdout, server), kept);
});

Deno.test("an empty pack leaves that SDK no tool, and hostile names stay data", async () => {
  const names = ["get", "wipe"];
  const server = scriptedServer({
    tools: names.map((name) => ({ name, inputSchema: { type: "object" } })),
  });
  const packs = [
    packOf("__proto__", names, []),
    packOf(HOSTILE_NAMES[0], names, [...HOSTILE_NAMES, "get"]),
  ];
  const { text } = exportPacks(packs, "typescript");
  const seen = await Promise.all(packs.map((pack) => agentTools(text, server, pack.server)));
  assert.deepEqual(seen, [[], ["get"]]);
});

function hasPython(): boolean {
  try {
    return new Deno.Command("python3", { args: ["--version"] }).outputSync().success;
  } catch {
    return false;
  }
}

Deno.test(
  "the Python export runs, and hands over exactly the names",
  { ignore: !hasPython() },
  async () => {
    using folder = scratch({
      "agents/__init__.py": "",
      "agents/mcp.py":
        "def create_static_tool_filter(allowed_tool_names=None, blocked_tool_names=None):\n    return allowed_tool_names\n",
      "one.py": exportPack(packOf("s", HOSTILE_NAMES, HOSTILE_NAMES), "python").text,
      "two.py":
        exportPacks([packOf(HOSTILE_NAMES[2], ["a"], []), packOf("b", ["a"], ["a"])], "python")
          .text,
    });
    const script = "import json, one, two; print(json.dumps([one.tool_filter, two.tool_filters]))";
    assert.deepEqual(await jsonFrom("python3", ["-c", script], { cwd: folder.root }), [
      HOSTILE_NAMES,
      { [HOSTILE_NAMES[2]]: [], b: ["a"] },
    ]);
  },
);

Deno.test("a deny list covers every page, and is not made from a list that was cut short", async () => {
  const tools = ["list_notes", "get_note", "delete_note"].map((name) => ({
    name,
    inputSchema: { type: "object" },
  }));
  using folder = scratch({ "notes.json": { tools: tools.slice(0, 1), nextCursor: "2" } });
  const exported = (...source: string[]) =>
    toolfit(["pack", "--risk", "low", "--format", "claude-code", ...source], { cwd: folder.root });
  const paged = await exported(...commandLine(scriptedServer({ tools, pageSize: 1 })));
  assert.match(paged.json().permissions.deny.join(), /^mcp__\w+__delete_note$/);
  for (const source of [["notes.json"], commandLine(scriptedServer({ tools, paging: "loop" }))]) {
    const { code, stdout } = await exported(...source);
    assert.deepEqual([code, stdout], [2, ""]);
  }
});

Deno.test("pack --format prints only the export, and its limits beside it", async () => {
  const names = ["list_notes", "delete_note"];
  using folder = scratch({
    "notes.json": { server: "notes", tools: names.map((name) => ({ name })) },
  });
  const exported = (format: string) =>
    toolfit(["pack", "notes.json", "--risk", "low", "--format", format], { cwd: folder.root });
  for (const format of READABLE.filter((name) => /^(allowlist|claude-code|codex)$/.test(name))) {
    const { stdout, stderr, code } = await exported(format);
    assert.deepEqual([code, visibleTools(format, stdout, "notes", names)], [0, ["list_notes"]]);
    assert.equal(stderr.includes("--fail-on added"), format === "claude-code");
  }
  const cursor = await exported("cursor");
  assert.deepEqual([cursor.code, cursor.stdout], [2, ""]);
  assert.match(cursor.stderr, /--apply/);
});
