import { isQuestion, type Request, writingIntent } from "../language/requests.ts";
import { type Catalog, coverage } from "./catalog.ts";
import type { Operation } from "./entry.ts";
import { type Fit, FIT_WEIGHT, fitOf, fitsAction } from "./fit.ts";
import type { ClauseMatch } from "./match.ts";
import type { Relevance } from "./relevance.ts";
import { type Columns, columns, greatest, raise, REQUEST_SIGNALS } from "./signals.ts";

/** One of a tool's operations, as the answer to one of a task's requests. */
export interface Answer {
  /** The request. */
  request: Request;
  /** The task's words that make it. */
  words: string;
  /** The operation. */
  operation: Operation;
  /** How the two fit. */
  fit: Fit;
  /** How surely the request is for this operation on this object. */
  asked: number;
  /** The same, beside the operation that answers the request best. */
  preferred: number;
  /** The same, even where the best answer is a poor one, as when no object is named. */
  standing: number;
}

/** What a task's verbs ask of each tool. */
export interface Asking {
  /** The signals. */
  signals: Columns<typeof REQUEST_SIGNALS>;
  /** The good answers of each tool that has any. */
  answers: Map<number, Answer[]>;
  /** Whether some tool answers each clause's requests well. */
  answered: boolean[];
}

// What a clause does not say itself, it may take from the others: "find the bug and close it".
const CARRIED_OVER = 0.7;
// The share of an answer's worth that rests on the verb's own object.
const DIRECT = 0.2;
const GOOD_ANSWER = 0.25;

/** Credits the tools whose operations a task asks for. `fit` is how well their server suits it. */
export function measureAsking(
  catalog: Catalog,
  matches: readonly ClauseMatch[],
  relevance: Relevance,
  fit: Float64Array,
): Asking {
  const { entries } = catalog;
  const signals = columns(REQUEST_SIGNALS, entries.length);
  const answers: Asking["answers"] = new Map();
  let [intent, unanswered, curiosity] = [0, 0, 0];

  const answered = matches.map(({ clause, meant, meantAt }, at) => {
    const nearby = (term: string): number =>
      Math.max(meant.get(term) ?? 0, CARRIED_OVER * (relevance.meant.get(term) ?? 0));
    const suits = (index: number, { objects }: Operation): number => {
      const context = Math.max(
        relevance.byClause[at][index],
        CARRIED_OVER * relevance.signals.overall[index],
      );
      return fit[index] * (0.06 + 0.47 * (coverage(catalog, objects, nearby) ?? 0.6)) +
        0.47 * context;
    };
    let [bestAnswer, bestWrite] = [0, 0];
    for (const senses of Map.groupBy(clause.requests, ({ positions }) => positions[0]).values()) {
      const offers = senses.flatMap((request) => offersFor(catalog, request));
      const directs = offers.map(({ request, operation }) =>
        namesObject(request, operation, meantAt)
      );
      const scores = offers.map(({ index, operation, action }, offer) =>
        action * ((1 - DIRECT) * suits(index, operation) + DIRECT * directs[offer] * fit[index])
      );
      const top = greatest(scores);
      bestAnswer = Math.max(bestAnswer, top);
      offers.forEach(({ index, operation, request, action, fit }, offer) => {
        const asked = scores[offer];
        const preferred = asked / Math.max(top, GOOD_ANSWER) * request.force;
        raise(signals.action, index, action);
        raise(signals.direct, index, action * directs[offer]);
        raise(signals.asked, index, asked);
        raise(signals.preferred, index, preferred);
        if (entries[index].writes && asked > bestWrite) bestWrite = asked;
        const standing = top === 0 ? 0 : asked / top * request.force;
        if (standing < GOOD_ANSWER) return;
        const words = request.positions.map((position) => clause.words[position]).join(" ");
        if (!answers.has(index)) answers.set(index, []);
        answers.get(index)!.push({ request, words, operation, fit, asked, preferred, standing });
      });
    }
    const wish = writingIntent(clause);
    intent = Math.max(intent, wish);
    unanswered = Math.max(unanswered, wish * (1 - bestWrite));
    for (const { action, force, sense } of clause.requests) {
      if (action.effect === "read") curiosity = Math.max(curiosity, force * sense);
    }
    return bestAnswer > GOOD_ANSWER;
  });
  // A task that asks nothing, such as "Acme has paid", must want something done.
  const asks = curiosity >= 0.5 || matches.some(({ clause }) => isQuestion(clause.words));
  if (!asks) [intent, unanswered] = [Math.max(intent, 0.5), Math.max(unanswered, 0.5 - intent)];
  signals.intent.fill(intent);
  signals.unanswered.fill(unanswered);
  signals.curiosity.fill(curiosity);
  return { signals, answers, answered };
}

/** How surely a request's object is the operation's. The last noun of each says what it is. */
function namesObject(
  { object }: Request,
  { objects }: Operation,
  meantAt: ClauseMatch["meantAt"],
): number {
  let found = 0;
  for (const [at, position] of object.entries()) {
    const meant = meantAt[position].get(objects.at(-1) ?? "") ?? 0;
    found = Math.max(found, at === object.length - 1 ? meant : 0.6 * meant);
  }
  return found;
}

interface Offer {
  index: number;
  operation: Operation;
  request: Request;
  fit: Fit;
  /** How surely the request is for this operation, on any object. */
  action: number;
}

function offersFor(catalog: Catalog, request: Request): Offer[] {
  const found: Offer[] = [];
  for (const [action, offers] of catalog.offers) {
    if (fitsAction(request.action, action) === undefined) continue;
    for (const { index, operation } of offers) {
      const fit = fitOf(request, operation)!;
      const sureness = request.force * request.sense * (operation.declared ? 1 : 0.85);
      found.push({ index, operation, request, fit, action: sureness * FIT_WEIGHT[fit] });
    }
  }
  return found;
}
