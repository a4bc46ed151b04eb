import { basename, dirname, join, resolve } from "node:path";
import { POLICY_FILE } from "../../policy/types.ts";
import { statOf, upward } from "../files.ts";

/** The absolute folder of the project, if there is one. The search ends at a repository's top. */
export function findProject(
  project?: string,
  from: string = ".",
  marker: string = POLICY_FILE,
): string | undefined {
  const has = (folder: string): boolean => statOf(join(folder, marker)) !== undefined;
  if (project !== undefined) {
    const folder = resolve(basename(project) === POLICY_FILE ? dirname(project) : project);
    return has(folder) ? folder : undefined;
  }
  // A submodule's .git is a file, and the project around it still counts.
  const folder = upward(resolve(from))
    .find((folder) => has(folder) || statOf(join(folder, ".git"))?.isDirectory);
  return folder !== undefined && has(folder) ? folder : undefined;
}
