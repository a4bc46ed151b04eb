import { byCodeUnit } from "../manifest/json.ts";
import { RISKS } from "../manifest/types.ts";
import type { Analysis, AnalyzedTool, Breakdown, Summary, WindowShare } from "./types.ts";

type Cost = Pick<AnalyzedTool, "tokens" | "compactTokens" | "selected">;

/** The totals of some tools. The saving counts compaction too, where there is any. */
export function summarize(tools: readonly Cost[]): Summary {
  const kept = tools.filter(({ selected }) => selected);
  const allTokens = tools.reduce((sum, { tokens }) => sum + tokens, 0);
  const selectedTokens = kept.reduce((sum, tool) => sum + (tool.compactTokens ?? tool.tokens), 0);
  return {
    allTools: tools.length,
    selectedCount: kept.length,
    allTokens,
    selectedTokens,
    savingsPercent: allTokens === 0 ? 0 : Math.round(1000 * (1 - selectedTokens / allTokens)) / 10,
  };
}

/** The totals as shares of a context window, if there is one. */
export function windowShare(summary: Summary, tokens: number | undefined): WindowShare | undefined {
  if (!tokens) return undefined;
  const percent = (part: number): number => Math.round(1000 * part / tokens) / 10;
  return {
    tokens,
    allPercent: percent(summary.allTokens),
    selectedPercent: percent(summary.selectedTokens),
  };
}

/** The totals by category, costliest first, and by risk, lowest first. */
export function breakDown(tools: readonly AnalyzedTool[]): Analysis["breakdown"] {
  const group = (field: "category" | "risk", name: string): Breakdown => ({
    name,
    ...summarize(tools.filter((tool) => tool[field] === name)),
  });
  return {
    byCategory: [...new Set(tools.map(({ category }) => category))]
      .map((category) => group("category", category))
      .sort((a, b) => b.allTokens - a.allTokens || byCodeUnit(a.name, b.name)),
    byRisk: RISKS.map((risk) => group("risk", risk)),
  };
}
