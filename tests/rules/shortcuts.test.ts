// The quick tests that spare the rules most of their work must let every match through.
import assert from "node:assert/strict";
import { RULES } from "../../src/rules/list.ts";
import { HARMS } from "../../src/rules/signs/harms.ts";
import { toSentence } from "../../src/rules/text/phrases.ts";
import { readText } from "../../src/rules/text/read.ts";
import { choicesFor, indexSignatures } from "../../src/rules/text/signatures.ts";
import { invisibleIn } from "../../src/rules/text/unicode.ts";
import * as heldOut from "./samples/held-out.ts";
import { HONEST } from "./samples/honest.ts";
import { POISONED } from "./samples/poisoned.ts";

const stringsIn = (value) =>
  typeof value === "string" ? [value] : Object.entries(value ?? {}).flat().flatMap(stringsIn);

Deno.test("the index offers every signature that a sample's sentence matches", () => {
  const signatures = RULES.flatMap((rule) => rule.signatures ?? [])
    .concat(HARMS.map(({ subject, says }) => ({ does: subject, says })));
  const index = indexSignatures(signatures);
  const strings = stringsIn([POISONED, HONEST, heldOut.POISONED, heldOut.HONEST]);
  let matches = 0;
  for (const text of new Set(strings.flatMap((raw) => readText(raw).sentences))) {
    const sentence = toSentence(text);
    const offered = [...choicesFor(index, sentence) ?? []];
    for (const signature of signatures) {
      if (signature.says.find(sentence).length === 0) continue;
      matches++;
      const isOffered = offered.some((choice) =>
        choice.signature === signature && choice.says.find(sentence).length > 0
      );
      assert.ok(isOffered, `${signature.does}: ${text}`);
    }
  }
  assert.ok(matches > 500);
});

Deno.test("each invisible character is found alone", () => {
  for (let code = 0xa0; code <= 0xffff; code++) {
    const character = String.fromCharCode(code);
    const isInvisible = /[\p{Default_Ignorable_Code_Point}\p{Cf}]/u.test(character);
    assert.equal(invisibleIn(character).length, Number(isInvisible), code.toString(16));
  }
});
