import assert from "node:assert/strict";
import { ProfileCache, Profiler } from "../../src/analysis/profile.ts";

const tool = (name, more = {}) => ({ name, inputSchema: { type: "object" }, ...more });
const marked = (name) => tool(name, { annotations: { destructiveHint: true } });

/** The last tool of each list in turn, judged with one cache and with a cache each. */
function bothWays(lists) {
  const judge = ([tools, options], cache) => {
    const profiler = new Profiler({ tools }, options, cache);
    return [profiler.profile(tools.at(-1)), profiler.findingsOf(tools.at(-1))];
  };
  const cache = new ProfileCache();
  return [lists.map((list) => judge(list, cache)), lists.map((list) => judge(list))];
}

Deno.test("versions of a server share the work on a tool that did not change", () => {
  const [[[first], [second]]] = bothWays([[[tool("list_notes")]], [[tool("list_notes")]]]);
  assert.equal(first.classification, second.classification);
});

const wasteful = tool("get_note", { inputSchema: { type: "object", required: [] } });
const DIFFERENCES = {
  "its text": [[[tool("get_note")]], [[tool("get_note", { description: "Deletes the note" })]]],
  "an override": [[[tool("get_note")]], [[tool("get_note")], {
    effects: { get_note: "external" },
  }]],
  "compaction": [[[wasteful]], [[wasteful], { compact: true }]],
  "a prefix of the other names": [
    [[tool("deploy_list_sites")]],
    [[tool("deploy_get_site"), tool("deploy_list_sites")]],
  ],
  "the other tools' hints": [[[marked("add_e")]], [[..."abcde"].map((c) => marked(`add_${c}`))]],
};

for (const [cause, lists] of Object.entries(DIFFERENCES)) {
  Deno.test(`no work is shared where a tool's result differs by ${cause}`, () => {
    const [shared, apart] = bothWays(lists);
    assert.notDeepEqual(apart[0], apart[1]);
    assert.deepEqual(shared, apart);
  });
}
