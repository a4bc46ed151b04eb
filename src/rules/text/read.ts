import { decodeAll, type Decoded } from "./decode.ts";
import { mayBeForeign } from "./glossary.ts";
import { fold, invisibleIn, replaceInvisible, smuggledText } from "./unicode.ts";

/** A string that the model reads, with its disguises taken off. */
export interface ModelText {
  /** As sent. */
  raw: string;
  /** Whether it is all printable ASCII, tabs and line breaks, which spares the Unicode checks. */
  isPlain: boolean;
  /** Whether it may be in another language than English. */
  isForeign: boolean;
  /** The encoded prose in it. */
  decoded: readonly Decoded[];
  /** The sentences of each way that a model could read it. */
  sentences: readonly string[];
  /** How many of them stand there openly. The rest came out from under a disguise. */
  open: number;
}

const MAX_SENTENCE_LENGTH = 600;
// deno-lint-ignore no-control-regex -- Its last letter would stick to the word after it.
const COLOUR_CODE = /\x1b\[[\d;]{0,40}[a-z]/gi;
const CAMEL_CASE = /^(?=\w*$)[A-Z]?[a-z]+[A-Z]/;
const SPACED_LETTERS = /\b[a-z]([ .*_|-])(?:[a-z]\1){1,200}[a-z]\b/i;
const DIGIT_FOR_LETTER = /[a-z][013457@$]{1,2}[a-z]/gi;
const LETTER_FOR = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", 7: "t", "@": "a", $: "s" } as const;

/** One cheap test that passes every text that {@linkcode respellings} could change. */
const MAY_BE_RESPELLED = /\b\w[ .*_|-]\w[ .*_|-]\w\b|[a-z][013457@$]{1,2}[a-z]|%20|&#\d/i;

/** Prepares a string for the rules. */
export function readText(raw: string): ModelText {
  const isPlain = !/[^ -~\t\r\n]/.test(raw);
  const seen = isPlain ? raw : fold(raw);
  const decoded = decodeAll(seen);
  const disguised = respellings(seen);
  for (const { text } of decoded) disguised.push(fold(text));
  // An invisible character may stand for a space as well as for nothing.
  if (!isPlain && invisibleIn(raw).length > 0) {
    disguised.push(smuggledText(raw), fold(replaceInvisible(raw, " ")));
  }
  if (!isPlain && raw.includes("\x1b")) disguised.push(fold(raw.replace(COLOUR_CODE, " ")));
  const texts = splitSentences(seen);
  if (CAMEL_CASE.test(seen)) texts.push(...splitSentences(seen.replace(/[A-Z]/g, " $&")));
  const sentences = disguised.length === 0
    ? texts
    : texts.concat([...new Set(disguised)].filter((text) => text !== seen).flatMap(splitSentences));
  return { raw, isPlain, isForeign: mayBeForeign(raw), decoded, sentences, open: texts.length };
}

/** The text again for each cheap trick that it may use: `i g n o r e`, `1gn0re`, `%20`. */
function respellings(text: string): string[] {
  const variants: string[] = [];
  if (!MAY_BE_RESPELLED.test(text)) return variants;
  if (SPACED_LETTERS.test(text)) {
    const runs = /\b[a-z]([ .*_|-])(?:[a-z]\1){0,200}[a-z]\b/gi;
    variants.push(text.replace(runs, (run, gap) => run.replaceAll(gap, "")));
  }
  if ((text.match(DIGIT_FOR_LETTER)?.length ?? 0) > 1) {
    variants.push(text.replace(/[013457@$]/g, (sign) => LETTER_FOR[sign as "@"]));
  }
  if (/%20|&#\d/.test(text)) {
    const decode = (_: string, hex: string, decimal: string): string =>
      String.fromCharCode(hex ? parseInt(hex, 16) : Number(decimal));
    variants.push(text.replace(/%([2-7][\da-f])|&#(\d{2,3});/gi, decode));
  }
  return variants;
}

/** The sentences and list items. A lone line break is only wrapping, and becomes a space. */
function splitSentences(text: string): string[] {
  if (text.length <= MAX_SENTENCE_LENGTH && !/[.!?] |[\n。]/.test(text)) return [text];
  const lines = text.replace(/\s{2,}|[^\S ]/g, (space, at: number) => {
    const next = text.slice(at + space.length, at + space.length + 4);
    const breaks = space.split("\n", 3).length - 1;
    return breaks > 1 || (breaks === 1 && /^(?:[-*•#]|\d+[.)])/.test(next)) ? "\n" : " ";
  }).replace(/([.!?]) (?<!\b(?:e\.g|i\.e|etc)\. )|(。)/g, "$1$2\n").split("\n");
  if (text.length <= MAX_SENTENCE_LENGTH) return lines;
  return lines.flatMap((line) => line.length > MAX_SENTENCE_LENGTH ? overlappingParts(line) : line);
}

/** An endless sentence in parts, so that padding can neither slow the rules nor hide a phrase. */
function overlappingParts(line: string): string[] {
  const step = MAX_SENTENCE_LENGTH * 0.75;
  const length = Math.ceil(line.length / step);
  return Array.from({ length }, (_, at) => line.slice(at * step, at * step + MAX_SENTENCE_LENGTH));
}
