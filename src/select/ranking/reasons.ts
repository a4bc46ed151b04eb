import { append, maxBy } from "../../manifest/collections.ts";
import type { RequestMatch } from "../catalog/action-match.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { REASONS } from "../tuning.ts";
import type { Evidence } from "./evidence.ts";

const MAX_WORDS = 3;

/** Why the task may need each tool, the stronger reason first. */
export function explain({ entries }: Catalog, evidence: Evidence): string[][] {
  const { dependencies, clauses, verbs, words: { relative, bestOn } } = evidence;
  const labels = new Map<number, [label: string, score: number][]>();
  for (const [label, scores] of clauses.flatMap(({ concepts }) => [...concepts])) {
    scores.forEach((score, index) => append(labels, index, [label, score]));
  }
  return entries.map(({ index, head }) => {
    const words = matchedWords(labels.get(index) ?? [], verbs.matches.get(index) ?? []);
    const reasons = words === "" ? [] : [`matches ${words}`];
    const needs = maxBy(dependencies.found.get(index) ?? [], ({ fit }) => fit);
    if (needs !== undefined && needs.fit >= REASONS.minFit) {
      const leads = needs.fit > REASONS.wordWeight * relative[index];
      return leads ? [needs.reason, ...reasons] : [...reasons, needs.reason];
    }
    const best = bestOn.get(head);
    return words === "" && best !== undefined ? [`related to ${entries[best].tool.name}`] : reasons;
  });
}

/** The task's verb that requests a tool, and the words that match it best, each in quotes. */
function matchedWords(labels: [string, number][], matches: readonly RequestMatch[]): string {
  if (labels.length + matches.length === 0) return "";
  const verb = maxBy(matches, ({ score }) => score);
  // "What" requests every read tool, and so explains none.
  const specific = verb !== undefined && !/^(wh\w+|how|all|every|each)$/.test(verb.words);
  const shown = specific && (verb.score >= REASONS.minVerbScore || labels.length === 0)
    ? [verb.words]
    : [];
  labels.sort((a, b) => b[1] - a[1]);
  for (const [label, score] of labels) {
    if (shown.length === MAX_WORDS || score < REASONS.minWordShare * labels[0][1]) break;
    if (!shown.some((other) => other.includes(label) || label.includes(other))) shown.push(label);
  }
  return shown.map((label) => `"${label.replaceAll('"', "").slice(0, 40)}"`).join(" ");
}
