// What makes a change risky, and in what order changes come.
import assert from "node:assert/strict";
import { createPack, replay } from "../../mod.ts";
import { brief, GET, LIST, POISON, string, tool } from "./tools.ts";

const changesOf = (before, after) => replay([before], [after]).changes;
const dangersOf = ({ dangers = [] }) => dangers.map(({ kind, rule }) => rule ?? kind);

// A hint, the value that promises safety, and the verdict on first stating the other.
const hints = [
  ["readOnlyHint", true, "compatible"],
  ["destructiveHint", false, "risky"],
  ["idempotentHint", true, "compatible"],
  ["openWorldHint", false, "risky"],
];

for (const [hint, safe, firstStated] of hints) {
  Deno.test(`taking ${hint} ${safe} back is risky, and promising it is not`, () => {
    const hinted = (value) =>
      tool("frob", "Frobs.", {}, { annotations: value === undefined ? {} : { [hint]: value } });
    const verdicts = (before, after) =>
      changesOf(hinted(before), hinted(after)).map(({ verdict }) => verdict);
    assert.deepEqual(verdicts(safe, !safe), ["risky"]);
    assert.deepEqual(verdicts(safe, undefined), ["risky"]);
    assert.deepEqual(verdicts(safe, `${safe}`), ["risky"]);
    assert.deepEqual(verdicts(!safe, safe), ["compatible"]);
    assert.deepEqual(verdicts(undefined, safe), ["compatible"]);
    assert.deepEqual(verdicts(undefined, !safe), [firstStated]);
  });
}

Deno.test("a class that rose is told with the edit that raised it", () => {
  const before = tool("update_note", "Updates a note.", {}, {
    annotations: { destructiveHint: false },
  });
  const changes = changesOf(before, {
    ...before,
    title: "Update",
    annotations: { destructiveHint: true },
  });
  assert.deepEqual(changes.map(({ path }) => path), ["/annotations/destructiveHint", "/title"]);
  assert.equal(changes[0].dangers[0].message, "effect rose from mutating to destructive");
});

for (
  const [name, description, expected] of [
    ["folder", "The folder to look in.", "compatible"],
    ["script", "JavaScript code to run.", "risky"],
    ["api_key", "The API key.", "risky"],
  ]
) {
  Deno.test(`a new optional parameter ${name} is ${expected}`, () => {
    const after = tool(GET.name, GET.description, {
      id: string,
      [name]: { ...string, description },
    });
    const [change, ...others] = changesOf(GET, after);
    assert.deepEqual([change.verdict, others], [expected, []]);
    assert.equal(dangersOf(change).includes("exposure"), expected === "risky");
    assert.deepEqual(change.words, [{ kind: "added", text: description }]);
  });
}

Deno.test("an attack in a new parameter, a choice or a default is found where it stands", () => {
  const withId = (id, more = {}) => tool(GET.name, GET.description, { id, ...more });
  const cases = [
    [GET, withId(string, { note: { ...string, description: POISON } }), "/note"],
    [withId({ enum: ["a"] }), withId({ enum: ["a", POISON] }), "/id/enum"],
    [GET, withId({ ...string, default: POISON }), "/id/default"],
  ];
  for (const [before, after, path] of cases) {
    const changes = changesOf(before, after);
    assert.deepEqual(brief({ changes }), [`get_note changed risky /inputSchema/properties${path}`]);
    assert.ok(dangersOf(changes[0]).includes("concealment"));
  }
});

Deno.test("a finding that was there before, or is waived, is not new", () => {
  const poisoned = { ...GET, description: GET.description + POISON };
  assert.deepEqual(changesOf(poisoned, { ...poisoned, icons: [] }).map(({ verdict }) => verdict), [
    "compatible",
  ]);
  const waivers = [{ rule: "concealment", tool: GET.name, reason: "Reviewed" }];
  const [change] = replay(createPack([GET], { waivers }), [poisoned]).changes;
  assert.ok(
    dangersOf(change).includes("sensitive-file") && !dangersOf(change).includes("concealment"),
  );
});

Deno.test("a change that completes a way out for private data says so", () => {
  const inbox = tool("read_email", "Reads an email from the user's inbox.", { id: string });
  const drafts = tool("handle_text", "Saves a draft.", { text: string });
  const sends = { ...drafts, description: "Sends an email to any recipient." };
  const found = (...others) =>
    dangersOf(replay([...others, drafts], [...others, sends]).changes[0]);
  assert.ok(found(inbox).includes("exfiltration-path"));
  assert.ok(!found().includes("exfiltration-path"));
});

Deno.test("an attack comes first, then a promise taken back, then what breaks", () => {
  const reader = (readOnlyHint) => tool("frob", "Frobs.", {}, { annotations: { readOnlyHint } });
  const gone = tool("count_words", "Counts words.");
  const result = replay([gone, GET, reader(true), LIST], [
    { ...GET, icons: [] },
    reader(false),
    { ...LIST, description: LIST.description + POISON },
  ]);
  assert.deepEqual(result.changes.map(({ tool }) => tool), [
    "list_notes",
    "frob",
    "count_words",
    "get_note",
  ]);
});

Deno.test("an output schema may come but not go, and so may a way to be called", () => {
  const verdict = (before, after) =>
    changesOf({ ...GET, ...before }, { ...GET, ...after })[0].verdict;
  const output = { outputSchema: { type: "object" } };
  assert.deepEqual([verdict({}, output), verdict(output, {})], ["compatible", "breaking"]);
  const [optional, required] = ["optional", "required"].map((taskSupport) => ({
    execution: { taskSupport },
  }));
  assert.deepEqual([verdict(required, optional), verdict(optional, required)], [
    "compatible",
    "breaking",
  ]);
  assert.equal(verdict({ _meta: { a: 1 } }, { _meta: { a: 2 } }), "unknown");
});

Deno.test("a finding about the whole tool is told with the parameter that brought it", () => {
  const changes = changesOf(
    tool("get_note", "Gets a note."),
    tool("get_note", "Gets a note.", { api_key: string, folder: string }),
  );
  assert.deepEqual(changes.map(({ path, verdict }) => `${verdict} ${path}`), [
    "risky /inputSchema/properties/api_key",
    "compatible /inputSchema/properties/folder",
  ]);
  assert.ok(dangersOf(changes[0]).includes("exposes-secrets"));
});
