// A pack never allows more than its owner chose.
import assert from "node:assert/strict";
import {
  analyze,
  analyzeServers,
  compare,
  createPack,
  generateCards,
  updatePack,
} from "../../mod.ts";
import { assertExclusionsHold } from "../../src/workflow/review.ts";
import { changing, FILES, namesIn, SITES } from "./servers.ts";

const READS = ["read_file", "list_folder", "search_files"];
const DESTROYS = { annotations: { destructiveHint: true } };

for (
  const [title, first, second, expected] of [
    ["a low risk stays", { risk: "low" }, { include: ["create_file"] }, [...READS, "create_file"]],
    ["a read-only profile stays", { profile: "read-only" }, { task: "read and move a file" }, [
      "read_file",
      "search_files",
    ]],
    ["a limit can be typed anew", { risk: "low" }, { risk: "medium", exclude: ["create_*"] }, [
      ...READS,
      "move_file",
    ]],
    ["an exclusion stays", { exclude: ["*_file"] }, {}, ["list_folder", "search_files"]],
    ["a misspelt one does not lift it", { exclude: ["*_file"] }, { exclude: ["lsit_folder"] }, [
      "list_folder",
      "search_files",
    ]],
    ["a glob does not lift one", { exclude: ["*_file"] }, { include: ["*"] }, [
      "list_folder",
      "search_files",
    ]],
    ["a name does, for itself", { exclude: ["*_file"] }, { include: ["read_file"] }, READS],
    ["a budget stays", { risk: "low", maxTools: 1 }, {}, ["read_file"]],
    ["an include does not stay", { risk: "low", include: ["delete_file"] }, {}, READS],
    ["a raised risk does not stay", { risk: "high" }, {}, [...READS, "create_file", "move_file"]],
    ["logged calls stay", { called: ["list_folder"] }, { include: ["move_file"] }, [
      "list_folder",
      "move_file",
    ]],
    ["logs keep the limit", { risk: "low" }, { called: ["read_file", "move_file"] }, ["read_file"]],
    [
      "logs keep what the task forbids",
      { task: "list the folder, never delete anything" },
      { called: ["read_file", "delete_file"] },
      ["read_file"],
    ],
  ]
) {
  Deno.test(`packing again: ${title}`, () => {
    const previous = createPack(FILES, first);
    assert.deepEqual(namesIn(createPack(FILES, { ...second, previous })), expected);
  });
}

Deno.test("packing again keeps the task until another is given, under any name of the server", () => {
  const previous = createPack(FILES, { task: "list a folder", risk: "low" });
  const again = createPack({ ...FILES, server: "fs" }, { include: ["create_file"], previous });
  assert.deepEqual(again.options, { ...previous.options, include: ["create_file"] });
  assert.deepEqual(namesIn(again), [...namesIn(previous), "create_file"]);
  const { options } = createPack(FILES, { preset: "coding", previous });
  assert.deepEqual(options, { preset: "coding", profile: "balanced", risk: "low" });
  assert.deepEqual(createPack(SITES, { previous }), createPack(SITES));
});

Deno.test("packing again drops a logged tool that has become high-risk, as an update does", () => {
  const previous = createPack(FILES, { called: ["create_file", "delete_file"] });
  const today = changing(FILES, "create_file", DESTROYS);
  for (const old of [previous, updatePack(previous, today)]) {
    assert.deepEqual(namesIn(createPack(today, { previous: old })), ["delete_file"]);
  }
  assert.deepEqual(namesIn(createPack(today, { previous, risk: "high" })), namesIn(previous));
});

Deno.test("an exclusion that misses a kept tool only by its prefix is refused", () => {
  const check = (glob) => () =>
    assertExclusionsHold([{ option: "exclude", glob }], [createPack(FILES)]);
  for (const glob of ["filez/move_*", "files.move_file", "files:move_file", "mcp__files__move_*"]) {
    assert.throws(check(glob), /would allow move_file/, glob);
  }
  for (const glob of ["mail/*", "mail/send_*", "remove_file", "filez/delete_file"]) {
    assert.doesNotThrow(check(glob), glob);
  }
});

Deno.test("a saved pack keeps its restrictions under a new task, and its overrides of other tools", () => {
  const effects = { search_files: "destructive", read_file: "read" };
  const saved = createPack(FILES, {
    risk: "low",
    exclude: ["move_*"],
    include: ["create_file"],
    effects,
  });
  const pack = createPack(saved, { task: "read a file and create one" });
  assert.deepEqual(namesIn(pack).filter((name) => !READS.includes(name)), []);
  assert.deepEqual([pack.options.risk, pack.options.exclude], ["low", ["move_*"]]);
  assert.deepEqual(pack.overrides, { effects });
  assert.equal(createPack(saved, { risk: "low" }).options.include, undefined);
  const overruled = createPack(saved, { effects: { list_folder: "mutating" } });
  assert.deepEqual(namesIn(overruled), ["read_file", "create_file"]);
});

for (
  const [options, name, stays] of [
    [{ risk: "low" }, "read_file", false],
    [{ profile: "read-only" }, "read_file", false],
    [{ risk: "low", include: ["create_file"] }, "create_file", false],
    [{ called: ["read_file"] }, "read_file", false],
    [{}, "move_file", false],
    [{ risk: "high" }, "move_file", true],
    [{ risk: "low", effects: { read_file: "read" } }, "read_file", true],
  ]
) {
  Deno.test(`an update ${stays ? "keeps" : "drops"} ${name}, now destructive, under ${JSON.stringify(options)}`, () => {
    const pack = createPack(FILES, options);
    assert.ok(namesIn(pack).includes(name));
    const updated = updatePack(pack, changing(FILES, name, DESTROYS));
    assert.deepEqual(namesIn(updated), namesIn(pack).filter((one) => stays || one !== name));
  });
}

