import { profileTools } from "../../src/analysis/profile.ts";
import type { Tool } from "../../src/manifest/tool.ts";
import { createSelector } from "../../src/select/select.ts";
import type { SelectionOptions } from "../../src/select/types.ts";

/** A selection among some servers' tools, by name. */
export function packOf(servers: Record<string, Tool[]>, options: SelectionOptions | string) {
  const profiled = Object.entries(servers)
    .map(([server, tools]) => ({ server, tools: profileTools({ server, tools }) }));
  const all = profiled.flatMap(({ tools }) => tools);
  const { order, choices, notes } = createSelector(profiled)
    .select(typeof options === "string" ? { task: options } : options);
  const kept = all.filter((_, index) => choices[index].selected);
  const names = (some: typeof all) => some.map(({ tool }) => tool.name);
  return {
    ...notes,
    kept: names(kept),
    writes: names(kept.filter(({ classification }) => classification.effect !== "read")),
    highRisk: names(kept.filter(({ classification }) => classification.risk === "high")),
    tokens: kept.reduce((sum, { tokens }) => sum + tokens, 0),
    ranked: names(order.map((index) => all[index])),
    reasons: Object.fromEntries(names(all).map((name, index) => [name, choices[index].reasons])),
  };
}
