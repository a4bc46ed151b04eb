// `pack --apply` and `--unapply`: the edits are worked out in src/clients/edit, and written here.
import { dirname, join, resolve } from "node:path";
import { ConfigEdits } from "../../clients/edit/config-edits.ts";
import { notEditable } from "../../clients/edit/editor.ts";
import { ownPackNote } from "../../clients/export-names.ts";
import { BY_NAME_NOTE } from "../../clients/export.ts";
import { toolFilterOf } from "../../clients/filter.ts";
import { clientById } from "../../clients/registry.ts";
import type { ConfiguredServer } from "../../clients/types.ts";
import { recordableSpec } from "../../live/recordable.ts";
import { longSecrets, secretsOf } from "../../live/secrets.ts";
import { appliedFilters, packPathFrom, refreshFilter } from "../../live/sources/applied-filters.ts";
import { entriesToRestore, savedEntry, withDuplicates } from "../../live/sources/entries.ts";
import { grantsOf, type SourceOptions, toRecord } from "../../live/sources/options.ts";
import type { Source } from "../../live/sources/types.ts";
import { ToolfitError, usageError } from "../../manifest/errors.ts";
import { recordedAliases } from "../../live/sources/pick.ts";
import { isEqualJson } from "../../manifest/json.ts";
import { listSome } from "../../manifest/text.ts";
import { parsePack } from "../../pack/parse.ts";
import type { Pack } from "../../pack/types.ts";
import { counted } from "../../report/layout.ts";
import { reviewPack } from "../../workflow/review.ts";
import { shownPath } from "../config-diff.ts";
import { wrapperCommand } from "../../live/wrapper-command.ts";
import { configContext, locateConfig } from "../../live/sources/configs.ts";
import type { Context } from "../context.ts";
import { readText, statOf, STDIN } from "../../live/files.ts";
import { type FileWrite, retryOnChange } from "../../live/write/transaction.ts";
import type { ApplyFlags } from "./apply-flags.ts";
import { writeEdits } from "./write-edits.ts";

/** A server and the pack to apply to it. */
export interface ApplyItem extends ConfiguredServer {
  pack: Pack;
  packFile: string;
}

/** A pack that is about to take the place of what is in its file. */
export interface PackWrite extends FileWrite {
  pack: Pack;
  previous?: Pack;
}

/** The entry that a source came from or, for a saved tool list, the one with its name. */
export async function entryOf(source: Source, flags: ApplyFlags): Promise<ConfiguredServer> {
  if (source.kind !== "saved" && source.config && source.entry && source.file !== STDIN) {
    return { config: source.config, entry: source.entry };
  }
  if (source.kind === "live" && source.target.project !== undefined) {
    throw usageError(
      `${source.name} is a server of toolfit.json, where roles take the place of --apply`,
      "Edit the client's role, or add one with: toolfit init --role NAME --task TEXT",
    );
  }
  const entry = source.kind === "saved" ? await savedEntry(source, flags) : undefined;
  if (entry !== undefined) return entry;
  throw usageError(
    `--apply edits a client's config, and ${source.name} is in none`,
    source.kind === "saved"
      ? "Name its entry with --config FILE --server NAME"
      : "Add the server to a config, and name that config as the source",
  );
}

/**
 * Writes packs in one transaction with the edits that apply `items`, and those that keep applied
 * filters in step. Gives the function that tells the user of the edits.
 */
