import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Editor } from "../../src/clients/edit/editor.ts";

const options = { seed: 1, numRuns: 400 };

/** The text of a list or an object of numbers, laid out in one of the ways that people do. */
const layouts = fc.record({
  count: fc.integer({ min: 0, max: 4 }),
  isList: fc.boolean(),
  eol: fc.constantFrom("", "\n", "\r\n"),
  indent: fc.constantFrom("  ", "\t", "    "),
  trailingComma: fc.boolean(),
  comments: fc.array(fc.constantFrom("", "", " // a, ]", " /* b,\n */"), {
    minLength: 5,
    maxLength: 5,
  }),
}).map(({ count, isList, eol, indent, trailingComma, comments }) => {
  const comment = (at: number): string =>
    eol === "" ? comments[at].replace(/\/\/.*/, "/* c */") : comments[at];
  const members = Array.from(
    { length: count },
    (_, at) =>
      `${eol ? eol + indent + indent : " "}${isList ? "" : `"k${at}": `}${at}` +
      `${at < count - 1 || trailingComma ? "," : ""}${comment(at)}`,
  );
  const inner = comment(4) + members.join("");
  const body = `${isList ? "[" : "{"}${inner}${inner && eol && eol + indent}${isList ? "]" : "}"}`;
  return { count, isList, text: `{${eol}${eol && indent}"x": ${body}${eol}}${eol}` };
});

Deno.test("what is added is read back, and removing it gives back the same bytes", async () => {
  await fc.assert(
    fc.property(layouts, fc.boolean(), ({ count, isList, text }, first) => {
      const editor = new Editor(text, "a.json");
      const before = Object.values(editor.document.x!);
      if (isList) editor.addItems(["x"], ["8", "9"], first ? "first" : "last");
      else editor.set(["x"], [["a", "8"], ["b", "9"]]);
      const atStart = isList && first;
      assert.deepEqual(
        Object.values(editor.document.x!),
        atStart ? [8, 9, ...before] : [...before, 8, 9],
      );
      editor.remove(["x"], !isList ? ["a", "b"] : atStart ? [0, 1] : [count, count + 1]);
      assert.equal(editor.text, text);
    }),
    options,
  );
});

Deno.test("removing any members keeps the others and every comment", async () => {
  await fc.assert(
    fc.property(layouts, fc.subarray([0, 1, 2, 3]), ({ count, isList, text }, gone) => {
      const editor = new Editor(text, "a.json");
      editor.remove(["x"], gone.map((at) => isList ? at : `k${at}`));
      const kept = [...Array(count).keys()].filter((at) => !gone.includes(at));
      assert.deepEqual(Object.values(editor.document.x!), kept);
      const comments = (source: string): unknown => source.match(/\/\/ a, \]|\/\*[^*]*\*\//g);
      assert.deepEqual(comments(editor.text), comments(text));
    }),
    options,
  );
});

Deno.test("a TOML table takes a key in each way that it can be written", () => {
  const cases = [
    [
      '[a."s.1"] # é😀\r\n  k = 1 # one\r\n\r\n[a."s.1".env]\r\nv = 2\r\n',
      "  k = 1 # one\r\n  n = 5\r\n",
    ],
    ['[a]\n"s.1".k = 1\nt.k = 2', '"s.1".k = 1\n"s.1".n = 5\n'],
    ["a = { 's.1' = { k = 1 } }\n", "{ k = 1, n = 5 }"],
    ['[a."s.1".env]\nv = 2\n[a."s.1"]\nk = """\n[x]\n"""', '"""\nn = 5'],
  ];
  for (const [text, expected] of cases) {
    const editor = new Editor(text, "a.toml");
    editor.set(["a", "s.1"], [["n", "5"]]);
    assert.ok(editor.text.includes(expected), editor.text);
    assert.equal(Object(editor.document.a)["s.1"].n, 5);
    editor.remove(["a", "s.1"], ["n"]);
    assert.equal(editor.text, text);
  }
});

Deno.test("of two equal JSON keys, the one that counts is edited", () => {
  const editor = new Editor('{"x": {}, "x": {"k": 1}}', "a.json");
  editor.set(["x"], [["k", "2"]]);
  assert.equal(editor.text, '{"x": {}, "x": {"k": 2}}');
});
