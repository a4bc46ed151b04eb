import assert from "node:assert/strict";
import { createPack, formatPack } from "../../mod.ts";
import { brief, DELETE, GET, LIST, POISON, tool } from "../drift/tools.ts";
import { example, toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { commandLine, scriptedServer } from "../support/servers.ts";
import { buildPage, pageData } from "../web/program.ts";

const NEXT = example("helpdesk-next.json");
const HELPDESK = JSON.parse(Deno.readTextFileSync(example("helpdesk.json")));
const notes = (...tools) => ({ server: "notes", tools });
const packOf = (manifest, options = { risk: "high" }) => formatPack(createPack(manifest, options));
const names = ({ tools }) => tools.map(({ name }) => name);

/** A folder of files, with `run` to replay in it. */
function project(files) {
  const folder = scratch(files);
  return { ...folder, run: (...args) => toolfit(["replay", ...args], { cwd: folder.root }) };
}

Deno.test("replay explains the example's next release, and its next command accepts it", async () => {
  using folder = project({
    "pack.json": packOf(HELPDESK),
    "next.json": Deno.readTextFileSync(NEXT),
  });
  const { code, stdout, stderr } = await folder.run("pack.json", "next.json");
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /^✗ helpdesk: 5 of 15 kept tools drifted\n/);
  assert.match(stdout, /risky +update_ticket: may now destroy data: destructiveHint false → true/);
  assert.match(stdout, /breaking +parameter "limit": maximum 100 → 50 \(3 tools\)/);
  assert.match(stdout, /\{\+, and emails the\s+customer about it\+\}/);
  assert.match(stdout, /added +export_customers/);
  assert.deepEqual(stdout.split("\n").filter((line) => line.length > 80), []);

  const next = /toolfit replay (.*)\n$/.exec(stdout)[1].split(" ");
  assert.match((await folder.run(...next)).stderr, /Updated pack\.json; new tools stay out of it/);
  const again = await folder.run("pack.json", "next.json", "--strict", "--fail-on", "added");
  assert.deepEqual([again.code, again.stdout], [
    0,
    "✓ helpdesk: no drift, 15 kept tools unchanged\n",
  ]);
});

Deno.test("replay writes JSON, Markdown and SARIF, and fails its gate in each", async () => {
  using folder = project({ "pack.json": packOf(HELPDESK) });
  const [json, markdown, sarif] = await Promise.all(
    ["json", "markdown", "sarif"].map((format) =>
      folder.run("pack.json", NEXT, "--strict", "-f", format)
    ),
  );
  assert.deepEqual([json.code, markdown.code, sarif.code], [1, 1, 1]);
  const { version, drifted, changes } = json.json();
  assert.deepEqual([version, drifted], [1, true]);
  assert.equal(brief({ changes })[0], "update_ticket changed risky /annotations/destructiveHint");
  assert.match(
    markdown.stdout,
    /^\| \*\*breaking\*\* \| parameter "limit": maximum 100 → 50 \| `search_tickets`, /m,
  );
  const { results } = sarif.json().runs[0];
  assert.equal(results.length, changes.length);
  const { artifactLocation, region } = results[0].locations[0].physicalLocation;
  assert.equal(artifactLocation.uri, "pack.json");
  assert.match(
    folder.read("pack.json").split("\n")[region.startLine - 1],
    /"destructiveHint": false/,
  );
});

Deno.test("replay writes the workbench, opened on its changes", async () => {
  await buildPage();
  using folder = project({ "pack.json": packOf(HELPDESK) });
  const { code, stderr } = await folder.run(
    "pack.json",
    NEXT,
    "--strict",
    "-f",
    "html",
    "-o",
    "drift.html",
  );
  assert.equal(code, 1, stderr);
  assert.equal(pageData(folder.read("drift.html")).replays[0].changes[0].tool, "update_ticket");
});

Deno.test("--fail-on fails on the sorts that it lists, and says which", async () => {
  using folder = project({
    "pack.json": packOf(notes(LIST, GET)),
    "today.json": notes(LIST, DELETE),
  });
  const gate = (...args) => folder.run("pack.json", "today.json", ...args);
  assert.equal((await gate("--fail-on", "risky,unknown")).code, 0);
  const failed = await gate("--fail-on", "risky,breaking", "--fail-on", "added");
  assert.equal(failed.code, 1);
  assert.match(failed.stderr, /Failed --fail-on breaking,added:/);
  const misspelt = await gate("--fail-on", "braking");
  assert.deepEqual([misspelt.code, misspelt.stdout], [2, ""]);
  assert.match(misspelt.stderr, /"breaking"/);
  assert.equal((await gate("--fail-on", "")).code, 2);
});

