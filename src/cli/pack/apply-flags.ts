// The flags of `pack --apply` and `--unapply`. Their work is in apply.ts, which is slow to load.
import type { Command } from "commander";
import type { SourceOptions } from "../../live/sources/options.ts";
import { usageError } from "../../manifest/errors.ts";

export interface ApplyFlags extends SourceOptions {
  apply?: boolean;
  /** Wrap the entry even where the client has a filter. */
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
