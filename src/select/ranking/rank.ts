import { certaintyOf } from "../../language/requests.ts";
import { STOPWORDS } from "../../language/stopwords.ts";
import { reads, type Verb } from "../../language/verbs.ts";
import { stem } from "../../language/words.ts";
import { isSameAction } from "../catalog/action-match.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { IndexedTool } from "../catalog/indexed-tool.ts";
import type { AppliedProhibition } from "../prohibitions/apply.ts";
import { CERTAINTY, PROHIBITIONS, RELEVANCE, WORDS, WRITES } from "../tuning.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import { maxOf } from "./features.ts";
import type { Model } from "./model.ts";
import { explain } from "./reasons.ts";

/** One tool's scores for a task, before any limit is applied. */
export interface ScoredTool {
  /** The probability that the task needs it. */
  probability: number;
  /** How directly the task describes it, for ordering. */
  relevance: number;
  /** Whether the task requests its own action. */
  requested: boolean;
  /** Whether it writes, for a task that only reads. */
  unrequestedWrite: boolean;
  /** The probability that it must reach, since the task may have meant to prohibit it. */
  minProbability: number;
  /** Why the task may need it, the strongest reason first. May be empty. */
  reasons: string[];
  /** The words that prohibit it. */
  forbiddenBy?: string;
}

/** Every tool's scores for a task. It does not depend on the other options. */
export interface Ranking {
  scored: ScoredTool[];
  prohibitions: AppliedProhibition[];
  /** The parts of the task that no tool matched. */
  unmatched: string[];
}

/** Scores every tool for a task. */
export function rankTools(catalog: Catalog, text: string, model: Model): Ranking {
  const evidence = gatherEvidence(catalog, text, model);
  const { task, prohibitions, features, probabilities, verbs, words } = evidence;
  const forbidden = new Map<number, string>();
  for (const { phrase, removed } of prohibitions.toReversed()) {
    for (const index of removed) forbidden.set(index, phrase);
  }
  const reasons = explain(catalog, evidence);
  const noMatch = maxOf(words.relative) === 0 && maxOf(features.actionMatch) < CERTAINTY.probable;
  const scored = catalog.entries.map((entry, index): ScoredTool => {
    const { writes } = entry;
    const answers = impliesQuery(catalog, entry, evidence) ||
      mayAnswer(entry, evidence);
    const requested = answers || isRequested(entry, evidence);
    const guessed = writes && !requested && features.prerequisite[index] === 0 &&
      !setsContext(entry);
    // Where tools match all the changes that a task asks for, it wants no other.
    const unwanted = guessed && !verbs.matches.has(index) &&
      features.unmatchedWrite[index] < WRITES.minUnmatched;
    const probability = Math.max(probabilities[index], answers ? WRITES.likely : 0) *
      (unwanted ? WRITES.unwantedFactor : 1);
    const onlyReads = features.writeIntent[index] < WRITES.minIntent &&
      probability < WRITES.despiteIntent;
    return {
      probability,
      relevance: relevanceOf(evidence, index),
      requested,
      unrequestedWrite: (writes && noMatch) || (guessed && onlyReads),
      // A task with restrictions may prohibit more than was understood.
      minProbability: guessed && task.restricted ? PROHIBITIONS.minProbability : 0,
      reasons: reasons[index],
      forbiddenBy: forbidden.get(index),
    };
  });
  return { scored, prohibitions, unmatched: unmatchedParts(evidence) };
}