export async function writeWithConfigs(
  context: Context,
  packs: readonly PackWrite[],
  items: readonly ApplyItem[],
  flags: ApplyFlags,
): Promise<() => Promise<void>> {
  hideSecrets(context, items);
  const warn = (name: string): void => context.warn(ownPackNote(name));
  const all = inEveryClient(items, warn).map((item) => {
    const own = items.includes(item) ? undefined : stricterOwnPack(item);
    if (own !== undefined) warn(item.entry.name);
    return own === undefined ? item : { ...item, ...own };
  });
  const unlimited = all.filter(({ entry }) => entry.readOnly);
  const refusal = unlimited.length > 0 ? notEditable(unlimited) : undefined;
  if (refusal !== undefined && unlimited.length === all.length) throw refusal;
  return await retryOnChange(async () => {
    const changes = new ConfigEdits(configContext({ env: toRecord(flags.env) }));
    const summary = apply(changes, all, items, flags);
    const unfinished = packs.flatMap((pack) => refreshFilters(context, changes, pack, flags));
    const tell = await writeEdits(context, changes, packs, flags);
    return async () => {
      if (items.length > 0) await tell(summary);
      else if (changes.files().length > 0) {
        await tell(["Updating the client filters that were applied from this pack"]);
      }
      if (refusal !== undefined) throw refusal;
      // --apply has said so in a note.
      if (unfinished.length > 0 && items.length === 0) throw unfinished[0];
    };
  }, packs.map(({ file }) => file));
}

/** Leaves `all` the entries of `items` only their pack, and gives a line about each. */
function apply(
  changes: ConfigEdits,
  all: readonly ApplyItem[],
  items: readonly ApplyItem[],
  flags: ApplyFlags,
): string[] {
  const options = { grants: grantsOf(flags), env: toRecord(flags.env), others: items };
  return all.filter(({ entry }) => !entry.readOnly).map((item) => {
    const { config, entry, pack, packFile } = item;
    const filter = toolFilterOf(pack, entry.name);
    // The call log is to have this client's own name for the server.
    const isAlias = !items.includes(item) && entry.uniqueName !== pack.server;
    const wrapped = { ...item, name: isAlias ? entry.uniqueName : undefined };
    const means = changes.apply(
      item,
      filter,
      (replaced) => wrapperCommand(wrapped, replaced, options),
      flags.proxy ?? false,
      packPathFrom(config.file, packFile),
    );
    changes.notes.add(means === "filter" ? BY_NAME_NOTE : PROXY_NOTE);
    // The user's own lists and rules may hide more.
    const hides = changes.filterState(item)?.hides;
    const left = filter.kept.filter((tool) => !hides?.(tool));
    const total = counted(filter.kept.length + filter.dropped.length, "tool");
    const how = means === "filter"
      ? `${clientById(config.client).title}'s filter`
      : "toolfit serve";
    return `${entry.name} in ${config.file}: ${left.length} of ${total}, through ${how}`;
  });
}

/**
 * Keeps the filters that were applied from a pack in step with it. A wrapper needs nothing: it
 * reads the pack. Gives an error for each filter that only the user can finish.
 */
function refreshFilters(
  context: Context,
  changes: ConfigEdits,
  { pack, file, previous = packIn(file) }: PackWrite,
  flags: SourceOptions,
): ToolfitError[] {
  if (previous === undefined) return [];
  const isSame = isSameServer(pack, previous);
  // What this run has just applied does not come from the old pack.
  const state = isSame ? changes : new ConfigEdits(configContext());
  return appliedFilters(context, state, { pack: previous, file }, flags).flatMap((applied) => {
    const stale = (message: string, remedy: string): ToolfitError =>
      new ToolfitError(message, { code: "stale-filter", remedy, file: shownPath(applied.file) });
    if (!isSame) {
      throw stale(
        `The filter for ${applied.entry.name} comes from ${file}, and the new pack is for another server`,
        `Write the pack to another file, or first run: toolfit pack ${file} --unapply`,
      );
    }
    hideSecrets(context, [applied]);
    const stuck = refreshFilter(changes, applied, { pack, previous, file });
    return stuck.length === 0 ? [] : stale(
      `${file} now keeps ${listSome(stuck, 5)}, but a rule that may be your own still hides it`,
      `Delete that rule, and run: toolfit pack ${file} --apply`,
    );
  });
}

