// How the given options and those of earlier packs add up for one server.
import type { AnalyzeOptions } from "../analysis/types.ts";
import { globFor, matchesGlob } from "../manifest/glob.ts";
import { own, withoutAbsent } from "../manifest/json.ts";
import type { Manifest } from "../manifest/types.ts";
import type { Overrides, Pack } from "../pack/types.ts";
import type { ProfiledTool } from "../risk/types.ts";
import { hasGoal, isReadOnly, resolveSelection, selectionIn } from "../select/options.ts";
import type { SelectionOptions } from "../select/types.ts";
import { hasOutgrown } from "./risk-limit.ts";
import { allNames, onServer } from "./tool-names.ts";
import type { ServerInput, ServerOverrides, ServerSelection } from "./types.ts";

/** The effects, waivers and compaction in force for one server. */
export function serverOverrides(input: ServerInput, given: AnalyzeOptions): ServerOverrides {
  const { manifest, pack } = input;
  const previous = inheritedPack(input);
  // Later ones beat earlier ones.
  const layers = [
    previous?.overrides,
    pack?.overrides,
    input.overrides,
    overridesOn(manifest, given),
  ];
  const waivers = layers.flatMap((layer) => layer?.waivers ?? []);
  return {
    effects: Object.fromEntries(layers.flatMap((layer) => Object.entries(layer?.effects ?? {}))),
    waivers: [...new Map(waivers.map((one) => [`${one.rule}:${one.tool}`, one])).values()],
    compact: pack?.compact || (given.compact ?? previous?.compact),
  };
}

/** The selection options in force for one server, whose tools are classed as in `tools` now. */
export function serverSelection(
  input: ServerInput,
  given: AnalyzeOptions,
  tools: readonly ProfiledTool[],
): ServerSelection {
  const { manifest, pack } = input;
  const here = (globs?: string[]): string[] | undefined => {
    const found = globs?.flatMap((glob) => onServer(glob, manifest));
    return found?.length === 0 && globs!.length > 0 ? undefined : found;
  };
  const typed: SelectionOptions = withoutAbsent({
    ...selectionIn(given),
    include: here(given.include),
    exclude: here(given.exclude),
    called: input.called ?? given.called,
  });
  const earlier = pack ?? inheritedPack(input);
  const outgrown = (limits: SelectionOptions): string[] =>
    tools.filter(({ tool, classification }) =>
      hasOutgrown(own(earlier?.classes, tool.name), classification, limits)
    ).map(({ tool }) => tool.name);
  const inherited = inherit(earlier?.options ?? {}, typed, manifest);
  // What a saved pack excluded is gone from it, so new exclusions can only add to those.
  const exclude = [...(pack?.options ?? inherited).exclude ?? [], ...typed.exclude ?? []];

  if (pack === undefined || hasGoal(typed)) {
    if (inherited.called !== undefined) {
      // A logged call passes the default limit. A low one holds anyway, and may be raised later.
      const dropped = new Set(outgrown({ risk: typed.risk === "high" ? "high" : "medium" }));
      inherited.called = inherited.called.filter((name) => !dropped.has(name));
    }
    const selection = resolveSelection({ ...inherited, ...typed, exclude });
    return { selection, stored: selection, inherited };
  }

  // Without a new task, a saved pack keeps each of its tools that the typed limits allow. Their
  // saved classes stand, unless the user overrules one now in a pack that may only read.
  const limits = { ...pack.options, ...typed };
  const { effects } = overridesOn(manifest, given);
  const dropped = (isReadOnly(limits) ? outgrown(limits) : []).filter((name) =>
    own(effects, name) !== undefined
  ).map(globFor);
  const include = [...pack.options.include ?? [], ...typed.include ?? []];
  return {
    selection: resolveSelection({
      risk: "high",
      ...typed,
      exclude: [
        ...typed.exclude ?? [],
        ...dropped.filter((glob) => !typed.include?.includes(glob)),
      ],
    }),
    stored: selectionIn(typed) ? resolveSelection({ ...limits, include, exclude }) : pack.options,
    inherited: {},
  };
}

/** The options that would make a pack's choice again. */
export function optionsOf(
  { options, overrides: { effects, waivers }, compact }: Pack,
): AnalyzeOptions {
  return withoutAbsent({ ...selectionIn(options), effects, waivers, compact });
}

/** The pack that is being replaced, if it was made from this server, perhaps under another name. */
export function inheritedPack({ manifest, previous, fresh }: ServerInput): Pack | undefined {
  if (previous === undefined || fresh) return undefined;
  const had = Object.keys(previous.fingerprints.tools);
  const has = new Set(allNames(manifest));
  const isSame = previous.server === manifest.server ||
    2 * had.filter((name) => has.has(name)).length > had.length;
  return isSame ? previous : undefined;
}

/**
 * What a new choice takes over from an earlier one: its task and every restriction, unless typed
 * anew. What allowed more, an `include` or a raised risk, has to be typed each time.
 */
function inherit(
  saved: SelectionOptions,
  typed: SelectionOptions,
  manifest: Manifest,
): SelectionOptions {
  const { task, preset, called, calledOnly, profile, risk, maxTokens, maxTools } = saved;
  const hasNewTask = hasGoal({ task: typed.task, preset: typed.preset });
  const keepsProfile = profile === "read-only" || (profile !== "balanced" && !hasNewTask);
  const inherited: SelectionOptions = {
    ...hasNewTask ? {} : { task, preset, called, calledOnly },
    // Logs are there to drop the tools that a task brought in and no run used.
    ...!hasNewTask && typed.called && (task ?? preset) && { calledOnly: true },
    profile: keepsProfile ? profile : undefined,
    risk: risk === "low" ? risk : undefined,
    maxTokens,
    maxTools,
    exclude: saved.exclude &&
      excludingAllBut(saved.exclude, typed.include ?? [], allNames(manifest)),
  };
  // An exclusion that is misspelt, or is for another server, must not lift this one's.
  const excludesHere = typed.exclude?.some((glob) =>
    allNames(manifest).some((name) => matchesGlob(glob, name))
  );
  const isTyped = (name: string): boolean =>
    Object.hasOwn(typed, name) && (name !== "exclude" || excludesHere!);
  return Object.fromEntries(
    Object.entries(withoutAbsent(inherited)).filter(([name]) => !isTyped(name)),
  );
}

/** Exclusions that no longer cover the `spared` tools. A glob that did is spelled out. */
function excludingAllBut(
  exclude: readonly string[],
  spared: readonly string[],
  names: readonly string[],
): string[] {
  return [
    ...new Set(exclude.flatMap((glob) => {
      const covered = names.filter((name) => matchesGlob(glob, name));
      const rest = covered.filter((name) => !spared.includes(globFor(name)));
      return rest.length === covered.length ? [glob] : rest.map(globFor);
    })),
  ];
}

function overridesOn(
  manifest: Manifest,
  { effects = {}, waivers = [] }: AnalyzeOptions,
): Overrides {
  return {
    effects: Object.fromEntries(
      Object.entries(effects).flatMap(([name, effect]) =>
        onServer(name, manifest).map((tool) => [tool, effect])
      ),
    ),
    waivers: waivers.flatMap(({ rule, tool: name, reason }) =>
      onServer(name, manifest).map((tool) => ({ rule, tool, reason }))
    ),
  };
}
