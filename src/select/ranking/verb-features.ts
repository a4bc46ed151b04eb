import { certaintyOf, isQuestion, writeIntentOf } from "../../language/requests.ts";
import { append, groupBy, keepMax } from "../../manifest/collections.ts";
import {
  fitOf,
  fitsAction,
  isCommon,
  isSameAction,
  type RequestMatch,
} from "../catalog/action-match.ts";
import { type Catalog, coverage, subjectsOf } from "../catalog/catalog.ts";
import type { ClauseMatch } from "../catalog/term-match.ts";
import { CERTAINTY, VERBS, WORDS } from "../tuning.ts";
import { columns, type Features, maxOf, raise } from "./features.ts";
import { sumScores, type WordFeatures } from "./word-features.ts";

const NAMES = [
  "actionMatch",
  "objectMatch",
  "requestRelative",
  "unmatchedWrite",
  "writeIntent",
] as const;

/** What a task's verbs request of each tool. */
export interface VerbFeatures {
  features: Pick<Features, (typeof NAMES)[number]>;
  /** The good matches of each tool that has any. */
  matches: Map<number, RequestMatch[]>;
  /** For each clause, whether some tool matches its requests well. */
  matched: boolean[];
}

/** An operation that fits a request's action. */
interface OperationScore extends RequestMatch {
  /** How surely the request is for this operation, on any object. */
  action: number;
  /** How surely the verb's direct object is the operation's. */
  direct: number;
  /** Whether the task mentions the operation's object at all. */
  mentioned: boolean;
}

/** Scores the tools whose operations a task requests. `factors` scales each tool's score. */
export function verbFeatures(
  catalog: Catalog,
  clauses: readonly ClauseMatch[],
  words: WordFeatures,
  factors: Float64Array,
): VerbFeatures {
  const features = columns(catalog.entries, ...NAMES);
  const writes = ({ index }: OperationScore): boolean => catalog.entries[index].writes;
  const best = (some: OperationScore[]): number => maxOf(some.map(({ score }) => score));
  const matches: VerbFeatures["matches"] = new Map();
  const byClause = clauses.map((clause) => scoreOperations(catalog, clause, words, factors));
  // The senses of one word compete.
  const keyOf = (one: OperationScore): number => one.request.positions[0];
  for (const rivals of byClause.flatMap((all) => [...groupBy(all, keyOf).values()])) {
    const top = Math.max(best(rivals), VERBS.minMatch);
    const hasTarget = rivals.some((one) => isSameAction(one.fit) && one.direct > VERBS.noObject);
    for (const one of rivals) {
      const relativeScore = one.relativeScore = one.request.imperative * one.score / top;
      raise(features.actionMatch, one.index, one.action);
      raise(features.objectMatch, one.index, one.action * one.direct);
      raise(features.requestRelative, one.index, relativeScore);
      one.wrongObject = !one.mentioned && (hasTarget || needsObject(catalog, one));
      if (relativeScore >= VERBS.minMatch) append(matches, one.index, one);
    }
  }
  // A task that asks no question, such as "Acme has paid", must want something done.
  const asks = clauses.some(({ clause: { words, requests } }) =>
    isQuestion(words) ||
    requests.some((one) => one.action.effect === "read" && certaintyOf(one) >= CERTAINTY.probable)
  );
  const implied = asks ? 0 : CERTAINTY.probable;
  const intents = clauses.map(({ clause }) => writeIntentOf(clause));
  const unmet = Math.max(
    implied * (1 - best(byClause.flat().filter(writes))),
    ...intents.map((intent, at) => intent * (1 - best(byClause[at].filter(writes)))),
  );
  features.unmatchedWrite.fill(unmet);
  features.writeIntent.fill(Math.max(implied, ...intents));
  return { features, matches, matched: byClause.map((all) => best(all) > VERBS.minMatch) };
}

/** "Delete" needs a named object, unless the whole server is about that object. */
function needsObject(catalog: Catalog, { index, operation }: OperationScore): boolean {
  const subject = subjectsOf(catalog).get(catalog.entries[index].server);
  return operation.verb.action.name === "delete" && operation.objects.at(-1) !== subject;
}

/** Finds and scores the operations that fit the requests of one clause. */
function scoreOperations(
  catalog: Catalog,
  match: ClauseMatch,
  task: WordFeatures,
  factors: Float64Array,
): OperationScore[] {
  const { clause, queryTerms, queryTermsAt } = match;
  const { mix, otherClauseFactor, noObject } = VERBS;
  const sums = sumScores([match], factors);
  const top = Math.max(maxOf(sums), WORDS.minClauseTop);
  const weightOf = (term: string): number =>
    Math.max(queryTerms.get(term) ?? 0, otherClauseFactor * (task.queryTerms.get(term) ?? 0));
  return clause.requests.flatMap((request) => {
    const words = request.positions.map((position) => clause.words[position]).join(" ");
    const objectTerms = new Map<string, number>();
    for (const at of request.object) {
      const factor = at === request.object.at(-1) ? 1 : VERBS.modifierFactor;
      queryTermsAt[at].forEach((weight, term) => keepMax(objectTerms, term, factor * weight));
    }
    const fitting = [...catalog.byAction.keys()].filter((one) => fitsAction(request.action, one));
    return fitting.flatMap((one) => catalog.byAction.get(one)!).map(({ index, operation }) => {
      const fit = fitOf(request, operation)!;
      const action = certaintyOf(request) * VERBS.fit[fit];
      // The last noun of each object is its head.
      const head = operation.objects.at(-1);
      const direct = head === undefined ? noObject : objectTerms.get(head) ?? 0;
      const object = coverage(catalog, operation.objects, weightOf) ?? noObject;
      const context = Math.max(sums[index] / top, otherClauseFactor * task.relative[index]);
      // Few tools copy or rename, so such a verb points at them whatever its object is called.
      const rare =
        isSameAction(fit) && !isCommon(request.action) && request.action.effect !== "read"
          ? mix.rare / catalog.byAction.get(operation.verb.action)!.length
          : 0;
      const target = factors[index] * (mix.base + rare + mix.object * object + mix.direct * direct);
      const score = action * (target + mix.context * context);
      const mentioned = object > VERBS.minObjectCoverage;
      return {
        index,
        request,
        words,
        operation,
        fit,
        action,
        direct,
        mentioned,
        score,
        relativeScore: 0,
        wrongObject: false,
      };
    });
  });
}
