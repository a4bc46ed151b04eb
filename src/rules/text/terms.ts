// A small language for what a sentence says. Terms are looked up word by word in one pass, which
// is several times cheaper than a regular expression for each, and can never backtrack.

/** Where a term stands in a sentence, as the indexes of its first word and of the next one. */
export type Span = readonly [start: number, end: number];

/** One sentence, with the listed words that it holds. */
export interface Sentence {
  /** As written, less its disguises. */
  text: string;
  /** In lower case. `^` stands before each clause and `$` at the end. */
  words: readonly string[];
  spans: ReadonlyMap<Term, readonly Span[]>;
}

/** An idea that a sentence may hold: the places where it does. */
export type Term = (sentence: Sentence) => readonly Span[];

/** The rest of a phrase, after the word under which it is filed. */
interface Entry {
  term: Term;
  rest: readonly string[];
}

const NOWHERE: readonly Span[] = [];

const unfiled: [Term, string][] = [];
const entriesByWord = new Map<string, Entry[]>();

/**
 * Phrases, with commas between them. `a/b` is either word, `a?` may be left out, `*` is any word,
 * and `tell+` is also "tells", "telling" and the regular past.
 */
export function words(list: TemplateStringsArray): Term {
  const term: Term = (sentence) => sentence.spans.get(term) ?? NOWHERE;
  unfiled.push([term, list[0]]);
  return term;
}

/** What is told by its shape and not by its words, such as an address. It spans the sentence. */
export function shape(pattern: RegExp): Term {
  return ({ text, words }) => pattern.test(text) ? [[0, words.length]] : NOWHERE;
}

/** Any of the terms. */
export function either(...terms: Term[]): Term {
  return (sentence) => {
    let all = NOWHERE;
    for (const term of terms) {
      const spans = term(sentence);
      if (spans.length > 0) all = all.concat(spans);
    }
    return all;
  };
}

/** One term and then another, with at most `gap` words between them. */
export function followed(first: Term, gap: number, second: Term): Term {
  return (sentence) => {
    const starts = first(sentence);
    if (starts.length === 0) return NOWHERE;
    return second(sentence).flatMap(([from, to]): Span[] => {
      const before = starts.findLast(([, end]) => end <= from && from - end <= gap);
      return before === undefined ? [] : [[before[0], to]];
    });
  };
}

/** A term with each of the others at most `reach` words away, on either side. */
export function around(anchor: Term, reach: number, ...others: Term[]): Term {
  return (sentence) => {
    let spans = anchor(sentence);
    for (let at = 0; at < others.length && spans.length > 0; at++) {
      const near = others[at](sentence);
      spans = spans.filter(([start, end]) =>
        near.some(([from, to]) => from - end <= reach && start - to <= reach)
      );
    }
    return spans;
  };
}

/** A term, except where `blocker` comes at most `gap` words before it in the same clause. */
export function notAfter(blocker: Term, gap: number, term: Term): Term {
  return (sentence) => {
    const spans = term(sentence);
    if (spans.length === 0) return NOWHERE;
    const blockers = blocker(sentence);
    return spans.filter(([start]) =>
      !blockers.some(([, end]) =>
        end <= start && start - end <= gap && !sentence.words.slice(end, start).includes("^")
      )
    );
  };
}

/** Splits a sentence into words and finds every listed phrase in it. */
export function toSentence(text: string): Sentence {
  if (unfiled.length > 0) fileLists();
  const marked = `^ ${text.toLowerCase().replace(/[,;:(>]| - /g, "^")}`;
  const words = [...marked.match(/[a-z0-9]+(?:'[a-z]+)?|\^/g)!, "$"];
  const spans = new Map<Term, Span[]>();
  for (let start = 0; start < words.length; start++) {
    const entries = entriesByWord.get(words[start]);
    if (entries === undefined) continue;
    for (const { term, rest } of entries) {
      const end = matchRest(rest, words, start + 1);
      if (end === undefined) continue;
      const found = spans.get(term);
      if (found === undefined) spans.set(term, [[start, end]]);
      else found.push([start, end]);
    }
  }
  return { text, words, spans };
}

function fileLists(): void {
  for (const [term, list] of unfiled.splice(0)) {
    for (const phrase of list.trim().split(/,\s*/)) {
      const [first, ...rest] = phrase.split(/\s+/);
      for (const word of formsOf(first)) {
        const entries = entriesByWord.get(word);
        if (entries === undefined) entriesByWord.set(word, [{ term, rest }]);
        else entries.push({ term, rest });
      }
    }
  }
}

const formsBySlot = new Map<string, readonly string[]>();

function matchRest(rest: readonly string[], words: string[], from: number): number | undefined {
  let at = from;
  for (const slot of rest) {
    let forms = formsBySlot.get(slot);
    if (forms === undefined) formsBySlot.set(slot, forms = formsOf(slot.replace("?", "")));
    if (slot === "*" ? /\w/.test(words[at] ?? "") : forms.includes(words[at])) at++;
    else if (!slot.endsWith("?")) return undefined;
  }
  return at;
}

/** The words that a slot stands for. A few are no English, which does no harm. */
function formsOf(slot: string): string[] {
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
