// When a tool that a pack holds has become too risky for it.
import { EFFECTS, RISKS } from "../manifest/types.ts";
import type { ToolClass } from "../pack/types.ts";
import { isReadOnly } from "../select/options.ts";
import type { SelectionOptions } from "../select/types.ts";

/** Whether a tool's class is higher than the saved one. Without a saved one, any write is. */
export function hasRisen(saved: ToolClass | undefined, { effect, risk }: ToolClass): boolean {
  return EFFECTS.indexOf(effect) > EFFECTS.indexOf(saved?.effect ?? "read") ||
    RISKS.indexOf(risk) > RISKS.indexOf(saved?.risk ?? "low");
}

/** Whether it has risen above the limits. A tool that was let in above them stays as it is. */
export function hasOutgrown(
  saved: ToolClass | undefined,
  now: ToolClass,
  limits: SelectionOptions,
): boolean {
  const limit = isReadOnly(limits) ? "low" : limits.risk ?? "medium";
  return hasRisen(saved, now) && RISKS.indexOf(now.risk) > RISKS.indexOf(limit);
}
