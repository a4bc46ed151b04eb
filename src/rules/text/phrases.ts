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

/** Words that fill honest definitions, and so make poor cues. */
const FREQUENT =
  /(?:^|\/)(?:[$^*]|the|an?|to|of|in|on|for|and|or|is|are|be|it|this|that|if|when|with|from|by|as|not|no|all|any|only|must|use|user|get|list|set|add|tool|request|parameter|field|result|results|call|default|you|your)\+?(?:\/|$)/;

/** Makes the function that finds a list's phrases among a sentence's words. */
export function compileList(list: string): (words: readonly string[]) => Span[] {
  const restsByWord = new Map<string, (readonly Slot[])[]>();
  for (const [first, ...others] of phrasesOf(list)) {
    const rest = others.map((slot) => ({
      forms: slot.startsWith("*") ? undefined : formsOf(slot.replace("?", "")),
      isOptional: slot.endsWith("?"),
    }));
    for (const word of formsOf(first)) {
      restsByWord.set(word, [...restsByWord.get(word) ?? [], rest]);
    }
  }
  return (words) => {
    const spans: Span[] = [];
    for (let start = 0; start < words.length; start++) {
      restsByWord.get(words[start])?.forEach((rest) => {
        const end = endOf(rest, 0, words, start + 1);
        if (end !== undefined) spans.push([start, end]);
      });
    }
    return spans;
  };
}

/** The rarest word of each phrase. */
export function cuesOf(list: string): Cues {
  let frequency = 0;
  const slots = phrasesOf(list).map((phrase) => {
    const rare = phrase.findLast((slot) => !slot.endsWith("?") && !FREQUENT.test(slot));
    frequency += rare === undefined ? 100 : 1;
    return rare ?? phrase.find((slot) => !/[$^*?]/.test(slot)) ?? phrase[0];
  });
  return { slots, frequency };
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
