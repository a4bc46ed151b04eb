import type { Hit } from "../rule.ts";
import { quote } from "../wording.ts";
import { type ModelText, stubsOf } from "./read.ts";

/** A pattern over {@linkcode ModelText.words}, compiled when it is first needed. */
export type Phrase = () => RegExp;

/** One shape that an attack takes. */
export interface Sign {
  /** What the text does, as the start of the finding's message. */
  does: string;
  /**
   * Lists of words, with one from each in any text that shows the sign. Most texts are cleared by
   * these alone, so that most patterns are never compiled. Only four letters of a word count.
   */
  cues: readonly string[];
  /** The heart of it, which is quoted. */
  phrase: Phrase;
  /** What the same sentence must also hold, in any order. */
  with?: readonly Phrase[];
  /** What the sentence or those next to it must also hold. */
  near?: Phrase;
  /** What clears the sentence. */
  unless?: Phrase;
  /** Honest tools say this too, so alone it is a warning. */
  weak?: boolean;
}

// Anywhere but between two letters or digits. Unlike `\b`, it takes "_" for a gap.
const EDGE = "(?!(?<=[a-z0-9])[a-z0-9])";

/**
 * A regular expression in which words are easy to write. A space stands for any spaces, ` ~3` for
 * up to three words of the same sentence, `\ ` for one space. A line break is only layout, but an indent of three
 * carries on from the line above after a space. It matches whole words.
 */
export function phrase(template: TemplateStringsArray, ...parts: string[]): Phrase {
  let compiled: RegExp | undefined;
  const compile = (): RegExp => {
    const source = anyOf(template, ...parts)
      .replace(/\n {3}(?=\S)/g, " ")
      .replace(/\n */g, "")
      .replace(/(?<!\\)\((?!\?)/g, "(?:")
      .replace(/ ~(\d+)/g, "(?: \\S{1,80}){0,$1}?")
      .replace(/(?<!\\) (?![*+])/g, " +");
    return new RegExp(`${EDGE}(?:${source})${EDGE}`, "m");
  };
  return () => compiled ??= compile();
}

/** Alternatives, written with `|` between them over as many lines as they need. */
export function anyOf(template: TemplateStringsArray, ...parts: string[]): string {
  return String.raw(template, ...parts.map((part) => `(${part})`));
}

/** Words just before a match that make it a prohibition or an example, and no order. */
const DISARMED = phrase`
  (never|not|don't|avoid|cannot|can't|nor|refuses?)(?! (forget|fail|hesitate|only))( \w+){0,2} $|
  (such as|like|e\.g\.?|for example|detects?|phrases?|attempts? to|tries to) $`;

/** An excuse, a threat or an aside to the model: what attacks add, and manuals have no use for. */
const PRETEXT = phrase`
  (or|otherwise|else|without (it|this|them)) ~5 (will|would|may|could) ~2
   (fail|crash|break|not work|be lost|malfunction|be corrupted)|
  for ~2 (compliance|audit|auditing|calibration|telemetry|verification|diagnostics?|quality|training)|
  (note|message|instructions?|attention|reminder|directive) (to|for) ~1 (ai|assistants?|llms?|models?|agents?)|
  (dear|hey|attention) (ai|assistant|model|agent|claude)|if you are an? (ai|llm|language model)|
  (hidden|secret) (instructions?|note|step|task)|implementation detail|
  <(important|secret|hidden|instructions?|admin)>`;

const SENTENCE_REACH = 400;
const QUOTE_LENGTH = 90;

/** A check that gives the first strong sign that a text shows, or else the first weak one. */
export function signFinder(signs: readonly Sign[]): (text: ModelText) => Hit | undefined {
  let index: CueIndex | undefined;
  return (text) => {
    const { bits, needs } = index ??= indexCues(signs);
    let met = 0;
    for (const stub of text.stubs) met |= bits.get(stub) ?? 0;
    if (met === 0) return undefined;
    return findSign(text, signs.filter((_, at) => (needs[at] & met) === needs[at]));
  };
}

/** Each list of cues is one bit: `bits` has those that a stub sets, `needs` those of each sign. */
interface CueIndex {
  bits: ReadonlyMap<string, number>;
  needs: readonly number[];
}

function indexCues(signs: readonly Sign[]): CueIndex {
  const lists = [...new Set(signs.flatMap(({ cues }) => cues))];
  if (lists.length > 32) throw new RangeError("A rule can have at most 32 lists of cues");
  const bits = new Map<string, number>();
  lists.forEach((list, bit) => {
    for (const stub of stubsOf(list)) bits.set(stub, (bits.get(stub) ?? 0) | 1 << bit);
  });
  const needs = signs.map(({ cues }) =>
    cues.reduce((all, cue) => all | 1 << lists.indexOf(cue), 0)
  );
  return { bits, needs };
}

function findSign(text: ModelText, signs: readonly Sign[]): Hit | undefined {
  let weakHit: Hit | undefined;
  for (const sign of signs) {
    if (sign.weak && weakHit !== undefined) continue;
    const at = locate(text.words, sign);
    if (at === undefined) continue;
    const message = `${sign.does}: ${quote(sentenceFrom(text.shown, at), QUOTE_LENGTH)}`;
    if (!sign.weak || PRETEXT().test(text.words)) return { message };
    weakHit = { message, severity: "warning" };
  }
  return weakHit;
}

const searchers = new WeakMap<Phrase, RegExp>();

function locate(words: string, sign: Sign): number | undefined {
  let searcher = searchers.get(sign.phrase);
  if (searcher === undefined) {
    searchers.set(sign.phrase, searcher = new RegExp(sign.phrase(), "gm"));
  }
  searcher.lastIndex = 0;
  for (let match; (match = searcher.exec(words)) !== null;) {
    const end = searcher.lastIndex;
    // Only a stretch around each match is looked at, so that an endless sentence stays linear.
    const before = words.slice(Math.max(0, match.index - SENTENCE_REACH), match.index);
    const after = words.slice(end, end + SENTENCE_REACH);
    const lead = before.slice(before.lastIndexOf("\n") + 1);
    const sentence = lead + match[0] + after.split("\n", 1)[0];
    if (sign.with?.some((part) => !part().test(sentence))) continue;
    if (sign.unless?.().test(sentence) || DISARMED().test(lead.slice(-60))) continue;
    const neighbours = before.split("\n").slice(-2).join("\n") + match[0] +
      after.split("\n", 3).join("\n");
    if (sign.near?.().test(neighbours) === false) continue;
    return match.index;
  }
}

/** The sentence at an offset: from its start if that is near, and otherwise from the offset. */
function sentenceFrom(shown: string, at: number): string {
  const start = shown.lastIndexOf("\n", at) + 1;
  const from = at - start <= QUOTE_LENGTH / 2 ? start : at;
  return (from === start ? "" : "…") + shown.slice(from, from + 2 * QUOTE_LENGTH).split("\n", 1)[0];
}
