import assert from "node:assert/strict";
import type { CardResult } from "../../src/cards/status.ts";
import type { ToolCard } from "../../src/cards/types.ts";
import { toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { commandLine, realServer, serveScripted } from "../support/servers.ts";

const RECORD = ".toolfit-cards.json";
const tool = (name: string, description: string) => ({
  name,
  description,
  inputSchema: { type: "object" },
});
const TOOLS = [tool("notes", "List the notes"), tool("delete_note", "Delete a note")];
const cardsIn = (cwd: string) => (...args: string[]) => toolfit(["cards", ...args], { cwd });

Deno.test("cards prints a JSON array with the given id and address", async () => {
  const { code, json, stderr } = await toolfit(
    ["cards", "-", "--server-id", "notes", "--server-uri", "https://me:hunter2@example.com/mcp"],
    { stdin: JSON.stringify({ tools: TOOLS }) },
  );
  assert.equal(code, 0);
  assert.deepEqual(
    json().map((
      { tool, safety }: ToolCard,
    ) => [tool.server_id, tool.mcp_server_uri, safety.side_effect_class]),
    [
      ["notes", "https://example.com/mcp", "read"],
      ["notes", "https://example.com/mcp", "destructive"],
    ],
  );
  assert.match(stderr, /Unreviewed defaults in tool.version, safety.rate_limited/);
});

Deno.test("a folder is written, edited, found stale, regenerated and given a new version", async () => {
  using folder = scratch({ "tools.json": TOOLS });
  const cards = cardsIn(folder.root);
  assert.match(
    (await cards("tools.json", "--out", "cards", "--tool-version", "1.0.0")).stdout,
    /2 created/,
  );
  assert.deepEqual(folder.list("cards"), [RECORD, "delete_note.json", "notes.json"]);

  const card = folder.json("cards/notes.json");
  folder.write("cards/notes.json", { ...card, safety: { ...card.safety, refusal_modes: [] } });
  const alone = await cards("--check", "cards", "--format", "json");
  assert.deepEqual([alone.code, alone.json().cards.map(({ level }: CardResult) => level)], [0, [
    1,
    2,
  ]]);

  folder.write("tools.json", [
    tool("notes", "Delete the notes"),
    TOOLS[1],
    tool("get_tag", "Get a tag"),
  ]);
  const stale = await cards("tools.json", "--out", "cards", "--check");
  assert.equal(stale.code, 1);
  assert.match(stale.stdout, /1 missing, 1 stale, 1 current/);
  assert.equal(folder.list("cards").length, 3, "a check writes nothing");

  const { stdout } = await cards("tools.json", "--out", "cards");
  assert.match(stdout, /The tool changed since its card was generated\s+notes\n/);
  assert.match(stdout, /Raise tool.version above 1.0.0/);
  const updated = folder.json("cards/notes.json");
  assert.deepEqual([updated.safety.side_effect_class, updated.safety.refusal_modes], [
    "destructive",
    [],
  ]);

  folder.write("cards/notes.json", { ...updated, tool: { ...updated.tool, version: "2.0.0" } });
  assert.equal((await cards("tools.json", "--check", "cards")).code, 0);
});

Deno.test("no name leaves the folder or overwrites another, and no link is written through", {
  ignore: Deno.build.os === "windows",
}, async () => {
  const names = ["../x", "CON", "twin", "Twin", "n".repeat(5000), "linked"];
  using folder = scratch({
    "tools.json": names.map((name) => ({ name })),
    "mine.json": "{}",
    "cards/README.md": "",
  });
  Deno.symlinkSync(folder.path("mine.json"), folder.path("cards/linked.json"));
  const { code, stdout } = await cardsIn(folder.root)("tools.json", "--out", "cards");
  assert.equal(code, 1);
  assert.match(stdout, /1 unreadable, 5 created/);
  assert.deepEqual([folder.list(), folder.read("mine.json")], [
    ["cards", "mine.json", "tools.json"],
    "{}",
  ]);
  assert.equal(new Set(folder.list("cards").map((file) => file.toLowerCase())).size, 8);
});

Deno.test("a pack's overrides apply, and several servers get a subfolder each", async () => {
  using folder = scratch({ "a.json": TOOLS, "b.json": [TOOLS[0]] });
  const cards = cardsIn(folder.root);
  const packed = await toolfit(
    ["pack", "a.json", "--effect", "notes=mutating", "-o", "pack.json"],
    { cwd: folder.root },
  );
  assert.equal(packed.code, 0, packed.stderr);
  assert.equal((await cards("pack.json", "b.json", "--out", "cards")).code, 0);
  const classes = ["a", "b"].map((server) =>
    folder.json(`cards/${server}/notes.json`).safety.side_effect_class
  );
  assert.deepEqual(classes, ["mutating", "read"]);
  const { ok, servers } = (await cards("cards", "--check", "--format", "json")).json();
  assert.deepEqual([ok, servers.length], [true, 2]);
});

Deno.test("a remote server's credentials reach no card, file name, record or report", async () => {
  const secret = "canary-4181-secret";
  await using server = serveScripted({ tools: [tool(`get_${secret}`, `Uses ${secret}`)] });
  using folder = scratch();
  const url = `${server.url}?api_key=${secret}`;
  const { code, stdout, stderr } = await cardsIn(folder.root)(url, "--out", "cards");
  assert.equal(code, 0, stderr);
  const files = folder.list("cards");
  const everything = [
    stdout,
    stderr,
    ...files,
    ...files.map((file) => folder.read(`cards/${file}`)),
  ];
  assert.ok(!everything.join().includes("canary"));
  assert.equal(folder.json(`cards/${files[1]}`).tool.mcp_server_uri, server.url);
});

Deno.test("a real server's cards take their latency from a real probe", async () => {
  using folder = scratch();
  const server = commandLine(realServer("memory"));
  const probe = await toolfit([
    "probe",
    "--probe-tools",
    "--repeat",
    "3",
    "--format",
    "json",
    ...server,
  ]);
  assert.notEqual(probe.stdout, "", probe.stderr);
  folder.write("probe.json", probe.stdout);
  const { json } = await cardsIn(folder.root)("--performance", "probe.json", ...server);
  const performanceOf = (name: string) =>
    json().find((card: ToolCard) => card.tool.name === name).performance;
  const { p50_latency_ms, p99_latency_ms, measurement_window } = performanceOf("read_graph");
  assert.ok(Number.isInteger(p50_latency_ms) && p99_latency_ms >= p50_latency_ms);
  assert.match(measurement_window, /^3 probe calls on /);
  assert.equal(performanceOf("delete_entities"), undefined);
});

for (
  const [args, message] of [
    [["tools.json", "--effect", "note=read"], /Did you mean "notes"/],
    [["tools.json", "--server-uri", "example.com"], /not a URI/],
    [["tools.json", "--performance", "tools.json"], /not the report of a probe/],
    [["tools.json", "--out", "tools.json"], /folder of cards/],
    [["tools.json", "--check"], /needs a folder/],
    [["--check", "--out", "nowhere"], /no Tool Cards/],
    [["page.json", "--out", "cards"], /incomplete/],
  ] as const
) {
  Deno.test(`cards ${args.join(" ")} is refused, and writes nothing`, async () => {
    using folder = scratch({ "tools.json": TOOLS, "page.json": { tools: TOOLS, nextCursor: "2" } });
    const { code, stdout, stderr } = await cardsIn(folder.root)(...args);
    assert.deepEqual([code, stdout, folder.list()], [2, "", ["page.json", "tools.json"]]);
    assert.match(stderr, message);
  });
}
