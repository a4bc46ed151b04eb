import { basename, dirname, join, resolve } from "node:path";
import { POLICY_FILE } from "../../policy/types.ts";
import { statOf } from "../files.ts";

/** The absolute folder of the project, if there is one. The search ends at a repository's top. */
export function findProject(
  project?: string,
  from: string = ".",
  marker: string = POLICY_FILE,
): string | undefined {
  const has = (folder: string, name: string): boolean => statOf(join(folder, name)) !== undefined;
  if (project !== undefined) {
    const folder = resolve(basename(project) === POLICY_FILE ? dirname(project) : project);
    return has(folder, marker) ? folder : undefined;
  }
  for (let folder = resolve(from);; folder = dirname(folder)) {
    if (has(folder, marker)) return folder;
    // A submodule's .git is a file, and the project around it still counts.
    if (statOf(join(folder, ".git"))?.isDirectory || folder === dirname(folder)) return undefined;
  }
}
