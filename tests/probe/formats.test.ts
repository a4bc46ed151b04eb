import assert from "node:assert/strict";
import { describeError, ToolfitError } from "../../src/manifest/errors.ts";
import { parseBatch } from "../../src/probe/batch.ts";
import { parseList, parseShard } from "../../src/probe/list.ts";
import { parseSidecar } from "../../src/probe/sidecar.ts";
import { example } from "../support/cli.ts";

function complaint(read: () => unknown): string {
  try {
    read();
  } catch (error) {
    assert.ok(error instanceof ToolfitError);
    return `${error.code} ${describeError(error)} / ${error.remedy}`;
  }
  assert.fail("it was accepted");
}

Deno.test("parseSidecar() reads every field, with a byte-order mark, comments and commas", () => {
  const entry = {
    input: { query: "a" },
    retry: { attempts: 3, delayMs: 10, retryOn: [503, "timeout"] },
    expect: {
      status: "pass",
      not_error_code: [401, 403],
      errorCode: "DENIED",
      contains: ["a"],
      notContains: ["b"],
      requiredFields: ["rows"],
      maxRows: 5,
      jsonSchema: { type: "object" },
    },
  };
  const text = `\uFEFF// CI\r\n{"$schema": "x", "tools": {"find": ${JSON.stringify(entry)},},}`;
  assert.deepEqual(parseSidecar(text), { tools: { find: entry } });
});

Deno.test("parseSidecar() keeps __proto__ as a tool's and an argument's name", () => {
  const text = '{"tools":{"__proto__":{"input":{"__proto__":1}}}}';
  assert.equal(JSON.stringify(parseSidecar(text)), text);
});

const badSidecars: [string, RegExp][] = [
  [
    '{"tools": {"a": {\n "expect": {"notContain": "x"}}}}',
    /s\.json:2:27: .*"notContain".*"notContains"/,
  ],
  ['{"tool": {}}', /1:10: Unknown key "tool".*Did you mean "tools"/],
  ["{}", /"tools" is missing/],
  ["[]", /The file must be of type object, not array/],
  ['{"tools": {"a": null}}', /"a" must be of type object, not null/],
  ['{"tools": {"a": {"input": []}}}', /1:27: "input" must be an object/],
  ['{"tools": {"a": {"expect": {"status": "ok"}}}}', /must be one of: pass, warn, fail/],
  ['{"tools": {"a": {"retry": {"attempts": 0}}}}', /"attempts" must be at least 1/],
  ['{"tools": {"a": {"expect": {"jsonSchema": {"type": "text"}}}}}', /1:52: "type" must be/],
];

for (const [text, expected] of badSidecars) {
  Deno.test(`parseSidecar() refuses ${text.replace("\n", "")}`, () => {
    const said = complaint(() => parseSidecar(text, { file: "s.json" }));
    assert.match(said, expected);
    assert.match(said, /^invalid-sidecar s\.json:\d+:\d+/);
  });
}

Deno.test("parseBatch() fills in the file's timeout and a missing name", () => {
  const servers = [{ target: "a" }, { name: "B", target: "b", timeoutMs: 5, expectedTools: "x" }];
  assert.deepEqual(parseBatch(JSON.stringify({ timeoutMs: 9, servers })), [
    { name: "a", target: "a", timeoutMs: 9 },
    { name: "B", target: "b", timeoutMs: 5, expectedTools: ["x"] },
  ]);
});

const badEntries: [object, RegExp][] = [
  [{ probeTools: "all" }, /"all" can only be typed/],
  [{ allowRun: true }, /Unknown key "allowRun"/],
  [{ serverArg: [] }, /Did you mean "serverArgs"/],
  [{ stderr: { fatal: ["("] } }, /"fatal" must be a regular expression/],
  [{ name: "a" }, /Two servers are named "a"/],
];

for (const [entry, expected] of badEntries) {
  Deno.test(`parseBatch() refuses ${JSON.stringify(entry)}`, () => {
    const servers = [{ name: "a", target: "a" }, { target: "b", ...entry }];
    assert.match(complaint(() => parseBatch(JSON.stringify({ servers }))), expected);
  });
}

Deno.test("parseList() reads targets and quoted arguments, and leaves backslashes", () => {
  const text = `\uFEFF# it's ours\r\n\r\n  pkg "My Files" --x='a b' C:\\dir # why\nhttp://h/#a\n`;
  assert.deepEqual(parseList(text).map(({ target, serverArgs }) => [target, serverArgs]), [
    ["pkg", ["My Files", "--x=a b", "C:\\dir"]],
    ["http://h/#a", []],
  ]);
  assert.match(complaint(() => parseList('a\nb "c', "l.txt")), /l\.txt:2: A quote is never closed/);
  assert.match(complaint(() => parseList("# none")), /names no server/);
});

Deno.test("parseShard() puts each server in exactly one shard", () => {
  const shards = ["1/3", "2/3", "3/3"].map((shard) => [0, 1, 2, 3, 4].filter(parseShard(shard)));
  assert.deepEqual(shards, [[0, 3], [1, 4], [2]]);
  for (const bad of ["0/3", "4/3", "1", "a/b"]) assert.throws(() => parseShard(bad), ToolfitError);
});

Deno.test("every file in examples/probe can be read", () => {
  for (const { name } of Deno.readDirSync(example("probe"))) {
    const text = Deno.readTextFileSync(example(`probe/${name}`));
    const read = name.endsWith(".tools.json")
      ? Object.keys(parseSidecar(text).tools)
      : (name.endsWith(".txt") ? parseList : parseBatch)(text);
    assert.ok(read.length >= 2, name);
  }
});
