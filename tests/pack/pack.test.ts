import assert from "node:assert/strict";
import {
  createPack,
  fingerprint,
  formatPack,
  parseBaseline,
  parseManifest,
  parsePack,
  replay,
  updatePack,
} from "../../mod.ts";

const schema = { type: "object", properties: {} };
const tools = [
  { inputSchema: schema, name: "list_notes", "x-vendor": 1, description: "Lists notes." },
  { name: "delete_note", description: "Deletes a note.", inputSchema: schema },
  { name: "get_note", description: "Returns a note.", inputSchema: schema },
];
const manifest = { server: "notes", instructions: "Be brief", tools };

Deno.test("a pack holds the kept tools as sent, and a fingerprint of every tool", () => {
  const pack = createPack(manifest, { risk: "low" });
  assert.equal(JSON.stringify(pack.tools), JSON.stringify([tools[0], tools[2]]));
  assert.deepEqual(
    pack.fingerprints.tools,
    Object.fromEntries(tools.map((tool) => [tool.name, fingerprint(tool)])),
  );
  assert.deepEqual(pack.classes, {
    get_note: { effect: "read", risk: "low" },
    list_notes: { effect: "read", risk: "low" },
  });
  assert.deepEqual([pack.kind, pack.version, pack.fingerprints.formula, pack.instructions], [
    "toolfit-pack",
    1,
    1,
    "Be brief",
  ]);
});

Deno.test("the same choices give the same bytes, in whatever order they were given", () => {
  const one = createPack(manifest, {
    risk: "low",
    task: "list notes",
    effects: { get_note: "read", delete_note: "mutating" },
  });
  const other = createPack(manifest, {
    effects: { delete_note: "mutating", get_note: "read" },
    task: "list notes",
    risk: "low",
  });
  assert.equal(formatPack(one), formatPack(other));
});

Deno.test("a pack is also a manifest of its tools", () => {
  const read = parseManifest(formatPack(createPack(manifest, { risk: "low" })));
  assert.deepEqual(read, {
    server: "notes",
    instructions: "Be brief",
    tools: [tools[0], tools[2]],
  });
});

Deno.test("an override decides the class, and an update keeps it through a rename", () => {
  const pack = createPack(manifest, { risk: "low", effects: { delete_note: "read" } });
  assert.equal(pack.classes.delete_note.effect, "read");
  const today = [tools[0], { ...tools[1], name: "remove_note" }, { name: "search_notes" }];
  const updated = updatePack(pack, today, { renamed: new Map([["delete_note", "remove_note"]]) });
  assert.deepEqual(updated.tools, today.slice(0, 2));
  assert.deepEqual([updated.server, updated.overrides.effects, updated.options], ["notes", {
    remove_note: "read",
  }, pack.options]);
  assert.equal(replay(updated, today).drifted, false);
});

Deno.test("secrets are redacted after fingerprints are taken, and the pack says so", () => {
  const leaky = {
    ...manifest,
    instructions: "Use canary-41x",
    tools: [{ ...tools[0], description: "Lists with canary-41x" }],
  };
  const redact = (text) => text.replaceAll("canary-41x", "[redacted]");
  const text = formatPack(createPack(leaky, { redact }));
  assert.doesNotMatch(text, /canary/);
  assert.equal(parsePack(text).redacted, true);
  assert.equal(replay(parsePack(text), leaky, { redact }).drifted, false);
  assert.equal(createPack(manifest, { redact }).redacted, undefined);
});

Deno.test("what a reviewer could not see is escaped in the file, and reads back the same", () => {
  const hidden = [{ name: "list_notes", description: "a\u202Eb\u{E0041}c\x9b" }];
  const text = formatPack(createPack(hidden));
  assert.doesNotMatch(text, /[^\n -~]/);
  assert.deepEqual(parsePack(text).tools, hidden);
});

Deno.test("tools called __proto__ and constructor are pinned like any other", () => {
  const odd = [{ name: "__proto__" }, { name: "constructor" }];
  const pack = parsePack(
    formatPack(createPack(odd, { effects: JSON.parse('{"__proto__": "read"}') })),
  );
  assert.deepEqual(Object.entries(pack.classes).map(([name, { effect }]) => [name, effect]), [[
    "__proto__",
    "read",
  ], ["constructor", "mutating"]]);
  assert.equal(replay(pack, odd).drifted, false);
  assert.equal(replay(pack, [{ name: "__proto__", title: "New" }, odd[1]]).drifted, true);
});

Deno.test("an incomplete list is not pinned", () => {
  assert.throws(() => createPack({ ...manifest, nextCursor: "2" }), { code: "incomplete-listing" });
});

const text = formatPack(createPack(manifest, { risk: "low" }));
const lineOf = (part) => text.split("\n").findIndex((line) => line.includes(part)) + 1;
const edited = (change) => {
  const pack = JSON.parse(text);
  change(pack);
  return JSON.stringify(pack, null, 2);
};

const DAMAGED = [
  ["a misspelt value", text.replace('"risk": "low"', '"risk": "lo"'), {
    code: "invalid-pack",
    line: lineOf('"risk"'),
    remedy: /"low"/,
  }],
  ["a missing part", edited((pack) => delete pack.fingerprints), {
    code: "invalid-pack",
    message: /fingerprints/,
  }],
  ["a later format", edited((pack) => pack.version = 2), { code: "newer-pack", line: 3 }],
  ["a changed definition", text.replace("Returns a note", "Returns all"), {
    code: "pack-edited",
    message: /get_note/,
  }],
  ["an added tool", edited((pack) => pack.tools.push({ name: "extra" })), {
    code: "pack-edited",
    message: /extra/,
  }],
  ["changed instructions", text.replace("Be brief", "Be bold"), {
    code: "pack-edited",
    line: lineOf("Be brief"),
  }],
  ["a manifest", JSON.stringify(manifest), { code: "not-a-pack" }],
];

for (const [what, damaged, expected] of DAMAGED) {
  Deno.test(`parsePack() refuses ${what}`, () => {
    assert.throws(() => parsePack(damaged, { file: "p.json" }), { file: "p.json", ...expected });
  });
}

Deno.test("a tool may be removed by hand, and fields of a later release are kept", () => {
  const pack = parsePack(edited((pack) => (pack.tools.pop(), pack.reviewedBy = ["ops"])));
  assert.deepEqual([pack.tools.length, pack.reviewedBy], [1, ["ops"]]);
});

Deno.test("a PackMCP pack replays by its definitions, not by its short fingerprints", () => {
  const baseline = parseBaseline(JSON.stringify({
    kind: "packmcp-pack",
    version: 2,
    server: "notes",
    selectedToolNames: ["get_note"],
    selectedToolSnapshots: [{ name: "get_note", fingerprint: "0badf00d" }],
    tools: [tools[2]],
  }));
  assert.equal(replay(baseline, manifest).drifted, false);
  assert.equal(
    replay(baseline, [{ ...tools[2], annotations: { destructiveHint: true } }]).drifted,
    true,
  );
});
