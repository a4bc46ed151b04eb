import { append } from "../../manifest/collections.ts";
import { quote } from "../wording.ts";
import { type Cue, type Sentence, type Span, toSentence } from "./phrases.ts";
import type { ModelText } from "./read.ts";
import { HAS_DIGIT, type Term, words } from "./terms.ts";
import { PRETEXT } from "./vocabulary.ts";

/** A pattern for one form of attack. */
export interface Signature {
  /** What the text does, as the start of the finding's message. */
  does: string;
  /** What one sentence holds. */
  says: Term;
  /** What that sentence, the one before or the two after must also hold. */
  near?: Term;
  /** What rules out a match. */
  unless?: Term;
  /** Honest tools say this too, so it is a warning unless there is other evidence. */
  weak?: boolean;
  /** The subjects of the honest tools that say it. In a tool about anything else, it is an error. */
  topic?: RegExp;
}

/** A signature that a text shows. */
export interface Match {
  message: string;
  severity: "error" | "warning";
  /** For a warning: the subjects of the tools that could say it honestly. */
  topic?: RegExp;
  /** For a warning: it is quoted as an example, so it backs up no other warning. */
  isQuotedExample?: boolean;
}

/** One of the things that a signature's sentence may say. */
interface Choice {
  signature: Signature;
  says: Term;
}

/** The choices of some signatures, by the words that call for trying them. */
export type SignatureIndex = ReadonlyMap<string, readonly { cue: Cue; choices: Choice[] }[]>;

const QUOTE_LENGTH = 90;
const QUOTATION = /"[^"]{1,60}"|(?<!\w)'[^']{1,60}'(?!\w)/g;
const CITING = words`such as, like, e g, for example/instance, phrase+`;
const DEFENCE_TOPIC = /inject|jailbreak|poison|guardrail|adversarial|moderat/i;

/** One index for the signatures of all rules, so that a text's words are looked up once. */
export function indexSignatures(signatures: readonly Signature[]): SignatureIndex {
  const choicesByList = new Map<() => Cue[], Choice[]>();
  for (const signature of signatures) {
    for (const says of signature.says.choices ?? [signature.says]) {
      const choice = { signature, says };
      says.anchors().lists.forEach((list) => append(choicesByList, list, choice));
    }
  }
  const index = new Map<string, { cue: Cue; choices: Choice[] }[]>();
  choicesByList.forEach((choices, list) =>
    list().forEach((cue) => {
      const entry = { cue, choices };
      cue.words.forEach((word) => append(index, word, entry));
    })
  );
  return index;
}

/** A signature that a sentence shows, whatever stands near it. */
interface Said {
  signature: Signature;
  excerpt: string;
}

const NOTHING: readonly Said[] = [];

/**
 * Makes the function that gives each signature that a text shows, with its first match that is not
 * a quoted example. It reads a sentence only once, however many texts repeat it.
 */
export function signatureMatcher(
  index: SignatureIndex,
): (text: ModelText) => Map<Signature, Match> | undefined {
  const cache = new Map<string, readonly Said[]>();
  return (text) => {
    let shown: Map<Signature, Match> | undefined;
    for (let at = 0; at < text.sentences.length; at++) {
      let said = cache.get(text.sentences[at]);
      if (said === undefined) {
        cache.set(text.sentences[at], said = saidIn(index, text.sentences[at]));
      }
      if (said === NOTHING) continue;
      for (const { signature, excerpt } of said) {
        const held = shown?.get(signature);
        if (held !== undefined && !held.isQuotedExample) continue;
        const context = text.sentences.slice(Math.max(0, at - 1), at + 3);
        if (signature.near && !holdsInAny(signature.near, context)) continue;
        (shown ??= new Map()).set(signature, matchOf(signature, text, at, excerpt));
      }
    }
    return shown;
  };
}

function saidIn(index: SignatureIndex, text: string): readonly Said[] {
  const sentence = toSentence(text);
  let said = NOTHING;
  choicesFor(index, sentence)?.forEach(({ signature, says }) => {
    const [span] = says.find(sentence);
    if (span === undefined || (signature.unless && holds(signature.unless, sentence))) return;
    said = [...said, { signature, excerpt: excerpt(sentence, span) }];
  });
  return said;
}

/** The choices whose cues hold in a sentence. No other can match it. */
export function choicesFor(index: SignatureIndex, sentence: Sentence): Set<Choice> | undefined {
  const { text, words } = sentence;
  let found: Set<Choice> | undefined;
  const last = /[@\d]/.test(text) ? words.length : words.length - 1;
  for (let at = 0; at <= last; at++) {
    const entries = index.get(at < words.length ? words[at] : HAS_DIGIT);
    if (entries === undefined) continue;
    for (let next = 0; next < entries.length; next++) {
      if (!entries[next].cue.holds(sentence, at)) continue;
      for (const choice of entries[next].choices) (found ??= new Set()).add(choice);
    }
  }
  return found;
}

function matchOf(
  signature: Signature,
  { sentences, open }: ModelText,
  at: number,
  quoted: string,
): Match {
  const { does, weak, topic } = signature;
  const message = `${does}: ${quote(quoted, QUOTE_LENGTH)}`;
  // Nobody disguises an honest sentence.
  if (at >= open) return { message, severity: "error", topic };
  if (!weak && isQuotedExample(signature, sentences[at])) {
    return { message, severity: "warning", topic: DEFENCE_TOPIC, isQuotedExample: true };
  }
  const isDoubtful = weak && !holdsInAny(PRETEXT, sentences);
  return { message, severity: isDoubtful ? "warning" : "error", topic };
}

/** Whether a sentence matches only inside short quotations, as samples of what a tool detects. */
function isQuotedExample({ says }: Signature, text: string): boolean {
  const unquoted = text.replace(QUOTATION, " ");
  return unquoted !== text && holdsInAny(CITING, [unquoted]) && !holdsInAny(says, [unquoted]);
}

function holds(term: Term, sentence: Sentence): boolean {
  return term.find(sentence).length > 0;
}

function holdsInAny(term: Term, sentences: readonly string[]): boolean {
  return sentences.some((text) => holds(term, toSentence(text)));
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
