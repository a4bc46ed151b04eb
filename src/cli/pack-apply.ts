// `pack --apply` and `--unapply`: finds the config entry that each pack belongs to.
import type { Command } from "commander";
import { ToolfitError } from "../manifest/errors.ts";
import type { ApplyItem, ConfiguredServer } from "./apply.ts";
import { discoverConfigs, loadConfig } from "./configs.ts";
import type { Context } from "./context.ts";
import { usageError } from "./options.ts";
import { grantsOf, type SourceFlags, toRecord } from "./sources/flags.ts";
import { pickServer } from "./sources/pick.ts";
import type { Source } from "./sources/types.ts";

export interface ApplyFlags extends SourceFlags {
  apply?: boolean;
  proxy?: boolean;
  dryRun?: boolean;
  unapply?: boolean;
}

/** Adds the options that edit a client's config. */
export function addApplyOptions(command: Command): void {
  command.optionsGroup("Enforcing the pack:")
    .option("--apply", "edit the client's config so that it sees only the pack")
    .option(
      "--proxy",
      "apply by wrapping the entry in toolfit serve, even where the client has a filter",
    )
    .option("--unapply", "restore the entries as they were")
    .option("--dry-run", "show those edits, and write nothing");
}

/** Refuses flags that would silently do nothing. */
export function checkApplyFlags({ apply, proxy, dryRun, unapply }: ApplyFlags): void {
  if (apply && unapply) {
    throw usageError("--apply and --unapply undo each other", "Give one of them");
  }
  if (proxy && !apply) throw usageError("--proxy says how to apply a pack", "Add --apply");
  if (dryRun && !apply && !unapply) {
    throw usageError("--dry-run shows the edits of --apply or --unapply", "Add one of them");
  }
}

/** The entry that a source came from or, for a saved tool list, the one that bears its name. */
export async function entryOf(source: Source, flags: ApplyFlags): Promise<ConfiguredServer> {
  if (source.kind !== "saved" && source.config && source.entry) {
    return { config: source.config, entry: source.entry };
  }
  const recorded = source.kind === "saved" ? source.pack?.source?.config : undefined;
  const file = flags.config ?? recorded?.file;
  const entries = await entriesOf(file === undefined ? [] : [file], {
    ...flags,
    client: flags.client ?? recorded?.client,
  });
  if (source.kind === "saved" && entries.length > 0) {
    return pickServer(entries, flags.server ?? recorded?.server ?? source.name, file)[0];
  }
  throw usageError(
    `--apply edits a client's config, and ${source.name} is in none`,
    "Name its entry with --config FILE --server NAME",
  );
}

/** Holds each entry's client to its pack. */
export async function applyAll(
  context: Context,
  items: readonly ApplyItem[],
  flags: ApplyFlags,
): Promise<void> {
  const { applyPacks } = await import("./apply.ts");
  const { proxy, dryRun } = flags;
  await applyPacks(context, items, {
    proxy,
    dryRun,
    grants: grantsOf(flags),
    env: toRecord(flags.env),
  });
}

/** Restores the entries of these configs, or of the project's. Nothing is started. */
export async function unapplyAll(
  context: Context,
  operands: readonly string[],
  flags: ApplyFlags,
): Promise<void> {
  const { unapply } = await import("./apply.ts");
  const entries = await entriesOf([
    ...operands,
    ...flags.config === undefined ? [] : [flags.config],
  ], flags);
  if (entries.length === 0) {
    throw new ToolfitError("Found no MCP server to restore", {
      code: "no-servers",
      remedy: "Name the client's config with --config, or add --user",
    });
  }
  await unapply(context, pickServer(entries, flags.server), flags);
}

async function entriesOf(
  files: readonly string[],
  { client, user = false }: ApplyFlags,
): Promise<(ConfiguredServer & { name: string })[]> {
  const configs = files.length > 0
    ? await Promise.all(files.map((file) => loadConfig(file, { client })))
    : await discoverConfigs({ client, user });
  return configs.flatMap((config) => {
    if ("error" in config) throw config.error;
    return config.entries.map((entry) => ({ name: entry.name, config, entry }));
  });
}
