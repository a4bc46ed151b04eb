import { type InitOptions, planInit } from "../../live/project/init.ts";
import { writeProject } from "../../live/project/write.ts";
import { usageError } from "../../manifest/errors.ts";
import { commandLine, resultOfInit } from "../../policy/plan/plan.ts";
import { writtenText } from "../../report/check/text.ts";
import type { CommandModule, ExitStatus } from "../command.ts";
import { addProjectOptions, exitStatus, planOptions, type ProjectFlags } from "../project-flags.ts";

export const command: CommandModule<ProjectFlags & InitOptions & { dryRun?: boolean }> = {
  define(command): void {
    command
      .description(
        "Writes toolfit.json and the lock from this project's client configs, and leaves those as they are. Run again, it adds the servers that are new.",
      )
      .option("--role <name>", "add a role for --task")
      .option("-t, --task <text>", "what that role is to do, in plain words")
      .option("--dry-run", "print the policy, and write nothing");
    addProjectOptions(command);
  },
  examples: [
    ["Adopt the servers that the clients have", "toolfit init --allow-run=npx"],
    ["Add a role to review", 'toolfit init --role triage --task "label bugs, close nothing"'],
  ],
  permissions: ({ dryRun }) => dryRun ? [] : ["write"],
  async run(context, _operands, flags): Promise<ExitStatus> {
    const { role, task } = flags;
    if ((role ?? task) !== undefined && !(role?.trim() && task?.trim())) {
      throw usageError("A new role needs a name and a task", 'Give both: --role NAME --task "..."');
    }
    const options = planOptions(flags);
    const { project, plan, writes, notes } = await planInit(context, flags, options);
    if (flags.dryRun) await context.print(`${project.text}\n`);
    else await writeProject(project.root, writes);
    const result = resultOfInit(plan);
    const sync = commandLine(project.policy, project.host.platform, options)("sync");
    const report = {
      result,
      notes,
      dryRun: flags.dryRun,
      files: writes.map(({ path }) => ({ file: project.shown(path) })),
      next: flags.dryRun || (writes.length === 0 && plan.edits.length === 0)
        ? undefined
        : { purpose: `review ${project.file}, and give each client the gateway`, line: sync },
    };
    await context.print(writtenText(context.redacted(report), context.textOptions(flags)));
    // What is wrong with a policy that was written is for sync and check to fail on.
    return exitStatus({ status: result.status === "failed" ? "passed" : result.status });
  },
};
