// Keep the imports light: the gateway's start waits for them.
import { relative, resolve } from "node:path";
import { ToolfitError } from "../../manifest/errors.ts";
import { LOCK_FOLDER, lockFilenames, parseServerLock } from "../../policy/lock/file.ts";
import type { Lock } from "../../policy/lock/types.ts";
import { parsePolicy, type PolicyOptions } from "../../policy/parse.ts";
import { type Policy, POLICY_FILE } from "../../policy/types.ts";
import { readText, statOf } from "../files.ts";
import { findProject } from "./find.ts";

/** A project's policy and lock, as they are on disk. */
export interface Project {
  /** The absolute folder of the policy. */
  root: string;
  /** The policy's path from the working folder. */
  file: string;
  text: string;
  policy: Policy;
  /** The locks of the policy's servers, those made from an earlier entry too. */
  locks: Lock[];
}

/** Which project to read. */
export interface ProjectOptions extends Pick<PolicyOptions, "rules"> {
  /** Its folder. By default, the nearest with a policy, from the working folder upward. */
  project?: string;
}

/**
 * Reads the policy and the lock.
 *
 * @throws {ToolfitError} `no-project`, or what is wrong with the policy or with a lock's file.
 */
export function loadProject(options: ProjectOptions = {}): Project {
  const project = loadPolicy(options);
  const names = lockFilenames(Object.keys(project.policy.servers));
  const locks = [...names].flatMap(([server, name]) => {
    const file = pathIn(project.root, `${LOCK_FOLDER}/${name}`);
    return statOf(file) === undefined ? [] : [parseServerLock(readText(file), server, file)];
  });
  return { ...project, locks };
}

/** Reads the policy alone. */
export function loadPolicy({ project, rules }: ProjectOptions = {}): Omit<Project, "locks"> {
  const root = findProject(project);
  if (root === undefined) {
    const where = project === undefined ? "this folder or above it" : project;
    throw new ToolfitError(`There is no ${POLICY_FILE} in ${where}`, {
      code: "no-project",
      remedy: "Run toolfit init in the project's folder, or name that folder with --project",
    });
  }
  const file = pathIn(root, POLICY_FILE);
  const text = readText(file);
  return { root, file, text, policy: parsePolicy(text, { file, rules }) };
}

/** A project's file as messages name it: from the working folder. */
export function pathIn(root: string, path: string): string {
  return relative(Deno.cwd(), resolve(root, path));
}
