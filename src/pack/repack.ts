import type { Analysis } from "../analysis/types.ts";
import type { Manifest } from "../manifest/types.ts";
import { packOf, type PackOptions } from "./create.ts";
import { narrowed } from "./narrow.ts";
import type { Pack } from "./types.ts";

/** A saved pack cut again. Unless tools were `chosen` this time, it keeps all of its own. */
export function repackOf(
  saved: Pack,
  manifest: Manifest,
  analysis: Analysis,
  options: PackOptions,
  chosen: boolean,
): Pack {
  const fresh = packOf(manifest, chosen ? analysis : keepingAll(analysis), options);
  const pack = narrowed(saved, fresh, options);
  if (chosen) return pack;
  const overridden =
    JSON.stringify(saved.overrides.effects) !== JSON.stringify(fresh.overrides.effects);
  return { ...pack, options: saved.options, classes: overridden ? fresh.classes : saved.classes };
}

function keepingAll(analysis: Analysis): Analysis {
  return { ...analysis, tools: analysis.tools.map((tool) => ({ ...tool, selected: true })) };
}