/** A pack beside this one that was made from the entry itself, and lacks a tool that this keeps. */
function stricterOwnPack(
  { config, entry, pack, packFile }: ApplyItem,
): Pick<ApplyItem, "pack" | "packFile"> | undefined {
  const folder = dirname(packFile);
  for (const { name } of statOf(folder) ? Deno.readDirSync(folder) : []) {
    const file = join(folder, name);
    const other = name.endsWith(".json") && file !== join(packFile) ? packIn(file) : undefined;
    const made = other?.source?.config;
    if (other === undefined || made?.server !== entry.name) continue;
    const isOwn = resolve(locateConfig(made.file, file) ?? "") === resolve(config.file);
    if (isOwn && reviewPack(pack, other).gained.length > 0) return { pack: other, packFile: file };
  }
}

/** The pack in a file, whichever server it is for. */
function packIn(file: string): Pack | undefined {
  try {
    return statOf(file)?.isFile ? parsePack(readText(file), { file }) : undefined;
  } catch (error) {
    if (error instanceof ToolfitError) return undefined;
    throw error;
  }
}

function isSameServer(a: Pack, b: Pack): boolean {
  // An older pack holds the values of its variables.
  const specOf = ({ source }: Pack): unknown => source && recordableSpec(source.spec);
  return a.server === b.server || recordedAliases(b).includes(a.server) ||
    isEqualJson(specOf(a), specOf(b));
}

/** Says which of these `tools` get through a filter that was applied from the pack, and should not. */
export function findFilterGaps(
  context: Context,
  saved: { pack: Pack; file: string },
  tools: readonly string[],
  flags: SourceOptions,
): string[] {
  const kept = new Set(saved.pack.tools.map(({ name }) => name));
  return appliedFilters(context, new ConfigEdits(configContext()), saved, flags)
    .flatMap(({ entry, file, hides }) => {
      const open = tools.filter((tool) => !kept.has(tool) && !hides(tool));
      if (open.length === 0) return [];
      return [`the filter for ${entry.name} in ${shownPath(file)} allows ${listSome(open, 5)}`];
    });
}

/** Restores the entries of these configs or packs, or of the project. Nothing is started. */
export async function unapply(
  context: Context,
  operands: readonly string[],
  flags: ApplyFlags,
): Promise<void> {
  const { entries, unreadable } = await entriesToRestore(context, operands, flags);
  if (entries.length === 0) {
    throw unreadable ?? new ToolfitError("Found no MCP server to restore", {
      code: "no-servers",
      remedy: "Name the client's config, or add --user",
    });
  }
  hideSecrets(context, entries);
  await retryOnChange(async () => {
    const changes = new ConfigEdits(configContext());
    const restored = inEveryClient(entries).filter((item) =>
      !item.entry.readOnly && changes.unapply(item)
    );
    const tell = await writeEdits(context, changes, [], flags);
    await tell(restored.map(({ config, entry }) => `${entry.name} in ${config.file}: restored`));
  });
  if (unreadable !== undefined) throw unreadable;
}

const PROXY_NOTE = "The wrapper names toolfit and the pack by their paths on this machine. " +
  "Its server gets only the entry's own variables, and a sign-in needs `toolfit login`";

/** Adds the other clients' entries for each server, except those that have a pack of their own. */
function inEveryClient<T extends ConfiguredServer>(
  items: readonly T[],
  onOwnPack?: (name: string) => void,
): T[] {
  const keyOf = ({ config, entry }: ConfiguredServer): string =>
    JSON.stringify([resolve(config.file), entry.path]);
  const own = new Set(items.map(keyOf));
  return items.flatMap((item) => [
    item,
    ...(item.entry.duplicates ?? []).flatMap((other) => {
      if (!own.has(keyOf(other))) return [{ ...item, ...other }];
      onOwnPack?.(other.entry.name);
      return [];
    }),
  ]);
}

function hideSecrets(context: Context, items: readonly ConfiguredServer[]): void {
  context.hide(
    items.flatMap(withDuplicates).flatMap(({ entry: { spec, rawSpec, secrets } }) => [
      ...longSecrets(secrets),
      ...[spec, rawSpec].flatMap((spec) => spec === undefined ? [] : secretsOf({ spec, secrets })),
    ]),
  );
}
