import { isAimed } from "../analysis/options.ts";
import { withoutAbsent } from "../manifest/json.ts";
import { resolveSelection } from "../select/options.ts";
import type { SelectionOptions } from "../select/types.ts";
import type { Pack } from "./types.ts";

/**
 * A saved pack with the tools of a `fresh` one, which the options `given` cut from it. Only the
 * saved one knows the server's other tools and its source.
 */
export function narrowed(saved: Pack, fresh: Pack, given: SelectionOptions): Pack {
  return withoutAbsent({
    ...saved,
    options: isAimed(given) ? fresh.options : withLimits(saved.options, given),
    compact: saved.compact ?? fresh.compact,
    overrides: { ...saved.overrides, ...fresh.overrides },
    classes: fresh.classes,
    tools: fresh.tools,
  });
}

/** New limits alone leave the pack its task. */
function withLimits(saved: SelectionOptions, given: SelectionOptions): SelectionOptions {
  return resolveSelection({
    ...saved,
    ...withoutAbsent(given),
    include: [...saved.include ?? [], ...given.include ?? []],
    exclude: [...saved.exclude ?? [], ...given.exclude ?? []],
  });
}
