import assert from "node:assert/strict";
import { toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { scriptedServer } from "../support/servers.ts";
import { changing, FILES, namesIn, SITES, tool } from "../workflow/servers.ts";

function project(files = {}) {
  const folder = scratch({ "files.json": FILES, "sites.json": SITES, ...files });
  return { ...folder, run: (...args) => toolfit(args, { cwd: folder.root }) };
}

Deno.test("packing over a pack keeps its task and limit, and names what it now allows", async () => {
  using folder = project();
  const pack = async (...args) =>
    (await folder.run("pack", "files.json", "-o", "p.json", ...args)).stderr;
  await pack("--task", "list a folder", "--risk", "low");
  const before = namesIn(folder.json("p.json"));
  const told = await pack("--include", "create_file");
  assert.deepEqual(namesIn(folder.json("p.json")), [...before, "create_file"]);
  assert.match(
    told,
    /As before +--task .list a folder. --risk low.*\nNow allows +create_file\nCan write +create_file\n/,
  );
  const analyzed = await folder.run("analyze", "files.json", "-f", "pack", "-o", "p.json");
  assert.deepEqual(namesIn(folder.json("p.json")), before);
  assert.match(analyzed.stderr, /Now without +create_file/);
  assert.match(
    await pack("--fresh", "--risk", "high"),
    /Now allows .*move_file, delete_file\nHigh risk +delete_file\n/,
  );
});

Deno.test("an edited pack keeps its limits, and an unreadable one says that it cannot", async () => {
  using folder = project();
  const pack = (...args) => folder.run("pack", "files.json", "-o", "p.json", ...args);
  await pack("--risk", "low");
  const text = folder.read("p.json");
  folder.write("p.json", text.replace("Reads a file", "Reads it"));
  await pack();
  assert.equal(folder.read("p.json"), text);
  folder.write("p.json", text.replace('"options"', '<<<<<<< HEAD\n"options"'));
  assert.match((await pack()).stderr, /warning: p\.json:\d+.*limits in that file are not kept/);
});

Deno.test("replay --update names a tool that has outgrown the pack's limit", async () => {
  using folder = project({
    "next.json": changing(FILES, "read_file", { annotations: { destructiveHint: true } }),
  });
  await folder.run("pack", "files.json", "--risk", "low", "-o", "p.json");
  const { stderr } = await folder.run("replay", "p.json", "next.json", "--update");
  assert.deepEqual(namesIn(folder.json("p.json")), ["list_folder", "search_files"]);
  assert.match(stderr, /read_file.*limits.*--include/s);
});

Deno.test("with --pack, an export holds the saved tools and no others", async () => {
  const next = { ...FILES, tools: [...FILES.tools, tool("list_folders", "Lists the folders.")] };
  using folder = project({ "next.json": next, "names.json": ["delete_file", "read_file"] });
  await folder.run("pack", "files.json", "--task", "list a folder", "-o", "p.json");
  const exported = async (...args) =>
    (await folder.run("analyze", "next.json", "--strict", "-f", "allowlist", "--pack", ...args))
      .json();
  assert.deepEqual(await exported("p.json"), namesIn(folder.json("p.json")));
  assert.deepEqual(await exported("names.json", "--task", "move a file"), [
    "read_file",
    "delete_file",
  ]);
  assert.deepEqual(await exported("names.json", "--risk", "low"), ["read_file"]);
});

Deno.test("--exclude takes the form that reports print, and a wrong server's name is refused", async () => {
  using folder = project();
  const pack = (glob) => folder.run("pack", "files.json", "sites.json", "--exclude", glob);
  const refused = await pack("filez/move_file");
  assert.deepEqual([refused.code, folder.list()], [2, ["files.json", "sites.json"]]);
  assert.match(refused.stderr, /files\/move_file/);
  assert.equal((await pack("files/move_file")).code, 0);
  const holds = (name) => namesIn(folder.json(`.toolfit/${name}.json`)).includes("move_file");
  assert.deepEqual([holds("files"), holds("sites")], [false, true]);
});

Deno.test("no saving is claimed without a task or limit, and a large one from --compact is offered", async () => {
  const unused = Object.fromEntries(
    Array.from({ length: 60 }, (_, at) => [`shape${at}`, FILES.tools[0].inputSchema]),
  );
  using folder = project({
    "big.json": changing(FILES, "read_file", { inputSchema: { type: "object", $defs: unused } }),
  });
  for (const format of ["text", "markdown"]) {
    const { stdout } = await folder.run("analyze", "files.json", "-f", format);
    assert.doesNotMatch(stdout, /% saved|leaves out \d|^Profiles|^Kept, field/m);
  }
  const { stdout } = await folder.run("analyze", "files.json", "--risk", "low", "--all");
  assert.match(stdout, /% saved[^]*^Kept, field[^]*^Profiles/m);
  const [small, big] = [
    await folder.run("pack", "files.json"),
    await folder.run("pack", "big.json"),
  ];
  assert.doesNotMatch(small.stderr, /saved|--compact/);
  const offered = /--compact cuts it to (\d+) tokens/.exec(big.stderr)[1];
  assert.match(
    (await folder.run("pack", "big.json", "--compact")).stderr,
    new RegExp(`, ${offered} tokens`),
  );
});

Deno.test("a project's cost is given for each client, whose servers alone can collide", async () => {
  const entry = ({ tools }) => {
    const { command, args } = scriptedServer({ tools });
    return { command, args };
  };
  using folder = project({
    ".git/HEAD": "",
    ".mcp.json": { mcpServers: { files: entry(FILES) } },
    ".cursor/mcp.json": { mcpServers: { files: entry(SITES) } },
  });
  const inspect = (...args) =>
    folder.run("inspect", "--allow-run", "--risk", "medium", "--exclude", "delete_*", ...args);
  for (const named of [[], [".mcp.json", ".cursor/mcp.json"]]) {
    const { clients, findings, summary } = (await inspect(...named, "-f", "json")).json();
    const toolsOf = (id) => clients.find(({ client }) => client === id).summary.allTools;
    assert.deepEqual([toolsOf("claude-code"), toolsOf("cursor"), summary.allTools], [6, 7, 13]);
    assert.deepEqual(findings, []);
  }
  const { stdout, code } = await inspect("--budget", "250");
  assert.match(
    stdout,
    /Client +Cursor: 1 server\nAll tools +7 tools[^]*Claude Code.*: 1 server\nAll tools +6 tools/,
  );
  assert.match(stdout, /Claude Code defers tools by itself/);
  assert.doesNotMatch(stdout, /13 tools/);
  assert.equal(code, 0, "the budget is each client's, and the sum is over it");
  assert.equal((await inspect("--budget", "100")).code, 1);
});

Deno.test("a pack that is cut from a pack is not told to replay against it", async () => {
  using folder = project();
  assert.match((await folder.run("pack", "files.json", "-o", "p.json")).stderr, /toolfit replay/);
  const { code, stderr } = await folder.run("pack", "p.json", "--risk", "low", "-o", "p.json");
  assert.equal(code, 0);
  assert.doesNotMatch(stderr, /toolfit replay/);
});

Deno.test("packing over a pack keeps --compact, until --fresh", async () => {
  using folder = project();
  const pack = (...args) => folder.run("pack", "files.json", "-o", "p.json", ...args);
  await pack("--compact");
  assert.match((await pack("--risk", "low")).stderr, /As before +--compact/);
  assert.equal(folder.json("p.json").compact, true);
  await pack("--fresh");
  assert.equal(folder.json("p.json").compact, undefined);
});

Deno.test("-o replaces a report, a pack with a warning, and no lock or policy", async () => {
  using folder = project({
    "lock.json": { version: 1, kind: "toolfit-lock" },
    "toolfit.json": { version: 1, servers: {}, roles: {} },
  });
  for (const words of [["analyze"], ["pack", "-f", "allowlist"]]) {
    await folder.run("pack", "files.json", "--risk", "low", "-o", "p.json");
    const { code, stderr } = await folder.run(...words, "files.json", "-o", "p.json");
    assert.equal(code, 0);
    assert.match(stderr, /p\.json held a pack/);
  }
  for (
    const [file, ...words] of [
      ["lock.json", "analyze"],
      ["lock.json", "pack"],
      ["toolfit.json", "pack"],
      ["toolfit.json", "compare", "sites.json"],
    ]
  ) {
    const before = folder.read(file);
    const { code, stderr } = await folder.run(...words, "files.json", "-o", file);
    assert.deepEqual([code, folder.read(file)], [2, before]);
    assert.match(stderr, /would lose that.*delete this one first/s);
  }
  // Both hold packs inside them.
  for (const words of [["-o", "report.json"], ["sites.json", "-f", "pack", "-o", "all.json"]]) {
    await folder.run("analyze", "files.json", ...words);
    const { code, stderr } = await folder.run("analyze", "files.json", ...words);
    assert.deepEqual([code, stderr.includes("held a pack")], [0, false]);
  }
});

Deno.test("a pack can go to a device", { ignore: Deno.build.os === "windows" }, async () => {
  using folder = project();
  const { code, stderr } = await folder.run("pack", "files.json", "-o", "/dev/null");
  assert.equal(code, 0, stderr);
});

Deno.test("the replay that is suggested after packing --input=FILE runs", async () => {
  using folder = project();
  const { stderr } = await folder.run("pack", "--input=files.json", "-o", "p.json");
  const words = /toolfit (replay .*)/.exec(stderr)[1].split(" ");
  assert.equal((await folder.run(...words)).code, 0);
});
