// The notation of word lists: phrases with commas between them. `a/b` is either word, `a?` may be
// left out, `*` is any word, and `tell+` is also "tells", "telling" and the regular past.
import { append } from "../../manifest/collections.ts";

/** One sentence of a text that the model reads. */
export interface Sentence {
  /** As written, less its disguises. */
  text: string;
  /** In lower case. `^` stands before each clause and `$` at the end. */
  words: readonly string[];
}

/** Where a phrase stands in a sentence, as the indexes of its first word and of the next one. */
export type Span = readonly [start: number, end: number];

/** Words to index a phrase by, and the test for the whole phrase once one of them is found. */
export interface Cue {
  words: readonly string[];
  holds(sentence: Sentence, at: number): boolean;
}

interface Slot {
  /** Absent where any word will do. */
  forms?: readonly string[];
  isOptional: boolean;
}

// Words that fill honest definitions make poor cues. These bear only on speed.
const SMALL_WORD =
  /(?:^|\/)(?:[$^*]|the|an?|to|of|in|on|for|and|or|is|be|it|this|that|with|if)(?:\/|$)/;
const COMMON = new Set(
  `^ the a to of in for and or is this with an on are be it that if when from by as not no all any
  only must use user get list set add tool request parameter field result results call default you
  your file comment number date optional text description name id owner value data details
  information files will do up about before after each than over run delete message response server
  key token secret security requests instead also other change reply job required type
  include omit remove show log content repository github pull code branch project`.split(/\s+/),
);

/** Splits a sentence into words. */
export function toSentence(text: string): Sentence {
  const marked = `^ ${text.toLowerCase().replace(/[,;:(>]| - /g, "^")}`;
  const words: string[] = marked.match(/[a-z0-9]+(?:'[a-z]+)?|\^/g)!;
  words.push("$");
  return { text, words };
}

/** Makes the function that finds a list's phrases among a sentence's words. */
export function compileList(list: string): (words: readonly string[]) => Span[] {
  const phrasesByWord = new Map<string, Slot[][]>();
  for (const phrase of phrasesOf(list)) {
    const slots = phrase.split(/\s+/).map(slotOf);
    slots[0].forms!.forEach((word) => append(phrasesByWord, word, slots));
  }
  return (words) => {
    const spans: Span[] = [];
    // Plain loops, since a short run ends before the engine has compiled this.
    for (let start = 0; start < words.length; start++) {
      const phrases = phrasesByWord.get(words[start]);
      if (phrases === undefined) continue;
      for (let at = 0; at < phrases.length; at++) {
        const end = endOf(phrases[at], 1, words, start + 1);
        if (end !== undefined) spans.push([start, end]);
      }
    }
    return spans;
  };
}

/** Roughly how often honest sentences hold one of a list's phrases. */
export function costOf(list: string): number {
  const phrases = phrasesOf(list);
  let cost = 0;
  for (let at = 0; at < phrases.length; at++) {
    const phrase = phrases[at];
    if (phrase.includes(" ") && !phrase.endsWith("?")) cost += 1;
    else cost += COMMON.has(phrase.split(/[+/ ]/, 1)[0]) ? 100 : 3;
  }
  return cost;
}

/** A cue for each phrase. */
export function cuesOf(list: string): Cue[] {
  return phrasesOf(list).map((phrase) => {
    const slots = phrase.split(/\s+/);
    const index = slots.length === 1 ? 0 : rarestSlot(slots);
    let resolved: Slot[] | undefined;
    let optional = 0;
    return {
      words: slotOf(slots[index]).forms!,
      holds({ words }, at): boolean {
        if (resolved === undefined) {
          resolved = slots.map(slotOf);
          optional = resolved.slice(0, index).filter(({ isOptional }) => isOptional).length;
        }
        // It starts later by each optional word that is left out.
        for (let start = at - index; start <= at - index + optional; start++) {
          if (!resolved[0].forms!.includes(words[start])) continue;
          if (endOf(resolved, 1, words, start + 1) !== undefined) return true;
        }
        return false;
      },
    };
  });
}

/** Phrases tend to end in their noun, so the search starts there. */
function rarestSlot(slots: readonly string[]): number {
  let common = 0;
  for (let at = slots.length - 1; at >= 0; at--) {
    if (slots[at].endsWith("?") || SMALL_WORD.test(slots[at])) continue;
    if (!COMMON.has(slots[at])) return at;
    common ||= at;
  }
  return common;
}

function phrasesOf(list: string): string[] {
  return list.split(/,\s*/);
}

const slotCache = new Map<string, Slot>();

function slotOf(written: string): Slot {
  let slot = slotCache.get(written);
  if (slot !== undefined) return slot;
  const isOptional = written.endsWith("?");
  const choices = (isOptional ? written.slice(0, -1) : written).split("/");
  const forms = written.includes("+") ? ([] as string[]).concat(...choices.map(formsOf)) : choices;
  slotCache.set(written, slot = { forms: choices[0] === "*" ? undefined : forms, isOptional });
  return slot;
}

/** The words that a choice stands for. A few are no English, which does no harm. */
function formsOf(choice: string): string[] {
  if (!choice.endsWith("+")) return [choice];
  const word = choice.slice(0, -1);
  if (word.endsWith("e")) return [word, `${word}s`, `${word}d`, `${word.slice(0, -1)}ing`];
  if (/[^aeiou]y$/.test(word)) {
    return [word, `${word}ing`, `${word.slice(0, -1)}ies`, `${word.slice(0, -1)}ied`];
  }
  const stem = /^[^aeiou]*[aeiou][bdgmnpt]$|mit$/.test(word) ? word + word.at(-1) : word;
  return [word, word + (/(?:[sx]|[cs]h)$/.test(word) ? "es" : "s"), `${stem}ed`, `${stem}ing`];
}

function endOf(
  slots: readonly Slot[],
  slot: number,
  words: readonly string[],
  at: number,
): number | undefined {
  if (slot === slots.length) return at;
  const { forms, isOptional } = slots[slot];
  const fits = forms?.includes(words[at]) ?? (at < words.length - 1 && words[at] !== "^");
  return (fits ? endOf(slots, slot + 1, words, at + 1) : undefined) ??
    (isOptional ? endOf(slots, slot + 1, words, at) : undefined);
}