Deno.test("an update keeps a tool that was let in above the limit, while its class stands", () => {
  const pack = createPack(FILES, { risk: "low", include: ["delete_file"] });
  const today = changing(FILES, "delete_file", { description: "Deletes one file." });
  assert.deepEqual(namesIn(updatePack(pack, today)), [...READS, "delete_file"]);
});

Deno.test("an update follows no rename into an exclusion", () => {
  const pack = createPack(FILES, { risk: "low", exclude: ["*_secret"] });
  const today = changing(FILES, "read_file", { name: "read_secret" });
  const renamed = new Map([["read_file", "read_secret"]]);
  assert.deepEqual(namesIn(updatePack(pack, today, { renamed })), READS.slice(1));
});

Deno.test("fields that this release does not know outlive every rewrite", () => {
  const plain = createPack(FILES, {
    risk: "low",
    waivers: [{ rule: "runs-code", tool: "*", reason: "r" }],
  });
  const pack = structuredClone(plain);
  const marked = (
    one,
  ) => [
    one,
    one.options,
    one.overrides,
    one.overrides.waivers[0],
    one.fingerprints,
    one.classes.read_file,
  ];
  for (const part of marked(pack)) part.later = "kept";
  for (
    const rewritten of [
      updatePack(pack, changing(FILES, "read_file", { description: "Reads one file." })),
      createPack(pack, { maxTokens: 900 }),
      createPack(FILES, { previous: pack }),
    ]
  ) assert.deepEqual(marked(rewritten).map(({ later }) => later), Array(6).fill("kept"));
});

Deno.test("SERVER/TOOL names one server's tool, in every option", () => {
  const { servers: [files, sites], selection } = analyzeServers([FILES, SITES], {
    exclude: ["files/move_file", "fils/read_file"],
    include: ["s*/delete_*", "list_foldr"],
    effects: { "sites/move_file": "read" },
    waivers: [{ rule: "high-risk-tool", tool: "sites/*", reason: "needed" }],
  });
  const named = ({ tools }, name) => tools.find((tool) => tool.name === name);
  assert.deepEqual([files, sites].map((one) => named(one, "move_file").selected), [false, true]);
  assert.deepEqual([files, sites].map((one) => named(one, "move_file").effect), [
    "mutating",
    "read",
  ]);
  assert.deepEqual([named(files, "delete_file").selected, named(sites, "delete_site").selected], [
    false,
    true,
  ]);
  assert.equal(sites.findings.find(({ rule }) => rule === "high-risk-tool").waived, "needed");
  assert.deepEqual([files.options.exclude, sites.options.exclude], [["move_file"], undefined]);
  assert.deepEqual(selection.unmatchedGlobs, [
    { option: "include", glob: "list_foldr", nearest: "list_folder" },
    { option: "exclude", glob: "fils/read_file", nearest: "files/read_file" },
  ]);
});

Deno.test("a slash may be part of a server's name or of a tool's", () => {
  const server = {
    server: "@acme/files",
    tools: [{ name: "fs/read" }, { name: "fs/list" }, { name: "get" }],
  };
  assert.deepEqual(namesIn(createPack(server, { exclude: ["fs/read", "@acme/files/fs/list"] })), [
    "get",
  ]);
});

Deno.test("a packed tool has the class that it had beside the rest of its server", () => {
  const pack = createPack(SITES, { called: ["deploy_list_sites", "update_site"] });
  const effects = (tools) => tools.map(({ effect }) => effect).sort();
  assert.deepEqual(effects(Object.values(pack.classes)), ["mutating", "read"]);
  assert.notDeepEqual(effects(analyze(pack.tools).tools), ["mutating", "read"]);
  assert.deepEqual(effects(analyze(pack).tools), ["mutating", "read"]);
  assert.deepEqual(effects(compare([pack, pack]).tools.map(({ sources }) => sources[0])), [
    "mutating",
    "read",
  ]);
  const safety = (input) =>
    generateCards(input).find(({ card }) => card.tool.name === "update_site").card.safety;
  assert.deepEqual(safety(pack), safety(SITES));
});

Deno.test("the library heeds a pack's overrides", () => {
  const pack = createPack(FILES, { risk: "low", effects: { delete_file: "read" } });
  const { effect, selected } = analyze(pack, { risk: "low" }).tools.find(({ name }) =>
    name === "delete_file"
  );
  assert.deepEqual([effect, selected], ["read", true]);
});

Deno.test("an override on a saved pack keeps its tool, and one on its server applies the limit", () => {
  const [saved, effects] = [createPack(FILES), { move_file: "destructive" }];
  assert.deepEqual(namesIn(createPack(saved, { effects })), namesIn(saved));
  const without = [...READS, "create_file"];
  assert.deepEqual(namesIn(createPack(FILES, { effects, previous: saved })), without);
});

Deno.test("a logged call that a low limit held back returns when the limit is raised", () => {
  const first = createPack(FILES, { risk: "low", called: ["read_file", "move_file"] });
  const previous = createPack(FILES, { previous: first });
  assert.deepEqual(namesIn(previous), ["read_file"]);
  assert.deepEqual(namesIn(createPack(FILES, { risk: "medium", previous })), first.options.called);
});