Deno.test("--update keeps the task, the choice and the overrides, through a rename", async () => {
  const waivers = [{ rule: "missing-description", tool: "get_note", reason: "Reviewed" }];
  const options = {
    task: "read my notes",
    include: ["get_note", "list_notes"],
    effects: { get_note: "read" },
    waivers,
  };
  const today = notes(
    { ...GET, name: "fetch_note" },
    DELETE,
    tool("search_tags", "Finds tags by name."),
  );
  using folder = project({
    "pack.json": packOf(notes(LIST, GET, DELETE), options),
    "today.json": today,
  });
  const saved = folder.read("pack.json");
  const refused = await folder.run("pack.json", "today.json", "--update", "--fail-on", "breaking");
  assert.deepEqual([refused.code, folder.read("pack.json")], [1, saved]);
  assert.match(refused.stderr, /was not updated/);

  const accepted = await folder.run("pack.json", "today.json", "--update");
  assert.match(accepted.stderr, /no longer holds list_notes/);
  const pack = folder.json("pack.json");
  assert.deepEqual([accepted.code, names(pack), pack.options.task], [
    0,
    ["fetch_note"],
    options.task,
  ]);
  assert.deepEqual(pack.overrides, {
    effects: { fetch_note: "read" },
    waivers: [{ ...waivers[0], tool: "fetch_note" }],
  });
});

Deno.test("an attack is to be read, not accepted", async () => {
  const today = notes({ ...GET, description: `${GET.description}\x1b[8m${POISON}` });
  using folder = project({ "pack.json": packOf(notes(GET)), "today.json": today });
  const { stdout } = await folder.run("pack.json", "today.json");
  assert.match(stdout, /<U\+001B>[^]*! new error concealment[^]*today\.json --all\n$/);
  assert.ok(!stdout.includes("\x1b") && !stdout.includes("--update"), stdout);
});

Deno.test("a PackMCP pack and a plain allowlist replay", async () => {
  using folder = project({
    "packmcp.json": {
      kind: "packmcp-pack",
      version: 2,
      server: "notes",
      selectedToolNames: ["get_note"],
      tools: [GET],
    },
    "allowlist.json": ["get_note", "list_notes"],
    "today.json": notes({ ...GET, annotations: { destructiveHint: true } }),
  });
  const run = (file, ...args) => folder.run(file, "today.json", ...args);
  const [pack, list, updated, added] = await Promise.all([
    run("packmcp.json", "--strict"),
    run("allowlist.json", "--strict"),
    run("packmcp.json", "--update"),
    run("allowlist.json", "--fail-on", "added"),
  ]);
  assert.deepEqual([pack.code, list.code, updated.code, added.code], [1, 1, 2, 2]);
  assert.match(pack.stdout, /get_note: .*destructiveHint/);
  assert.match(list.stdout, /list_notes: tool is missing[^]*Only names were saved/);
  const { results } = (await run("allowlist.json", "-f", "sarif")).json().runs[0];
  assert.equal(results[0].locations[0].physicalLocation.region.startLine, 3);
  assert.match(updated.stderr, /needs a toolfit pack/);
  assert.match(added.stderr, /Cannot tell which tools are new/);
});

Deno.test("a folder's packs are each paired with their server, and a broken one stops no other", async () => {
  const wiki = { server: "wiki", tools: [LIST] };
  using folder = project({
    "packs/notes.json": packOf(notes(LIST, GET)),
    "packs/wiki.json": packOf(wiki),
    "a.json": wiki,
    "b.json": notes(LIST),
  });
  const run = (...args) => folder.run("packs", "a.json", "b.json", ...args);
  const drifted = await run("--strict");
  assert.equal(drifted.code, 1);
  assert.match(drifted.stdout, /^2 packs: 1 drifted, 1 unchanged\n[^]*✗ notes[^]*✓ wiki/);

  folder.write("packs/cut.json", '{"kind": "toolfit-pack",');
  const updated = await run("--update", "-f", "json");
  assert.equal(updated.code, 2);
  assert.deepEqual(updated.json().servers.map(({ server, drifted }) => [server, drifted]), [
    ["cut", undefined],
    ["notes", true],
    ["wiki", false],
  ]);
  assert.deepEqual(names(folder.json("packs/notes.json")), ["list_notes"]);
});

Deno.test("what cannot be checked exits 2, and leaves the pack as it was", async () => {
  using folder = project({
    "pack.json": packOf(notes(LIST, GET)),
    "page.json": { ...notes(LIST), nextCursor: "2" },
  });
  const saved = folder.read("pack.json");
  const cases = [
    [["page.json", "--update"], /incomplete/],
    [["absent.json", "--update"], /absent\.json/],
    [[], /record/],
    [["page.json", "-o", "pack.json"], /overwrite/],
    [["--update", ...commandLine(scriptedServer({ exit: 3 }))], /exit/],
  ];
  for (const [args, cause] of cases) {
    const { code, stderr } = await folder.run("pack.json", ...args);
    assert.deepEqual([code, folder.read("pack.json")], [2, saved]);
    assert.match(stderr, cause);
  }
});

Deno.test("either side can come through a pipe", async () => {
  using folder = scratch({ "pack.json": packOf(notes(LIST)), "today.json": notes(GET) });
  for (
    const [args, piped] of [[["pack.json", "-"], "today.json"], [["-", "today.json"], "pack.json"]]
  ) {
    const { code } = await toolfit(["replay", "--strict", ...args], {
      cwd: folder.root,
      stdin: folder.read(piped),
    });
    assert.equal(code, 1);
  }
});
