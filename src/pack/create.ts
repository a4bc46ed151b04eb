import { analyze } from "../analysis/analyze.ts";
import { ANALYZE_OPTIONS, forSavedPack } from "../analysis/options.ts";
import { optionsFor } from "../analysis/overrides.ts";
import type { Analysis, AnalyzeOptions } from "../analysis/types.ts";
import { checkOptions, FUNCTION, isPlain, type Shapes } from "../manifest/arguments.ts";
import { ToolfitError } from "../manifest/errors.ts";
import { FINGERPRINT_FORMULA, fingerprintsByName, hashText } from "../manifest/fingerprint.ts";
import { byCodeUnit, mapStrings, withoutAbsent } from "../manifest/json.ts";
import { toManifest } from "../manifest/parse.ts";
import type { Manifest, ManifestInput } from "../manifest/types.ts";
import { checkPackArgument, claimsToBePack } from "./claim.ts";
import { narrowed } from "./narrow.ts";
import type { Overrides, Pack, RecordedSource } from "./types.ts";

/** What is known of a live server beyond its tools. */
export interface PackOrigin {
  /** Where it came from, with variables unexpanded. */
  source?: RecordedSource;
  /** Removes secrets from a text. It is applied after fingerprints are taken. */
  redact?: (text: string) => string;
}

/** How to make a pack. */
export interface PackOptions extends AnalyzeOptions, PackOrigin {}

const ORIGIN_OPTIONS: Shapes<PackOrigin> = {
  source: [
    "{ spec }, where spec says how to reach the server",
    (value) => isPlain(value) && isPlain(value.spec) && typeof value.spec.transport === "string",
  ],
  redact: FUNCTION,
};

/**
 * Cuts a tool list to a task and pins the result. The same input gives the same pack. Given a pack,
 * it narrows that, which keeps its source, its overrides and the other tools' fingerprints.
 *
 * @throws {ToolfitError} When the list is incomplete, since its missing tools cannot be pinned.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createPack } from "@toolfit/toolfit";
 *
 * const pack = createPack([{ name: "list_notes" }, { name: "delete_note" }], { risk: "low" });
 * assert.deepEqual(pack.tools, [{ name: "list_notes" }]);
 * assert.deepEqual(Object.keys(pack.fingerprints.tools), ["delete_note", "list_notes"]);
 * ```
 */
export function createPack(input: ManifestInput, options: PackOptions = {}): Pack {
  checkOptions(options, { ...ANALYZE_OPTIONS, ...ORIGIN_OPTIONS });
  const manifest = toManifest(input);
  if (!claimsToBePack(input)) return packOf(manifest, analysisOf(manifest, options), options);
  checkPackArgument(input);
  const overrides = { [input.server]: input.overrides };
  const own = { ...options, ...optionsFor(input.server, { ...options, overrides }) };
  return narrowed(input, packOf(manifest, analysisOf(manifest, forSavedPack(own)), own), own);
}

/**
 * Accepts what a server has changed. The pack keeps its tools, task and overrides, and takes
 * today's definitions and fingerprints. A tool that is gone leaves it, and no new tool joins it.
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
  const manifest = { ...toManifest(input), server: pack.server };
  const rename = (name: string): string => options.renamed?.get(name) ?? name;
  const saved = optionsOf(pack);
  const choices: PackOptions = {
    ...saved,
    include: saved.include?.map(rename),
    called: saved.called?.map(rename),
    effects: Object.fromEntries(
      Object.entries(saved.effects ?? {}).map(([name, effect]) => [rename(name), effect]),
    ),
    waivers: saved.waivers?.map((waiver) => ({ ...waiver, tool: rename(waiver.tool) })),
    source: options.source ?? pack.source,
    redact: options.redact,
  };
  const kept = new Set(pack.tools.map(({ name }) => rename(name)));
  const today = analysisOf(manifest, choices);
  const tools = today.tools.map((tool) => ({ ...tool, selected: kept.has(tool.name) }));
  return packOf(manifest, { ...today, tools }, choices);
}

/** The options that would make this pack's choice again. */
export function optionsOf({ options, overrides, compact }: Pack): AnalyzeOptions {
  return withoutAbsent({
    ...options,
    effects: overrides.effects,
    waivers: overrides.waivers,
    compact,
  });
}

/** The pack that an analysis recommends. The analysis is of `manifest` with its secrets redacted. */
export function packOf(manifest: Manifest, analysis: Analysis, options: PackOptions): Pack {
  if (manifest.incomplete !== undefined) {
    throw new ToolfitError(`Cannot pin an incomplete tool list: ${manifest.incomplete}`, {
      code: "incomplete-listing",
      remedy: "Pass every page of the list, or let toolfit list the server itself",
    });
  }
  const kept = analysis.tools.filter(({ selected }) => selected).sort((a, b) => a.index - b.index);
  const { instructions } = manifest;
  const asSent = { instructions, tools: kept.map(({ index }) => manifest.tools[index]) };
  const stored = redacted(asSent, options);
  const hashes = [...fingerprintsByName(manifest.tools)];
  return withoutAbsent({
    kind: "toolfit-pack",
    version: 1,
    ...redacted({ server: manifest.server, serverInfo: manifest.serverInfo }, options),
    source: redacted(options.source, options),
    options: redacted(analysis.options, options),
    compact: options.compact ? true : undefined,
    overrides: overridesFor(analysis, options),
    classes: sortedRecord(kept.map(({ name, effect, risk }) => [name, { effect, risk }])),
    fingerprints: withoutAbsent({
      formula: FINGERPRINT_FORMULA,
      tools: sortedRecord(redacted(hashes, options)),
      instructions: instructions === undefined ? undefined : hashText(instructions),
    }),
    redacted: stored !== asSent && JSON.stringify(stored) !== JSON.stringify(asSent)
      ? true
      : undefined,
    ...stored,
  });
}

function analysisOf(manifest: Manifest, { source: _, redact, ...options }: PackOptions): Analysis {
  return analyze(redacted(manifest, { redact }), options);
}

function redacted<T>(value: T, { redact }: PackOrigin): T {
  return redact === undefined ? value : mapStrings(value, redact);
}

/** The overrides that concern this server: one command line may hold those of several. */
function overridesFor(
  { tools }: Analysis,
  { effects = {}, waivers = [] }: AnalyzeOptions,
): Overrides {
  const names = new Set(tools.map(({ name }) => name));
  const ownEffects = Object.entries(effects).filter(([name]) => names.has(name));
  const ownWaivers = waivers.filter(({ tool }) => tool === "*" || tool === "" || names.has(tool));
  return withoutAbsent({
    effects: ownEffects.length > 0 ? sortedRecord(ownEffects) : undefined,
    waivers: ownWaivers.length > 0
      ? ownWaivers.map(({ rule, tool, reason }) => ({ rule, tool, reason }))
      : undefined,
  });
}

function sortedRecord<T>(entries: [string, T][]): Record<string, T> {
  return Object.fromEntries(entries.toSorted(([a], [b]) => byCodeUnit(a, b)));
}
