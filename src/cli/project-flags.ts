// What `init`, `sync` and `check` share.
import type { Command } from "commander";
import type { OpenProject } from "../live/project/state.ts";
import { longSecrets, secretsInEntry } from "../live/secrets.ts";
import type { SourceOptions } from "../live/sources/options.ts";
import { credentialsOf, survey } from "../policy/adopt/survey.ts";
import type { PlanOptions } from "../policy/plan/input.ts";
import { lockPaths, usableLocks } from "../policy/plan/locks.ts";
import type { CheckResult } from "../policy/plan/types.ts";
import { EXIT, type ExitStatus } from "./command.ts";
import type { Context } from "./context.ts";
import { projectOption } from "./options.ts";
import { CONNECTION_OPTIONS } from "./source-flags.ts";

export interface ProjectFlags extends SourceOptions {
  project?: string;
  offline?: boolean;
  all?: boolean;
}

/** Adds `--project`, and the options for reaching servers that the policy does not settle. */
export function addProjectOptions(command: Command): void {
  const { allowRun, allowNet, env, envFile, timeout, concurrency } = CONNECTION_OPTIONS;
  command.optionsGroup("The project and its servers:")
    .addOption(projectOption())
    .addOption(allowRun())
    .addOption(allowNet())
    .addOption(env("give the policy's ${VAR} a value"))
    .addOption(envFile("give the policy's ${VAR} values from a file"))
    .addOption(timeout(undefined, "; 120000 for npx and uvx"))
    .addOption(concurrency());
}

/** What the command line says to a plan. */
export function planOptions({ allowRun = [], allowNet = [], project }: ProjectFlags): PlanOptions {
  return {
    grants: { run: allowRun, net: allowNet },
    words: project === undefined ? [] : ["--project", project],
  };
}

/** Reaches every server whose lock is not damaged, unless the run is offline. */
export async function reviewProject(
  context: Context,
  project: OpenProject,
  flags: ProjectFlags,
  upgrade: readonly string[] = [],
): Promise<PlanOptions["reviews"]> {
  const { files, policy, host, lockFiles } = project;
  const entries = survey(files, policy, usableLocks(project), host);
  context.hide(longSecrets(credentialsOf(entries)));
  context.hide(Object.values(policy.servers).flatMap(secretsInEntry));
  if (flags.offline) return undefined;
  const { reviewServers } = await import("../live/project/review.ts");
  const servers = [...lockPaths(policy)]
    .flatMap(([server, path]) =>
      lockFiles.find((file) => file.path === path)?.error ? [] : [server]
    );
  return await reviewServers(context, project, { servers, upgrade, entries }, flags);
}

/** The exit status for a result. */
export function exitStatus({ status }: Pick<CheckResult, "status">): ExitStatus {
  return { passed: EXIT.fine, failed: EXIT.checkFailed, unchecked: EXIT.couldNotCheck }[status];
}
