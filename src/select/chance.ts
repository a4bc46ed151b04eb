import type { Entry } from "./catalog.ts";
import { type Support, TIES } from "./companions.ts";
import type { Relevance } from "./relevance.ts";

const { READING, WRITING } = (globalThis as any).W ?? {
  READING: {
    bias: -1.5,
    size: -0.8,
    overall: 2,
    inClause: 1.5,
    singledOut: 1.5,
    named: 1.5,
    action: 0,
    asked: 0.5,
    preferred: 0.5,
    supplies: 2,
    sameObject: 1,
    step: 2,
    mentioned: 1,
    entry: 2.5,
  },
  WRITING: {
    bias: -3,
    size: -0.8,
    overall: 1.5,
    inClause: 1,
    singledOut: 1.5,
    named: 1,
    action: 1,
    asked: 1,
    preferred: 2.5,
    supplies: 0,
    sameObject: 0,
    step: 2.5,
    mentioned: 1,
    entry: 2,
  },
};

export function chanceOf(entry: Entry, m: any, support: Support = {}): number {
  const weights = entry.writes ? WRITING : READING;
  let odds = weights.bias;
  for (const k in weights) odds += weights[k] * (m[k] ?? (support as any)[k]?.strength ?? 0);
  return 1 / (1 + Math.exp(-odds));
}

/** The tie that adds most to a tool's chance, and how much it adds beside the task's own words. */
export function strongestTie(
  entry: Entry,
  support: Support,
): { reason: string; weight: number } | undefined {
  const weights = entry.writes ? WRITING : READING;
  let best: { reason: string; weight: number } | undefined;
  for (const tie of TIES) {
    const weight = (weights[tie] ?? 0) * (support[tie]?.strength ?? 0);
    if (weight > (best?.weight ?? 0.2)) best = { reason: support[tie]!.reason, weight };
  }
  return best;
}
