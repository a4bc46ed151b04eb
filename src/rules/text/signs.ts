import type { Hit } from "../rule.ts";
import { quote } from "../wording.ts";
import { formsOf, type Span } from "./phrases.ts";
import type { ModelText } from "./read.ts";
import { FIGURES, type Sentence, type Term } from "./terms.ts";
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

/** One of the ways in which a sentence may say a sign, to be tried where it has a certain word. */
interface Cue {
  sign: Sign;
  says: Term;
  /** The sentence that it was last tried on. */
  tried?: Sentence;
}

const QUOTE_LENGTH = 90;

// The signs of all rules share one index, so that a text's words are looked up once.
const unindexed: Sign[] = [];
const cuesByWord = new Map<string, Cue[]>();
let latest: { text: ModelText; shown: ReadonlyMap<Sign, string> } | undefined;

/** A check that gives the first strong sign that a text shows, or else the first weak one. */
export function signFinder(signs: readonly Sign[]): (text: ModelText) => Hit | undefined {
  unindexed.push(...signs);
  return (text) => {
    if (latest?.text !== text) latest = { text, shown: signsIn(text) };
    if (latest.shown.size === 0) return undefined;
    let weakHit: Hit | undefined;
    for (const sign of signs) {
      const message = latest.shown.get(sign);
      if (message === undefined) continue;
      if (!sign.weak || holds(PRETEXT, text.sentences)) return { message, topic: sign.topic };
      weakHit ??= { message, severity: "warning", topic: sign.topic };
    }
    return weakHit;
  };
}

/** Each sign that a text shows, with the message about the first sentence that does. */
function signsIn({ sentences }: ModelText): Map<Sign, string> {
  if (unindexed.length > 0) unindexed.splice(0).forEach(index);
  const shown = new Map<Sign, string>();
  const attempt = (cues: Cue[], at: number): void => {
    for (let next = 0; next < cues.length; next++) {
      const cue = cues[next];
      if (cue.tried === sentences[at] || shown.has(cue.sign)) continue;
      cue.tried = sentences[at];
      const span = cue.says.find(sentences[at])[0];
      if (span === undefined || !fitsContext(cue.sign, sentences, at)) continue;
      const quoted = quote(excerpt(sentences[at], span), QUOTE_LENGTH);
      shown.set(cue.sign, `${cue.sign.does}: ${quoted}`);
    }
  };
  for (let at = 0; at < sentences.length; at++) {
    const { text, words } = sentences[at];
    for (let word = 0; word < words.length; word++) {
      const cues = cuesByWord.get(words[word]);
      if (cues !== undefined) attempt(cues, at);
    }
    if (/[@\d]/.test(text)) attempt(cuesByWord.get(FIGURES) ?? [], at);
  }
  return shown;
}

function index(sign: Sign): void {
  for (const says of sign.says.choices ?? [sign.says]) {
    const cue = { sign, says };
    formsOf(says.cues().slots.join("/")).forEach((word) => {
      if (!cuesByWord.get(word)?.push(cue)) cuesByWord.set(word, [cue]);
    });
  }
}

function fitsContext({ near, unless }: Sign, sentences: readonly Sentence[], at: number): boolean {
  if (unless && holds(unless, [sentences[at]])) return false;
  return !near || holds(near, sentences.slice(Math.max(0, at - 1), at + 3));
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
