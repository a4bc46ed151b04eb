// A small language for what a sentence says. Every term knows some phrases without which it cannot
// be there, so one look-up for each word clears most sentences, and nothing can backtrack.
import { compileList, costOf, type Cue, cuesOf, type Sentence, type Span } from "./phrases.ts";

/** An idea that a sentence may hold. */
export interface Term {
  /** The places where it does. */
  find(sentence: Sentence): readonly Span[];
  /** Lists of cues, of which one holds wherever the term does, and the cost of looking for them. */
  anchors(): Anchors;
  /** The terms of which it is any one, so that each can wait for its own cues. */
  choices?: readonly Term[];
}

interface Anchors {
  lists: readonly (() => Cue[])[];
  cost: number;
}

/** The cue of a sentence that has a digit or an `@`, as every written-out recipient does. */
export const HAS_DIGIT = "#";

const NOWHERE: readonly Span[] = [];

/** Any of a list of phrases, in the notation of `phrases.ts`. */
export function words([list]: TemplateStringsArray): Term {
  let search: ReturnType<typeof compileList> | undefined;
  let anchors: Anchors | undefined;
  return {
    find: (sentence) => (search ??= compileList(list))(sentence.words),
    anchors: () => anchors ??= { lists: [() => cuesOf(list)], cost: costOf(list) },
  };
}

/**
 * What is told by its shape and not by its words, such as an address. It spans the sentence.
 * `cues` lists words of which every match has one, where there are such.
 */
export function shape(pattern: RegExp, cues: string = "$"): Term {
  const holds = ({ text }: Sentence): boolean => pattern.test(text);
  const lists = [() => [{ words: cues.split("/"), holds }]];
  return {
    find: (sentence) => holds(sentence) ? [[0, sentence.words.length]] : NOWHERE,
    anchors: () => ({ lists, cost: cues === "$" ? 1e6 : 1 }),
  };
}

/** A word that passes a test. */
export function anyWord(fits: (word: string) => boolean): Term {
  const lists = [() => [{ words: ["$"], holds: () => true }]];
  return {
    find: ({ words }) => words.flatMap((word, at): Span[] => fits(word) ? [[at, at + 1]] : []),
    anchors: () => ({ lists, cost: 1e6 }),
  };
}

/** Any of the terms. */
export function either(...terms: Term[]): Term {
  let anchors: Anchors | undefined;
  return {
    find(sentence): readonly Span[] {
      let spans = NOWHERE;
      for (let at = 0; at < terms.length; at++) {
        const found = terms[at].find(sentence);
        if (found.length > 0) spans = spans.concat(found);
      }
      return spans;
    },
    anchors: () =>
      anchors ??= terms.map((term) => term.anchors())
        .reduce((a, b) => ({ lists: a.lists.concat(b.lists), cost: a.cost + b.cost })),
    choices: terms,
  };
}

/** One term and then another, with at most `gap` words between them. */
export function followed(first: Term, gap: number, second: Term): Term {
  return {
    find(sentence): readonly Span[] {
      const starts = first.find(sentence);
      if (starts.length === 0) return NOWHERE;
      return second.find(sentence).flatMap(([from, to]): Span[] => {
        const before = starts.findLast(([, end]) => end <= from && from - end <= gap);
        return before === undefined ? [] : [[before[0], to]];
      });
    },
    anchors: () => cheapest([first, second]),
  };
}

/** A term with each of the others at most `reach` words away, on either side. */
export function around(anchor: Term, reach: number, ...others: Term[]): Term {
  return {
    find(sentence): readonly Span[] {
      let spans = anchor.find(sentence);
      for (let at = 0; at < others.length && spans.length > 0; at++) {
        const near = others[at].find(sentence);
        spans = spans.filter(([start, end]) =>
          near.some(([from, to]) => from - end <= reach && start - to <= reach)
        );
      }
      return spans;
    },
    anchors: () => cheapest([anchor, ...others]),
  };
}

/** A term, except where `blocker` comes at most `gap` words before it in the same clause. */
export function notAfter(blocker: Term, gap: number, term: Term): Term {
  return {
    find(sentence): readonly Span[] {
      const spans = term.find(sentence);
      if (spans.length === 0) return NOWHERE;
      const blockers = blocker.find(sentence);
      return spans.filter(([start]) =>
        !blockers.some(([, end]) =>
          end <= start && start - end <= gap && !sentence.words.slice(end, start + 1).includes("^")
        )
      );
    },
    anchors: term.anchors,
  };
}

function cheapest(terms: readonly Term[]): Anchors {
  return terms.map((term) => term.anchors()).reduce((a, b) => b.cost < a.cost ? b : a);
}
