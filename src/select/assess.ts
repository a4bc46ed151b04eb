import { STOPWORDS } from "../language/stopwords.ts";
import type { AppliedBan } from "./bans.ts";
import type { Catalog } from "./catalog.ts";
import type { Model } from "./chance.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import { floorsOf } from "./caution.ts";
import { explain } from "./reasons.ts";
import { greatest, type Signals } from "./signals.ts";

/** What a task makes of one tool, before any limit is applied. */
export interface Prospect {
  /** The chance that the task needs it. */
  chance: number;
  /** How directly the task describes it, for ordering. */
  rank: number;
  /** Whether the task asks for its very action. */
  askedFor: boolean;
  /** Whether it makes changes, for a task that only wants answers. */
  uncalledFor: boolean;
  /** Whether it only sets the scene for other tools, or writes by a hint alone. */
  harmless: boolean;
  /** The chance that it needs at least, since the task may have meant to forbid it. */
  floor: number;
  /** What speaks for it, the strongest first. Empty when nothing does. */
  reasons: string[];
  /** The words that forbid it. */
  forbiddenBy?: string;
}

/** What a task makes of every tool. It does not depend on the other options. */
export interface Assessment {
  /** Each tool's prospect. */
  prospects: Prospect[];
  /** What the task forbids. */
  bans: AppliedBan[];
  /** The parts of the task that no tool matched. */
  unmatched: string[];
}

const FAINT = 0.12;
const LEAST_INTENT = 0.4;
// From this chance on, a write is admitted though no order for it was recognised.
const SURE_DESPITE_INTENT = 0.15;

/** Weighs every tool against a task. */
export function assess(catalog: Catalog, text: string, model: Model): Assessment {
  const evidence = gatherEvidence(catalog, text, model);
  const { bans, signals, chances, askedFor } = evidence;
  const forbidden = new Map<number, string>();
  for (const { phrase, removed } of bans.toReversed()) {
    for (const index of removed) forbidden.set(index, phrase);
  }
  const floors = floorsOf(evidence);
  const reasons = explain(catalog, evidence, model);
  const nothingMatched = signals.best[0] === 0 && greatest(signals.action) < 0.5;
  const prospects = catalog.entries.map(({ writes }, index): Prospect => ({
    chance: chances[index],
    rank: rankOf(signals, index, chances[index]),
    askedFor: askedFor[index],
    uncalledFor: writes &&
      (nothingMatched || (signals.intent[index] < LEAST_INTENT && !askedFor[index] &&
        signals.steers[index] + signals.entry[index] === 0 &&
        chances[index] < SURE_DESPITE_INTENT)),
    harmless: !writes || signals.steers[index] > 0,
    floor: writes ? floors[index] : 0,
    reasons: reasons[index],
    forbiddenBy: forbidden.get(index),
  }));
  return { prospects, bans, unmatched: unmatchedParts(evidence) };
}

function rankOf(signals: Signals, index: number, chance: number): number {
  const { overall, named, action, asked, direct } = signals;
  return overall[index] * (1 + 0.4 * named[index] + 0.2 * action[index]) +
    0.6 * asked[index] + 0.3 * direct[index] + 0.1 * chance;
}

function unmatchedParts({ task, matches, asking }: Evidence): string[] {
  const parts = matches.filter(({ clause, concepts }, at) =>
    !asking.answered[at] && !clause.words.every((word) => STOPWORDS.has(word)) &&
    concepts.every(({ scores }) => greatest([...scores.values()]) < FAINT)
  ).map(({ clause }) => clause.text);
  if (task.unread === undefined) return parts;
  return [...parts, `${task.unread} (and all after it: too long to read)`];
}
