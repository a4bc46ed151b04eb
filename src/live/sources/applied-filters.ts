// Finds the client filters that were applied from a pack, so that they can follow it.
import { basename, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { readConfig } from "../../clients/config.ts";
import { isYaml, undoFileOf } from "../../clients/document.ts";
import type { ConfigEdits, FilterState } from "../../clients/edit/config-edits.ts";
import { toolFilterOf } from "../../clients/filter.ts";
import type { ConfiguredServer } from "../../clients/types.ts";
import { attempt, caught, ToolfitError } from "../../manifest/errors.ts";
import type { Pack } from "../../pack/types.ts";
import { readText, statOf } from "../files.ts";
import { configContext, discoverEditable, locateConfig } from "./configs.ts";
import { configOptions } from "./configured.ts";
import { withDuplicates } from "./entries.ts";
import type { SourceContext, SourceOptions } from "./options.ts";

/** An entry whose filter comes from a pack. */
export interface AppliedFilter extends ConfiguredServer, FilterState {
  /** False where the filter only resembles the pack, and so must never be widened from it. */
  isCertain: boolean;
}

/** A name that no tool has. Only an allow list hides it. */
const FUTURE_TOOL = "(a future tool)";

/** How an undo file names a pack. */
export function packPathFrom(config: string, packFile: string): string {
  return relative(dirname(config), packFile).replaceAll(sep, "/");
}

/** The filters that were applied from the pack in `file`. It warns of what it cannot read. */
export function appliedFilters(
  context: SourceContext,
  edits: ConfigEdits,
  { pack, file }: { pack: Pack; file: string },
  flags: SourceOptions,
): AppliedFilter[] {
  const warn = ({ message, file: config }: ToolfitError): void => {
    const cause = config ? `${config}: ${message}` : message;
    context.warn(`Cannot check whether a client's filter comes from ${file}: ${cause}`);
  };
  const isInPackFolder = basename(dirname(resolve(file))) === ".toolfit";
  const cwd = isInPackFolder ? resolve(file, "../..") : Deno.cwd();
  return candidates(pack, file, cwd, flags, warn).flatMap(({ isPacked, ...server }) => {
    const config = server.config.file;
    const hasUndoFile = statOf(undoFileOf(config)) !== undefined;
    if (server.entry.readOnly || (!isPacked && !hasUndoFile)) return [];
    const state = attempt(() => edits.filterState(server));
    if (state instanceof ToolfitError) {
      if (isPacked && hasUndoFile && state.code !== "missing-permission") throw state;
      warn(state);
      return [];
    }
    if (state === undefined) return [];
    const applied = { ...server, ...state, isCertain: true };
    const named = state.pack && resolve(dirname(config), state.pack);
    if (named === resolve(file)) return [applied];
    if (!isPacked || (named && statOf(named))) return [];

    // Under a name that the pack does not record, the server may have a pack of its own.
    const { config: first, otherConfigs = [] } = pack.source ?? {};
    const isKnown = [first ?? pack, ...otherConfigs].some((known) =>
      known.server === server.entry.name
    );
    if (!isKnown && state.isRecorded) return [];

    // A clone may lack the undo file, and one from an earlier release names no pack.
    const { kept, dropped } = toolFilterOf(pack, server.entry.name);
    const hidden = dropped.filter(state.hides).length;
    if (hidden === 0 && !state.isRecorded && !state.hides(FUTURE_TOOL)) return [];
    if (hidden === dropped.length && !kept.some(state.hides)) {
      return [{ ...applied, isCertain: isKnown }];
    }
    if (isInPackFolder && (state.isRecorded || (hidden > 0 && 2 * hidden >= dropped.length))) {
      return [{ ...applied, isCertain: false }];
    }
    context.warn(
      `The filter for ${server.entry.name} in ${state.file} differs from ${file}, and is not kept in step with it. To replace it: toolfit pack ${file} --apply`,
    );
    return [];
  });
}

/** Edits a filter to match the new pack. Returns the newly kept tools that it cannot unhide. */
export function refreshFilter(
  edits: ConfigEdits,
  applied: AppliedFilter,
  { pack, previous, file }: { pack: Pack; previous: Pack; file: string },
): string[] {
  const { config, entry, isCertain, isRecorded, hides } = applied;
  const [before, after] = [toolFilterOf(previous, entry.name), toolFilterOf(pack, entry.name)];
  const wasKept = new Set(before.kept);
  const added = after.kept.filter((tool) => !wasKept.has(tool));
  const gone = [...before.kept, ...before.dropped]
    .filter((tool) => !Object.hasOwn(pack.fingerprints.tools, tool));
  if (after.dropped.every(hides) && !added.some(hides) && gone.length === 0) return [];
  const staysHidden = (tool: string): boolean => !isCertain && hides(tool);
  edits.setFilter(applied, {
    ...after,
    kept: after.kept.filter((tool) => !staysHidden(tool)),
    // Without a record, a rule that allows a removed tool can be overruled but not erased.
    dropped: [
      ...after.dropped,
      ...after.kept.filter(staysHidden),
      ...!isRecorded && hides(FUTURE_TOOL) ? gone : [],
    ],
  }, isCertain ? packPathFrom(config.file, file) : undefined);
  return isRecorded && isCertain ? [] : added.filter(edits.filterState(applied)!.hides);
}

/** Every entry of the project and the user, and whether it is for the pack's server. */
function candidates(
  { server, source }: Pack,
  file: string,
  cwd: string,
  flags: SourceOptions,
  warn: (error: ToolfitError) => void,
): (ConfiguredServer & { isPacked: boolean })[] {
  const options = { ...configOptions(flags), cwd, client: undefined };
  const recorded = [source?.config ?? [], source?.otherConfigs ?? []].flat()
    .map((entry) => ({ ...entry, file: resolve(locateConfig(entry.file, file) ?? "") }));
  const groups: ConfiguredServer[][] = [];
  const add = (load: () => ReturnType<typeof discoverEditable>): void => {
    try {
      for (const config of load()) {
        if ("error" in config) warn(config.error);
        else groups.push(...config.entries.map((entry) => withDuplicates({ config, entry })));
      }
    } catch (error) {
      warn(caught(error));
    }
  };
  // A broken file outside the project is not worth a warning on every run.
  add(() =>
    discoverEditable({ ...options, user: true })
      .filter((config) => "entries" in config || !isAbsolute(config.file))
  );
  const is = (entry: typeof recorded[number]) => (other: ConfiguredServer): boolean =>
    other.entry.name === entry.server && resolve(cwd, other.config.file) === entry.file;
  for (const entry of recorded) {
    if (!statOf(entry.file)?.isFile || isYaml("", entry.file) || groups.flat().some(is(entry))) {
      continue;
    }
    add(() => {
      const context = configContext({ ...options, client: entry.client });
      const config = readConfig(readText(entry.file), { ...context, file: entry.file });
      return [{ ...config, entries: config.entries.filter(({ name }) => name === entry.server) }];
    });
  }
  return groups.flatMap((group) => {
    const isPacked = recorded.length > 0
      ? recorded.some((entry) => group.some(is(entry)))
      : group.some(({ config, entry }) => config.inProject && entry.uniqueName === server);
    return group.map(({ config, entry }) => (
      { config: { ...config, file: resolve(cwd, config.file) }, entry, isPacked }
    ));
  });
}
