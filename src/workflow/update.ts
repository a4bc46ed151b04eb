import type { AnalyzedTool, AnalyzeOptions } from "../analysis/types.ts";
import { checkOptions } from "../manifest/arguments.ts";
import { matchesGlob } from "../manifest/glob.ts";
import { own } from "../manifest/json.ts";
import { toManifest } from "../manifest/parse.ts";
import type { ManifestInput } from "../manifest/types.ts";
import { checkPackArgument } from "../pack/claim.ts";
import type { Baseline, Pack } from "../pack/types.ts";
import { keepUnknownFields } from "../pack/unknown-fields.ts";
import { resolveSelection } from "../select/options.ts";
import { toInput } from "./inputs.ts";
import { ORIGIN_OPTIONS, packOf, type PackOrigin } from "./pack.ts";
import { hasOutgrown, hasRisen } from "./risk-limit.ts";
import { Session } from "./session.ts";
import type { AnalysisRun, ServerInput } from "./types.ts";

/**
 * Accepts what a server has changed. The pack keeps its tools, task and overrides, and takes
 * today's definitions and fingerprints. No new tool joins it. A tool leaves it when it is gone, or
 * has become more dangerous than the pack's limits and task allow.
 *
 * @param options `renamed` maps a kept tool's old name to its new one, so that it stays.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createPack, updatePack } from "@toolfit/toolfit";
 *
 * const pack = createPack([{ name: "list_notes" }]);
 * const today = [{ name: "list_notes", description: "Newest first." }, { name: "get_note" }];
 * assert.deepEqual(updatePack(pack, today).tools, [today[0]]);
 * ```
 */
export function updatePack(
  pack: Pack,
  input: ManifestInput,
  options: PackOrigin & { renamed?: ReadonlyMap<string, string> } = {},
): Pack {
  checkPackArgument(pack);
  checkOptions(options, {
    ...ORIGIN_OPTIONS,
    renamed: ["a Map from old names to new ones", (value) => value instanceof Map],
  });
  const rename = (name: string): string => options.renamed?.get(name) ?? name;
  const { options: saved, overrides: { effects = {}, waivers }, compact } = pack;
  const stored = resolveSelection({
    ...saved,
    include: saved.include?.map(rename),
    called: saved.called?.map(rename),
  });
  const session = new Session([{
    ...toInput({ ...toManifest(input), server: pack.server }, options.redact),
    recorded: options.source ?? pack.source,
    overrides: {
      effects: Object.fromEntries(Object.entries(effects).map(([name, to]) => [rename(name), to])),
      waivers: waivers?.map((waiver) => ({ ...waiver, tool: rename(waiver.tool) })),
    },
  }]);
  // An `include` or a logged call was a choice of the tool as it was then, and so settles nothing.
  const { task, preset, profile, risk } = saved;
  const [today] = session.analyze({ task, preset, profile, risk, compact }).servers;
  const forbidden = today.analysis.selection.prohibitions.flatMap(({ tools }) => tools);
  const oldNames = new Map(pack.tools.map(({ name }) => [rename(name), name]));
  const mayStay = (tool: AnalyzedTool): boolean => {
    const { name, selected } = tool;
    if (name !== oldNames.get(name) && saved.exclude?.some((glob) => matchesGlob(glob, name))) {
      return false;
    }
    const before = own(pack.classes, oldNames.get(name)!);
    return selected ||
      !(forbidden.includes(name) ? hasRisen(before, tool) : hasOutgrown(before, tool, saved));
  };
  // A call by name may reach any tool of that name.
  for (const tool of today.analysis.tools) if (!mayStay(tool)) oldNames.delete(tool.name);
  const tools = today.analysis.tools.map((tool) => ({
    ...tool,
    selected: oldNames.has(tool.name),
  }));
  const analysis = { ...today.analysis, tools };
  return keepUnknownFields(
    pack,
    packOf({ ...today, options: { ...today.options, stored }, analysis }),
  );
}

/**
 * A server analyzed so that its pack holds what a baseline chose, as far as the server still has
 * it. The limits among `given` can cut that further, and nothing can add to it.
 */
export function savedSelection<Input extends ServerInput>(
  server: Input,
  { pack, names }: Baseline,
  { task: _task, preset: _preset, include: _include, ...limits }: AnalyzeOptions,
): AnalysisRun<Input> {
  const { manifest, asSent = manifest, recorded: source, redact } = server;
  if (pack === undefined) {
    return new Session([{ ...server, called: names, fresh: true }]).analyze(limits);
  }
  const updated = toInput(updatePack(pack, asSent, { source, redact }));
  return new Session([{ ...server, ...updated, asSent: updated.manifest }]).analyze(limits);
}
