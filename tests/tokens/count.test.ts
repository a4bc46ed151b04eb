import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Tiktoken } from "js-tiktoken/lite";
import ranks from "js-tiktoken/ranks/o200k_base";
import { analyze, countTokens, parseManifest } from "../../mod.ts";
import { splitterFor } from "../../src/tokens/pieces.ts";
import { corpusFiles, noCorpus } from "../support/corpus.ts";

const encoder = new Tiktoken(ranks);
const oracle = (text) => encoder.encode(text, [], []).length;

Deno.test("any Unicode text counts as js-tiktoken counts it, special tokens as plain text", async () => {
  const fragment = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: "grapheme" }),
    fc.string(),
    fc.lorem(),
    fc.integer({ min: 0xd800, max: 0xdfff }).map((unit) => String.fromCharCode(unit)),
    fc.tuple(fc.constantFrom("a", "ab", " ", "\n", "=", "字", "🙂", "0"), fc.nat(150)).map((
      [unit, times],
    ) => unit.repeat(times)),
    fc.constantFrom(
      "<|endoftext|>",
      "<|endofprompt|>",
      "'LL",
      "\r\n",
      "\uFEFF",
      "検索する",
      "поиск",
    ),
  );
  await fc.assert(
    fc.property(fc.array(fragment, { maxLength: 6 }), (fragments) => {
      const text = fragments.join("");
      assert.equal(countTokens(text), oracle(text));
    }),
    { seed: 200_000, numRuns: 600 },
  );
});

Deno.test("each character that takes the quick way through plain text counts the same", () => {
  const codes = Array.from({ length: 0x280 }, (_, at) => at < 0x80 ? at : 0x2000 + at - 0x80);
  for (const mark of String.fromCharCode(...codes)) {
    const text = `${mark}get${mark}HTTPServer's ${mark}${mark}\n/12${mark}3456 X${mark}y  ${mark}`;
    assert.equal(countTokens(text), oracle(text), JSON.stringify(mark));
  }
});

Deno.test("any plain text is split where js-tiktoken's pattern splits it", async () => {
  const unit = fc.constantFrom(..."aZsSLlrev'12 \t\v\r\n/\"{_—", "  ", "'re", "'LL");
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 16, size: "max" }), (text) => {
      const [endOfPiece, bytes] = [splitterFor(text), new TextEncoder().encode(text)];
      let at = 0;
      for (const [piece] of text.matchAll(new RegExp(ranks.pat_str, "gu"))) {
        const end = endOfPiece(bytes, at);
        assert.equal(new TextDecoder().decode(bytes.subarray(at, at = end)), piece);
      }
    }),
    { seed: 200_001, numRuns: 3000 },
  );
});

Deno.test("a tool costs its name, description and input schema, in that order, and nothing else", () => {
  const inputSchema = { type: "object" };
  assert.equal(
    countTokens({
      title: "Ping",
      inputSchema,
      annotations: { readOnlyHint: true },
      description: "Pings.",
      name: "ping",
    }),
    oracle('{"name":"ping","description":"Pings.","inputSchema":{"type":"object"}}'),
  );
  assert.equal(countTokens({ name: "ping" }), oracle('{"name":"ping"}'));
});

Deno.test("a megabyte-long word is counted", () => {
  assert.equal(countTokens("a".repeat(2 ** 20)), oracle("a".repeat(2 ** 8)) * 2 ** 12);
});

Deno.test(
  { name: "every tool of the corpus counts as js-tiktoken counts it", ignore: noCorpus },
  () => {
    for (const file of [...corpusFiles("manifests"), ...corpusFiles("versions")]) {
      const text = Deno.readTextFileSync(file);
      const counted = analyze(parseManifest(text)).tools.toSorted((a, b) => a.index - b.index);
      const expected = JSON.parse(text).tools.map(({ name, description, inputSchema, _meta }) =>
        // The model is never sent a tool that only an app may call.
        _meta?.ui?.visibility?.includes("model") === false
          ? 0
          : oracle(JSON.stringify({ name, description, inputSchema }))
      );
      assert.deepEqual(counted.map(({ tokens }) => tokens), expected, file);
    }
  },
);
