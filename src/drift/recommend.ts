import type { Profiler } from "../analysis/profile.ts";
import { difference } from "../manifest/collections.ts";
import type { Manifest } from "../manifest/types.ts";
import { resolveSelection } from "../select/options.ts";
import { createSelector } from "../select/select.ts";
import type { SelectionOptions } from "../select/types.ts";
import { isSafetyError } from "./dangers.ts";
import type { RecommendationChange } from "./types.ts";

/** How the selection that `options` make today differs from the kept tools, by today's names. */
export function compareSelection(
  today: Manifest,
  profiler: Profiler,
  kept: ReadonlySet<string>,
  options: SelectionOptions,
): RecommendationChange {
  const tools = profiler.profileAll();
  const { order, choices } = createSelector([{ server: today.server, tools }])
    .select(resolveSelection(options));
  const names = today.tools.map(({ name }) => name);
  const chosen = new Set(order.filter((at) => choices[at].selected).map((at) => names[at]));
  const present = new Set(names);
  const additions = difference(chosen, kept);
  // Whatever the pack's risk limit, only a person should propose a dangerous tool.
  for (const { tool, classification: { risk } } of tools) {
    if (!additions.has(tool.name)) continue;
    if (risk === "high" || profiler.findingsOf(tool).some(isSafetyError)) {
      additions.delete(tool.name);
    }
  }
  return {
    add: [...additions],
    drop: [...kept].filter((name) => present.has(name) && !chosen.has(name)),
  };
}
