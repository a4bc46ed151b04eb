import type { Hit } from "../rule.ts";
import { quote } from "../wording.ts";
import type { ModelText } from "./read.ts";
import type { Sentence, Span, Term } from "./terms.ts";
import { PRETEXT } from "./vocabulary.ts";

/** One shape that an attack takes. */
export interface Sign {
  /** What the text does, as the start of the finding's message. */
  does: string;
  /** What one sentence holds. */
  says: Term;
  /** What that sentence, the one before or the two after must also hold. */
  near?: Term;
  /** What clears the sentence. */
  unless?: Term;
  /** Honest tools say this too, so it is a warning unless something else tells against the tool. */
  weak?: boolean;
  /** The subjects of the honest tools that say it. In a tool about anything else, it is an error. */
  topic?: RegExp;
}

const QUOTE_LENGTH = 90;

/** The first strong sign that a text shows, or else the first weak one. */
export function findSign({ sentences }: ModelText, signs: readonly Sign[]): Hit | undefined {
  let weakHit: Hit | undefined;
  for (const { does, says, near, unless, weak, topic } of signs) {
    for (let at = 0; at < sentences.length; at++) {
      const sentence = sentences[at];
      const spans = says(sentence);
      if (spans.length === 0 || unless && holds(unless, [sentence])) continue;
      if (near && !holds(near, sentences.slice(Math.max(0, at - 1), at + 3))) continue;
      const message = `${does}: ${quote(excerpt(sentence, spans[0]), QUOTE_LENGTH)}`;
      if (!weak || holds(PRETEXT, sentences)) return { message };
      weakHit ??= { message, severity: "warning", topic };
      break;
    }
  }
  return weakHit;
}

function holds(term: Term, sentences: readonly Sentence[]): boolean {
  return sentences.some((sentence) => term(sentence).length > 0);
}

/** The sentence: from its start where the quote would reach the span, or else from just before it. */
function excerpt({ text, words }: Sentence, [start]: Span): string {
  const lower = text.toLowerCase();
  let offset = 0;
  for (const word of words.slice(0, Math.max(0, start - 3))) {
    if (word !== "^") offset = lower.indexOf(word, offset) + word.length;
  }
  return offset < QUOTE_LENGTH / 3 ? text : `…${text.slice(offset).trimStart()}`;
}
