// Reads all that a plan is made from. Damage is recorded, so that one run can show all of it.
import { basename } from "node:path";
import { readProjectFiles } from "../../clients/project/files.ts";
import { attempt, ToolfitError } from "../../manifest/errors.ts";
import type { Host } from "../../policy/adopt/portable.ts";
import { LOCK_FOLDER, parseLock, parseServerLock } from "../../policy/lock/file.ts";
import { parsePolicy } from "../../policy/parse.ts";
import type { LockFile, ProjectState } from "../../policy/plan/input.ts";
import { lockPaths } from "../../policy/plan/locks.ts";
import { type Policy, POLICY_FILE, UNDO_FILE } from "../../policy/types.ts";
import { findCredentials } from "../credentials.ts";
import { jsonFilesIn, readText, statOf } from "../files.ts";
import { configContext } from "../sources/configs.ts";
import { type SourceOptions, typedVariables } from "../sources/options.ts";
import { findProject } from "./find.ts";
import { loadPolicy, pathIn, type Project, type ProjectOptions } from "./load.ts";

/** A project's policy, lock and configs. */
export type OpenProject = ProjectState & Omit<Project, "locks">;

/** Reads a project, with the variables that were typed. */
export async function openProject(options: ProjectOptions & SourceOptions): Promise<OpenProject> {
  const project = loadPolicy(options);
  if (project.policy.waivers !== undefined) {
    const { RULES } = await import("../../rules/list.ts");
    parsePolicy(project.text, { file: project.file, rules: RULES.map(({ id }) => id) });
  }
  return readState(project, options);
}

/** Reads a project for `sync --undo`, which needs no policy where the originals were kept. */
export function openToUndo(options: ProjectOptions & SourceOptions): OpenProject {
  const found = attempt(() => loadPolicy(options));
  if (!(found instanceof ToolfitError)) return readState(found, options);
  const root = findProject(options.project) ?? findProject(options.project, ".", UNDO_FILE);
  if (root === undefined) throw found;
  const policy: Policy = { version: 1, servers: {} };
  const file = pathIn(root, POLICY_FILE);
  return { ...readState({ root, file, text: "", policy }, options), policyError: found };
}

/** Reads the lock and the configs that go with a policy, which may have yet to be written. */
export function readState(project: Omit<Project, "locks">, flags: SourceOptions): OpenProject {
  const machine = configContext({ cwd: project.root, env: typedVariables(flags) });
  const host: Host = { ...machine, credentialsIn: findCredentials };
  const shown = (path: string): string => pathIn(project.root, path);
  const folder = shown(LOCK_FOLDER);
  const lockFiles = (statOf(folder) === undefined ? [] : jsonFilesIn(folder))
    .map((file) =>
      lockFileOf(project.policy, `${LOCK_FOLDER}/${basename(file)}`, readText(file), file)
    );
  return { ...project, ...readProjectFiles(host), lockFiles, host, shown };
}

/** Parses one file of the lock's folder. `file` is its name in messages. */
export function lockFileOf(policy: Policy, path: string, text: string, file: string): LockFile {
  const [server] = [...lockPaths(policy)].find(([, one]) => one === path) ?? [];
  const lock = attempt(() =>
    server === undefined ? parseLock(text, { file }) : parseServerLock(text, server, file)
  );
  return lock instanceof ToolfitError ? { path, text, error: lock } : { path, text, lock };
}
