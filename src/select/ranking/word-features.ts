import { stem } from "../../language/words.ts";
import { keepMax } from "../../manifest/collections.ts";
import { type Catalog, coverage } from "../catalog/catalog.ts";
import type { ClauseMatch } from "../catalog/term-match.ts";
import { WORDS } from "../tuning.ts";
import { columns, type Features, maxOf, raise } from "./features.ts";

const NAMES = ["wordScore", "objectScore", "nameCoverage", "competition", "topScore"] as const;

/** How well each tool matches a task's words. */
export interface WordFeatures {
  features: Pick<Features, (typeof NAMES)[number]>;
  /** How well each tool matches them, relative to the best tool. */
  relative: Float64Array;
  /** For each head noun, the tool that works on it and matches them best. */
  bestOn: Map<string, number>;
  /** The whole task's expanded query. */
  queryTerms: Map<string, number>;
}

/** Scores each tool by the words of some clauses. `factors` scales each tool's score. */
export function wordFeatures(
  catalog: Catalog,
  clauses: readonly ClauseMatch[],
  factors: Float64Array,
): WordFeatures {
  const { entries } = catalog;
  const queryTerms = new Map<string, number>();
  for (const match of clauses) {
    match.queryTerms.forEach((weight, term) => keepMax(queryTerms, term, weight));
  }
  const sums = sumScores(clauses, factors);
  const top = Math.max(maxOf(sums), WORDS.minTop);
  const relative = sums.map((sum) => sum / top);
  // These have a number for reads and one for writes.
  const [tops, squares] = [new Float64Array(2).fill(WORDS.minClassTopShare * top), [0, 0]];
  const bestOn = new Map<string, number>();
  for (const { index, writes, head } of entries) {
    raise(tops, +writes, sums[index]);
    squares[+writes] += sums[index] ** 2;
    if (sums[index] > (sums[bestOn.get(head) ?? -1] ?? 0)) bestOn.set(head, index);
  }
  const competition = squares.map((sum, at) => Math.log(1 + sum / tops[at] ** 2));
  const weightOf = (term: string): number => queryTerms.get(term) ?? 0;
  const features = columns(entries, ...NAMES);
  features.topScore.fill(Math.min(WORDS.maxScore, top));
  for (const { index, writes, head, objects, operations } of entries) {
    features.wordScore[index] = Math.min(WORDS.maxScore, sums[index]);
    features.objectScore[index] = relative[bestOn.get(head) ?? index];
    features.competition[index] = competition[+writes];
    if (sums[index] === 0) continue;
    features.nameCoverage[index] = coverage(catalog, objects, weightOf) ??
      maxOf(operations.map(({ verb }) => weightOf(stem(verb.word))));
  }
  return { features, relative, bestOn, queryTerms };
}

/** Each tool's scores for the words of some clauses, summed and scaled. A word counts once. */
export function sumScores(clauses: readonly ClauseMatch[], factors: Float64Array): Float64Array {
  const sums = new Float64Array(factors.length);
  for (const scores of new Map(clauses.flatMap(({ concepts }) => [...concepts])).values()) {
    scores.forEach((score, index) => sums[index] += score * factors[index]);
  }
  return sums;
}
