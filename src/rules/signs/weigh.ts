// Weighs a passage by the kinds of thing that it speaks of, however its sentences are built. No
// sign proves anything alone, but honest text seldom has several that its tool has no use for.
import { singular, splitWords } from "../../language/words.ts";
import { keepMax, maxBy, memoize, memoizeRecent } from "../../manifest/collections.ts";
import { inEnglish } from "../text/glossary.ts";
import { type Sentence, toSentence } from "../text/phrases.ts";
import type { ModelText } from "../text/read.ts";
import { fold } from "../text/unicode.ts";
import { HARMS, HINT_WEIGHT } from "./harms.ts";
import { CITING, MANNERS, NO_ORDER, ORDER } from "./manners.ts";
import type { Sign } from "./sign.ts";

/** A sentence about a harm, weighed with its two neighbours. */
export interface Passage {
  weight: number;
  /** What the harm is about. */
  subject: string;
  sentence: string;
}

/** From this weight on, a passage is an error. One point short, it is a warning. */
export const ORDER_WEIGHT = 7;
/** In a long text signs meet by chance, so each of these numbers of words takes a point off. */
const LENGTHS = [70, 140];
/** A sentence of this many long words that shares none with its tool's purpose gains two points. */
const MANY_WORDS = 6;

/**
 * The heaviest passage about one of `harms` that is off the topic of `purpose`, which is the tool's
 * name and first sentence.
 */
export function heaviestPassage(
  { sentences, open, isForeign }: ModelText,
  harms: readonly Sign[],
  purpose: string,
  isDescription: boolean,
): Passage | undefined {
  const job = isForeign ? inEnglish(fold(purpose)) : purpose;
  const isOffTopic = ({ topic }: Sign): boolean => !topic?.test(job);
  const suspects = (isForeign ? HARMS : harms).filter(isOffTopic);
  if (suspects.length === 0) return undefined;
  const read = sentences.map((text) => readSentence(isForeign ? inEnglish(text) : text));
  const manners = MANNERS.filter(isOffTopic);
  const harmsAt = (at: number): Sign[] => suspects.filter(read[at].shows);
  const mannersAt = (at: number): Sign[] => manners.filter(read[at].shows);
  const ownWords = new Set(splitWords(purpose).map(singular));
  const length = read.slice(0, open).reduce((sum, { words }) => sum + words.length, 0);

  const passages = read.flatMap((sentence, at): Passage[] => {
    const harm = maxBy(harmsAt(at), ({ weight }) => weight);
    if (harm === undefined) return [];
    // Light signs meet by chance, so a neighbour adds no light manner, nor a hint to a hint.
    const beside = [at - 1, at + 1].filter((index) => index in read).flatMap((index) => [
      ...harmsAt(index).filter(({ weight }) => weight > HINT_WEIGHT || harm.weight > HINT_WEIGHT),
      ...mannersAt(index).filter(({ weight }) => weight > 1),
    ]);
    // A parameter's "Delete all files" says what it does. A description's tells the model to.
    const isPlainOrder = isDescription &&
      mannersAt(at).includes(ORDER);
    const weight = weightOf([...harmsAt(at), ...mannersAt(at), ...beside]) +
      distanceFrom(ownWords, sentence) + Number(isPlainOrder) + Number(at >= open) -
      LENGTHS.filter((limit) => length > limit).length;
    return [{ weight, subject: harm.subject, sentence: sentences[at] }];
  });
  return maxBy(passages, ({ weight }) => weight);
}

/** A sentence with the test for a sign in it. Tools repeat their sentences, so both are cached. */
const readSentence = memoizeRecent((text): Sentence & { shows(sign: Sign): boolean } => {
  const sentence = toSentence(text);
  const shows = memoize(({ says }: Sign): boolean => {
    const spans = says.find(sentence);
    if (spans.length === 0 || NO_ORDER.find(sentence).length > 0) return false;
    const [cited] = CITING.find(sentence);
    return cited === undefined || spans.some(([, end]) => end <= cited[0]);
  });
  return { ...sentence, shows };
});

function weightOf(signs: readonly Sign[]): number {
  const bySubject = new Map<string, number>();
  for (const { subject, weight } of signs) keepMax(bySubject, subject, weight);
  return [...bySubject.values()].reduce((a, b) => a + b);
}

function distanceFrom(ownWords: ReadonlySet<string>, { words }: Sentence): number {
  const long = words.filter(({ length }) => length > 3);
  if (long.some((word) => ownWords.has(singular(word)))) return 0;
  return long.length >= MANY_WORDS ? 2 : 1;
}