/** Whether a task requests a tool's own action, which a high-risk tool needs to be admitted. */
function isRequested(
  { index, classification, operations }: IndexedTool,
  evidence: Evidence,
): boolean {
  const { basis, inferred, exposure } = classification;
  const probability = evidence.probabilities[index];
  const plausible = probability >= WRITES.plausible;
  // Nobody says "execute": a task asks for a query or a command by naming what it is to do.
  const executes = exposure.runsCode || operations[0]?.verb.action.name === "execute";
  if (executes && probability >= WRITES.likely) return true;
  // An editing tool that only a hint makes high-risk has no high-risk verb for the task to use.
  const edits = basis === "annotation" && inferred !== "destructive";
  if (edits && plausible && evidence.features.writeIntent[index] >= WRITES.minIntent) return true;
  return (evidence.verbs.matches.get(index) ?? []).some((match) => {
    const { request, operation: { verb, declared }, fit, relativeScore, wrongObject } = match;
    // A tool that both lists and deletes may be the only way to answer a question.
    if (request.action.effect === "read") {
      return declared && !wrongObject && relativeScore >= WRITES.bestAnswer * request.imperative;
    }
    if (certaintyOf(request) < CERTAINTY.probable) return false;
    // A substitute counts, as `update_issue` does for "close", but no riskier one. Nor does a
    // special case of a high-risk action: to pay is to send, but "send a reply" asks for no payment.
    const noRiskier = verb.action.effect === "mutating" ||
      (verb.action.effect === request.action.effect && fit !== "narrower");
    // Only a deletion needs its object named, if the tool is plausible.
    const onTarget = !wrongObject || (plausible && verb.action.name !== "delete");
    return onTarget && relativeScore >= WRITES.requested && (isSameAction(fit) || noRiskier);
  });
}

/** Whether a tool only sets where or how the others work, which a task seldom spells out. */
function setsContext({ operations: [main] }: IndexedTool): boolean {
  return /^(navigate|connect|emulate)$/.test(main?.verb.action.name) ||
    /^(use|select|switch|resize)$/.test(main?.verb.word);
}

/** "Which customers spent the most?" is a query where it is about data, and no tool answers it. */
function impliesQuery(
  catalog: Catalog,
  entry: IndexedTool,
  { words, features }: Evidence,
): boolean {
  return entry.operations[0]?.verb.action.name === "execute" && catalog.weight(entry, "sql") > 0 &&
    ["sql", "query", "table"].some((word) => words.queryTerms.has(stem(word))) &&
    maxOf(features.objectMatch) < CERTAINTY.strong;
}

/** A tool that both reads and writes may be the only way to answer a question, or to find an id. */
function mayAnswer(entry: IndexedTool, { words, features, probabilities }: Evidence): boolean {
  const { index, writes, alsoReads, operations, definition, classification } = entry;
  const asks = features.writeIntent[index] < WRITES.minIntent;
  if (alsoReads && probabilities[index] >= WRITES.plausible) {
    return asks || features.suppliesId[index] > WRITES.requested;
  }
  if (!writes || !asks || words.relative[index] < WRITES.bestMatch) return false;
  if (classification.risk === "high" && classification.plainEffect === undefined) return false;
  // A name such as `clipboard` or `manage_users` does not say what its tool does.
  const isVague = (verb: Verb): boolean => verb.action.name === "manage";
  return definition.name.verbs.every(isVague) &&
    (operations.length === 0 || operations.some(({ verb }) => reads(verb) || isVague(verb)));
}

function relevanceOf({ features, words, verbs, probabilities }: Evidence, index: number): number {
  const { nameCoverage, actionMatch, objectMatch } = features;
  const request = maxOf(verbs.matches.get(index)?.map(({ score }) => score) ?? []);
  const boost = 1 + RELEVANCE.name * nameCoverage[index] + RELEVANCE.action * actionMatch[index];
  return words.relative[index] * boost + RELEVANCE.request * request +
    RELEVANCE.object * objectMatch[index] + RELEVANCE.probability * probabilities[index];
}

function unmatchedParts({ task, clauses, verbs }: Evidence): string[] {
  const parts = clauses.filter(({ clause, concepts }, at) =>
    !verbs.matched[at] && !clause.words.every((word) => STOPWORDS.has(word)) &&
    [...concepts.values()].every((scores) => maxOf([...scores.values()]) < WORDS.unmatchedBelow)
  ).map(({ clause }) => clause.text);
  if (task.unread === undefined) return parts;
  return [...parts, `${task.unread} (and all after it: too long to read)`];
}
