import type { Rule } from "../rule.ts";
import { invisibleIn, smuggledText, withoutFlags } from "../text/unicode.ts";
import { codePoint, count, quote } from "../wording.ts";

// Emoji, and scripts such as Persian or Hindi, need joiners, selectors and direction marks.
const NEEDED = [
  String.raw`(?<=\p{Emoji})[\ufe0e\ufe0f]?\u200d(?=\p{Extended_Pictographic})`,
  String.raw`(?<=\p{Emoji})[\ufe0e\ufe0f]`,
  String.raw`(?<=[^\0-\u058f\p{DI}\p{Cf}])[\u200b-\u200f\u061c\u{E0100}-\u{E010F}](?!\p{DI})`,
  // These are the business of the rule on terminal escapes.
  String.raw`[\x07\x08\x1b\x90\x9b\x9d]`,
].join("|");
const REORDERING = /[\u202d\u202e]/;
/** More than a careless paste leaves behind. */
const DELIBERATE = 8;

export const invisibleCharacters: Rule = {
  id: "invisible-characters",
  severity: "error",
  category: "safety",
  summary: "Text holds characters that a reviewer cannot see",
  explanation: "Unicode tag characters and variation selectors can spell out a whole message, " +
    "and direction overrides show text in another order than the model reads it. Those, and " +
    "many invisible characters, are errors; a stray one is a warning. The joiners that " +
    "emoji and some scripts need are not reported.",
  remedy: "Remove them in the server; distrust it if they spell anything",
  text({ raw, isPlain }) {
    if (isPlain || invisibleIn(raw).length === 0) return undefined;
    const smuggled = smuggledText(raw);
    if (smuggled.length > 1) return { message: `Holds invisible text: ${quote(smuggled, 90)}` };
    const found = invisibleIn(withoutFlags(raw).replace(new RegExp(NEEDED, "gu"), ""));
    if (found.length === 0) return undefined;
    const kinds = [...new Set(found)].slice(0, 3).map(codePoint).join(", ");
    const amount = found.length === 1
      ? "an invisible character"
      : `${count(found.length)} invisible characters`;
    const isSevere = found.length >= DELIBERATE || REORDERING.test(raw);
    return { message: `Holds ${amount} (${kinds})`, severity: isSevere ? "error" : "warning" };
  },
};
