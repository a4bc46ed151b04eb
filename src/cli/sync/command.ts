import { type OpenProject, openProject, openToUndo } from "../../live/project/state.ts";
import { writeProject } from "../../live/project/write.ts";
import { ANY } from "../../live/sources/options.ts";
import { oneOf, usageError } from "../../manifest/errors.ts";
import { diffAllRoles, planProject, resultOf } from "../../policy/plan/plan.ts";
import { type ProjectWrite, syncWrites, undoWrites } from "../../policy/plan/writes.ts";
import { type WrittenReport, writtenText } from "../../report/check/text.ts";
import { type CommandModule, EXIT, type ExitStatus } from "../command.ts";
import type { Context } from "../context.ts";
import {
  addProjectOptions,
  exitStatus,
  planOptions,
  type ProjectFlags,
  reviewProject,
} from "../project-flags.ts";
import { optionalList } from "../source-flags.ts";

interface SyncFlags extends ProjectFlags {
  accept?: string[];
  upgrade?: string[];
  dryRun?: boolean;
  undo?: boolean;
}

export const command: CommandModule<SyncFlags> = {
  define(command): void {
    command
      .description(
        "Locks the servers whose entry in toolfit.json is new or changed, and gives each client one entry for the gateway, with the grants that you type here.",
      )
      .addOption(
        optionalList(
          "--accept[=servers]",
          "lock what these servers changed by themselves; with no list, all",
        ),
      )
      .addOption(
        optionalList(
          "--upgrade[=servers]",
          "move npx and uvx packages to their newest version, and accept it",
        ),
      )
      .option("--offline", "start and reach nothing, and only write the client configs")
      .option("--dry-run", "show the changes, and write nothing")
      .option("--undo", "give the clients their own entries back")
      .option("--all", "show every row");
    addProjectOptions(command);
  },
  examples: [
    ["Bring the lock and the clients in step with the policy", "toolfit sync --allow-run=npx"],
    [
      "See what a new release would change",
      "toolfit sync --upgrade=files --dry-run --allow-run=npx",
    ],
    ["Return to the configs from before the first sync", "toolfit sync --undo"],
  ],
  permissions: ({ dryRun }) => dryRun ? [] : ["write"],
  async run(context, _operands, flags): Promise<ExitStatus> {
    if ((flags.undo || flags.offline) && (flags.accept ?? flags.upgrade) !== undefined) {
      const one = flags.undo ? "--undo" : "--offline";
      const other = flags.accept ? "--accept" : "--upgrade";
      throw usageError(`${one} reaches no server, which ${other} has to`, "Leave one of them out");
    }
    const project = await (flags.undo ? openToUndo : openProject)(flags);
    if (flags.undo) {
      if (project.unreadable.length > 0) throw project.unreadable[0].error;
      const { writes, notes } = undoWrites(project);
      await finish(context, project, writes, { notes }, flags);
      return EXIT.fine;
    }
    const servers = Object.keys(project.policy.servers);
    const named = (option: string, list: readonly string[] = []): string[] =>
      list.includes(ANY) ? servers : list.map((name) => oneOf(option, name, servers));
    const upgrade = named("--upgrade", flags.upgrade);
    const accept = [...named("--accept", flags.accept), ...upgrade];
    const reviews = await reviewProject(context, project, flags, upgrade);
    const plan = planProject(project, {
      ...planOptions(flags),
      reviews,
      accept,
      carriesGrants: true,
    });
    const { policy } = project;
    const result = resultOf(plan, true);
    const roleDiffs = diffAllRoles({ policy, locks: plan.before }, { policy, locks: plan.locks });
    await finish(context, project, syncWrites(project, plan), { result, roleDiffs }, flags);
    return exitStatus(result);
  },
};

/** Writes the files, or shows how the configs would change, and reports. */
async function finish(
  context: Context,
  project: OpenProject,
  writes: readonly ProjectWrite[],
  rest: Omit<WrittenReport, "files">,
  flags: SyncFlags,
): Promise<void> {
  if (!flags.dryRun) await writeProject(project.root, writes);
  else {
    const { diffText } = await import("../config-diff.ts");
    for (const { path, ...change } of writes.filter(({ edited }) => edited !== undefined)) {
      await context.print(`${diffText({ file: project.shown(path), ...change }, context)}\n`);
    }
  }
  const files = writes.filter(({ bookkeeping }) => !bookkeeping)
    .map(({ path, after, summary }) => ({
      file: project.shown(path),
      deleted: after === undefined,
      summary,
    }));
  const report = context.redacted({ ...rest, files, dryRun: flags.dryRun });
  await context.print(writtenText(report, context.textOptions(flags)));
}
