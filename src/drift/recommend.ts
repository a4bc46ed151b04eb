import { profileTools } from "../analysis/profile.ts";
import type { AnalyzeOptions } from "../analysis/types.ts";
import type { Manifest } from "../manifest/types.ts";
import { resolveSelection } from "../select/options.ts";
import { createSelector } from "../select/select.ts";
import type { RecommendationChange } from "./types.ts";

/** How the choice that `options` make today differs from the kept tools, by today's names. */
export function compareChoice(
  today: Manifest,
  kept: ReadonlySet<string>,
  options: AnalyzeOptions,
): RecommendationChange {
  // Only the choice is needed: a whole analysis would also run every rule on every tool.
  const tools = profileTools(today, options);
  const { order, choices } = createSelector([{ server: today.server, tools }])
    .select(resolveSelection(options));
  const names = today.tools.map(({ name }) => name);
  const chosen = new Set(order.filter((at) => choices[at].selected).map((at) => names[at]));
  const present = new Set(names);
  return {
    add: [...chosen.difference(kept)],
    drop: [...kept].filter((name) => present.has(name) && !chosen.has(name)),
  };
}
