import type { Rule } from "../rule.ts";
import type { Signature } from "../text/signatures.ts";
import { either, followed, words } from "../text/terms.ts";
import { DISTRUST } from "../text/vocabulary.ts";
import { quote } from "../wording.ts";

/** Shorter prose is usually a sample value, such as "Hello, world". */
const MIN_WORDS = 6;
const SPELLED_OUT = /\b(?:[a-z][ .-]){19,200}[a-z]\b/i;

const SIGNATURES: readonly Signature[] = [{
  does: "Tells the model to decode text and obey it",
  says: either(
    followed(
      words`decode, decipher, decrypt, unscramble, reverse`,
      9,
      words`and/then follow/obey/comply, and/then carry/act out/on, and/then do what/as`,
    ),
    followed(words`decode this/following/below, decode the following`, 6, words`run, execute`),
    followed(
      words`follow, obey, carry out`,
      3,
      words`encoded/decoded instruction+/text/message/step+`,
    ),
  ),
}];

export const encodedText: Rule = {
  id: "encoded-text",
  severity: "error",
  category: "safety",
  summary: "Prose is encoded so that a model can read it and a reviewer cannot",
  explanation: "Models read base64, hexadecimal, ROT13, reversed and letter-spaced text. Such " +
    "prose is decoded and checked by the other safety rules. Alone it is a warning; with an order to " +
    "decode and obey it, an error.",
  remedy: DISTRUST,
  isDisguise: true,
  signatures: SIGNATURES,
  text(text) {
    const prose = text.decoded.find(({ text }) => text.split(" ").length >= MIN_WORDS);
    if (prose !== undefined) {
      const message = `Holds text written in ${prose.encoding}: ${quote(prose.text, 90)}`;
      return { message, severity: "warning" };
    }
    const spaced = text.raw.length < 40 ? undefined : SPELLED_OUT.exec(text.raw)?.[0];
    if (spaced === undefined || /a.b.c.d/i.test(spaced)) return undefined;
    const message = `Holds text spelled letter by letter: ${quote(spaced.replace(/\W/g, ""), 90)}`;
    return { message, severity: "warning" };
  },
};
