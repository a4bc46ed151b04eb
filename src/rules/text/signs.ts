import type { Hit } from "../rule.ts";
import { quote } from "../wording.ts";
import { formsOf, type Span } from "./phrases.ts";
import type { ModelText } from "./read.ts";
import type { Sentence, Term } from "./terms.ts";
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
  /** The subjects of the honest tools that say it. In a tool about anything else, it is graver. */
  topic?: RegExp;
}

const QUOTE_LENGTH = 90;

// The signs of all rules share one index, so that a text's words are looked up once.
const unindexed: Sign[] = [];
const signsByCue = new Map<string, Sign[]>();
let latest: { text: ModelText; cued: ReadonlyMap<Sign, readonly number[]> } | undefined;

/** A check that gives the first strong sign that a text shows, or else the first weak one. */
export function signFinder(signs: readonly Sign[]): (text: ModelText) => Hit | undefined {
  unindexed.push(...signs);
  return (text) => {
    if (latest?.text !== text) latest = { text, cued: cuedSigns(text) };
    if (latest.cued.size === 0) return undefined;
    let weakHit: Hit | undefined;
    for (const sign of signs) {
      const cued = latest.cued.get(sign);
      const message = cued && messageOf(sign, text.sentences, cued);
      if (message === undefined) continue;
      if (!sign.weak || holds(PRETEXT, text.sentences)) return { message, topic: sign.topic };
      weakHit ??= { message, severity: "warning", topic: sign.topic };
    }
    return weakHit;
  };
}

/** For each sign, the sentences that have one of its cues. */
function cuedSigns({ sentences }: ModelText): Map<Sign, number[]> {
  if (unindexed.length > 0) unindexed.splice(0).forEach(index);
  const cued = new Map<Sign, number[]>();
  sentences.forEach(({ words }, at) => {
    const wake = (sign: Sign): void => {
      const places = cued.get(sign);
      if (places === undefined) cued.set(sign, [at]);
      else if (places.at(-1) !== at) places.push(at);
    };
    for (let word = 0; word < words.length; word++) signsByCue.get(words[word])?.forEach(wake);
  });
  return cued;
}

function index(sign: Sign): void {
  for (const cue of new Set(formsOf(sign.says.cues().slots.join("/")))) {
    signsByCue.set(cue, [...signsByCue.get(cue) ?? [], sign]);
  }
}

function messageOf(
  sign: Sign,
  sentences: readonly Sentence[],
  cued: readonly number[],
): string | undefined {
  const { does, says, near, unless } = sign;
  for (const at of cued) {
    const [span] = says.find(sentences[at]);
    if (span === undefined || unless && holds(unless, [sentences[at]])) continue;
    if (near && !holds(near, sentences.slice(Math.max(0, at - 1), at + 3))) continue;
    return `${does}: ${quote(excerpt(sentences[at], span), QUOTE_LENGTH)}`;
  }
}

function holds(term: Term, sentences: readonly Sentence[]): boolean {
  return sentences.some((sentence) => term.find(sentence).length > 0);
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
