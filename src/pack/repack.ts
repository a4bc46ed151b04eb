import type { Analysis } from "../analysis/types.ts";
import { withoutAbsent } from "../manifest/json.ts";
import type { Manifest } from "../manifest/types.ts";
import { packOf, type PackOptions } from "./create.ts";
import type { Pack } from "./types.ts";

/**
 * A saved pack cut again, since only it knows the server's other tools and its source. Unless
 * tools were `chosen` this time, it keeps all of its own.
 */
export function repackOf(
  saved: Pack,
  manifest: Manifest,
  analysis: Analysis,
  options: PackOptions,
  chosen: boolean,
): Pack {
  const fresh = packOf(manifest, chosen ? analysis : keepingAll(analysis), options);
  const overridden =
    JSON.stringify(saved.overrides.effects) !== JSON.stringify(fresh.overrides.effects);
  return withoutAbsent({
    ...saved,
    options: chosen ? fresh.options : saved.options,
    compact: saved.compact ?? fresh.compact,
    overrides: { ...saved.overrides, ...fresh.overrides },
    classes: chosen || overridden ? fresh.classes : saved.classes,
    tools: fresh.tools,
  });
}

function keepingAll(analysis: Analysis): Analysis {
  return { ...analysis, tools: analysis.tools.map((tool) => ({ ...tool, selected: true })) };
}
