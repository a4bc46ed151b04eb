import type { ProfiledTool } from "../risk/types.ts";
import type { Prospect } from "./assess.ts";

const T = (globalThis as any).T ??= {};

/**
 * Picks, of the admitted tools, those worth their place: every likely one, and then the plausible
 * ones, best chance per token first, while the pack stays a small share of all the tokens.
 */
export function worthKeeping(
  tools: readonly ProfiledTool[],
  prospects: readonly Prospect[],
  admitted: readonly number[],
): Set<number> {
  const total = tools.reduce((sum, { tokens }) => sum + tokens, 0);
  const value = (index: number): number =>
    prospects[index].chance / (tools[index].tokens + 1) ** (T.g ?? 0.7);
  const kept = new Set(admitted.filter((index) => prospects[index].chance >= (T.likely ?? 0.25)));
  let spent = [...kept].reduce((sum, index) => sum + tools[index].tokens, 0);
  const plausible = admitted.filter((index) => {
    const { chance, reasons } = prospects[index];
    // A spare read costs only tokens; a spare write costs safety.
    const least = tools[index].classification.risk === "low" ? T.read ?? 0.012 : T.write ?? 0.04;
    return !kept.has(index) && chance >= least && (T.any || reasons.length > 0);
  });
  for (const index of plausible.sort((a, b) => value(b) - value(a))) {
    if (spent + tools[index].tokens > Math.max(total * (T.share ?? 0.38), T.small ?? 0)) continue;
    kept.add(index);
    spent += tools[index].tokens;
  }
  return kept;
}
