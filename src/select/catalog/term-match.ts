import { expansionsAt } from "../../language/lexicon.ts";
import { stemsOf, STOPWORDS } from "../../language/stopwords.ts";
import type { Clause } from "../../language/task.ts";
import { splitWords, stem, wordSet } from "../../language/words.ts";
import { keepMax } from "../../manifest/collections.ts";
import { QUERY_WEIGHT } from "../tuning.ts";
import type { Catalog } from "./catalog.ts";

/** A clause, matched against the index. */
export interface ClauseMatch {
  clause: Clause;
  /** For each word or phrase that some tool matches, the score of each such tool. */
  concepts: Map<string, Map<number, number>>;
  /** The expanded query: the weight of each stem, from 0 to 1. */
  queryTerms: Map<string, number>;
  /** The same for each of its words. */
  queryTermsAt: Map<string, number>[];
}

const MAX_LITERALS = 20;
// These verbs fit nearly any tool. They count as actions, and little as words.
const GENERIC_VERBS = wordSet("get show see look make put take find list set check keep work new");

/** Matches a clause's words, except those at `skipped` positions, against the tools. */
export function matchClause(
  catalog: Catalog,
  clause: Clause,
  skipped: ReadonlySet<number> = new Set(),
): ClauseMatch {
  const { words, stems, literals } = clause;
  const concepts: ClauseMatch["concepts"] = new Map();
  const queryTerms = new Map<string, number>();
  const queryTermsAt = words.map(() => new Map<string, number>());
  const add = (label: string, terms: string[], weight: number, at: number[] = []): void => {
    const [first, ...others] = terms.map(catalog.postings);
    if (!first?.size || others.some(({ size }) => size === 0)) return;
    for (const term of terms) {
      for (const position of at) keepMax(queryTermsAt[position], term, weight);
      keepMax(queryTerms, term, weight);
    }
    const scores = concepts.get(label) ?? new Map<number, number>();
    concepts.set(label, scores);
    const idf = Math.max(...terms.map(catalog.idf));
    first.forEach((field, index) => {
      for (const other of others) field = Math.min(field, other.get(index) ?? 0);
      if (field > 0) keepMax(scores, index, weight * idf * field);
    });
  };
  for (const [at, word] of words.entries()) {
    if (skipped.has(at)) continue;
    const isContent = !STOPWORDS.has(word) && !/^\d+$/.test(word);
    const weight = isContent && !GENERIC_VERBS.has(word) ? 1 : QUERY_WEIGHT.commonWord;
    if (isContent) add(word, [stems[at]], weight, [at]);
    // "Sheet1" is a sheet.
    if (/[a-z]{3}\d+$/.test(word)) {
      add(word, [stem(word.replace(/\d+$/, ""))], QUERY_WEIGHT.related, [at]);
    }
    // A tool may write "work item" or "MySQL" as one word.
    const pair = words.slice(at, at + 2);
    if (pair.length === 2) add(pair.join(" "), [stem(pair.join(""))], 1, [at, at + 1]);
    for (const { positions, phrase, same } of expansionsAt(stems, at)) {
      const label = positions.map((position) => words[position]).join(" ");
      const strength = QUERY_WEIGHT[same ? "synonym" : "related"] *
        (positions.length > 1 ? 1 : weight);
      add(label, stemsOf(phrase.split(" ")), strength, positions);
      if (phrase.includes(" ")) add(label, [stem(phrase.replaceAll(" ", ""))], strength, positions);
    }
  }
  for (const { text, hints } of literals.slice(0, MAX_LITERALS)) {
    for (const hint of hints) add(text, stemsOf(hint.split(" ")), QUERY_WEIGHT.related);
    for (const term of stemsOf(splitWords(text).slice(0, 12))) {
      add(text, [term], QUERY_WEIGHT.commonWord);
    }
  }
  return { clause, concepts, queryTerms, queryTermsAt };
}
