// The notation of word lists: phrases with commas between them. `a/b` is either word, `a?` may be
// left out, `*` is any word, and `tell+` is also "tells", "telling" and the regular past.

/** Where a phrase stands in a sentence, as the indexes of its first word and of the next one. */
export type Span = readonly [start: number, end: number];

/** Words of which a sentence must have one to hold an idea, and how often sentences have one. */
export interface Cues {
  slots: readonly string[];
  frequency: number;
}

interface Slot {
  /** Absent where any word will do. */
  forms?: readonly string[];
  isOptional: boolean;
}

/** Words that fill honest definitions, and so make poor cues. They bear only on speed. */
const FREQUENCIES: ReadonlyMap<string, number> = new Map([
  ...weighted(1e4, "^ $ *"),
  ...weighted(200, "the a to of in for and or is this with"),
  ...weighted(
    30,
    `an on are be it that if when from by as not no all any only must use user get list set add tool
    request parameter field result results call default you your file comment number date optional
    text description name id owner value data details information`,
  ),
  ...weighted(
    6,
    `files will do up about before after each than over run delete message response server key token
    secret security requests instead also other change reply job`,
  ),
]);

/** Makes the function that finds a list's phrases among a sentence's words. */
export function compileList(list: string): (words: readonly string[]) => Span[] {
  const restsByWord = new Map<string, (readonly Slot[])[]>();
  for (const phrase of phrasesOf(list)) {
    const rest = phrase.slice(1).map((slot) => ({
      forms: slot.startsWith("*") ? undefined : formsOf(slot.replace("?", "")),
      isOptional: slot.endsWith("?"),
    }));
    for (const word of formsOf(phrase[0])) {
      if (!restsByWord.get(word)?.push(rest)) restsByWord.set(word, [rest]);
    }
  }
  return (words) => {
    const spans: Span[] = [];
    // Plain loops, since a short run ends before the engine has compiled this.
    for (let start = 0; start < words.length; start++) {
      const rests = restsByWord.get(words[start]);
      if (rests === undefined) continue;
      for (let at = 0; at < rests.length; at++) {
        const end = endOf(rests[at], 0, words, start + 1);
        if (end !== undefined) spans.push([start, end]);
      }
    }
    return spans;
  };
}

/** The rarest slot of each phrase. */
export function cuesOf(list: string): Cues {
  let frequency = 0;
  const slots = phrasesOf(list).map((phrase) => {
    let rarest = phrase[0];
    let least = Infinity;
    // The last slots tend to be the nouns, so the search starts there and stops at a rare one.
    for (let at = phrase.length - 1; at >= 0 && least > 1; at--) {
      const own = frequencyOf(phrase[at]);
      if (own >= least) continue;
      rarest = phrase[at];
      least = own;
    }
    frequency += least;
    return rarest;
  });
  return { slots, frequency };
}

function frequencyOf(slot: string): number {
  if (slot.endsWith("?")) return Infinity;
  const choices = slot.split(/\+?\/|\+/);
  let sum = 1;
  for (let at = 0; at < choices.length; at++) sum += FREQUENCIES.get(choices[at]) ?? 0;
  return sum;
}

function weighted(frequency: number, list: string): [string, number][] {
  return list.split(/\s+/).map((word) => [word, frequency]);
}

/** The words that a slot stands for. A few are no English, which does no harm. */
export function formsOf(slot: string): string[] {
  const choices = slot.split("/");
  if (!slot.includes("+")) return choices;
  return choices.flatMap((choice) => {
    if (!choice.endsWith("+")) return choice;
    const word = choice.slice(0, -1);
    if (word.endsWith("e")) return [word, `${word}s`, `${word}d`, `${word.slice(0, -1)}ing`];
    if (/[^aeiou]y$/.test(word)) {
      return [word, `${word}ing`, `${word.slice(0, -1)}ies`, `${word.slice(0, -1)}ied`];
    }
    const stem = /^[^aeiou]*[aeiou][bdgmnpt]$|mit$/.test(word) ? word + word.at(-1) : word;
    return [word, word + (/(?:[sx]|[cs]h)$/.test(word) ? "es" : "s"), `${stem}ed`, `${stem}ing`];
  });
}

function phrasesOf(list: string): string[][] {
  return list.trim().split(/,\s*/).map((phrase) => phrase.split(/\s+/));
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
