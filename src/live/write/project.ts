import { basename, join, resolve } from "node:path";
import { succeeds } from "../failure.ts";
import { statOf, upward } from "../files.ts";
import { homeFolder, isPermitted } from "../permissions.ts";

/**
 * The project that a path is in, going by its name and not by where its links lead: the nearest
 * repository around it, or else the working folder, one of `known`, or the parent of `.toolfit`.
 * The home folder is no project, since its links are the user's own.
 */
export function projectAround(path: string, known: Iterable<string> = []): string | undefined {
  const home = homeFolder();
  const roots = new Set([".", ...known].map((folder) => resolve(folder)));
  const steps = upward(resolve(path)).reverse();
  let project: string | undefined;
  let isInRepository = false;
  for (const [at, folder] of steps.slice(0, -1).entries()) {
    // What lies behind a link must not be taken for the project.
    if (project !== undefined && isLink(folder)) break;
    if (home !== undefined && folder === resolve(home)) {
      [project, isInRepository] = [undefined, false];
    } else if (statOf(join(folder, ".git"))) [project, isInRepository] = [folder, true];
    else if (!isInRepository && (roots.has(folder) || basename(steps[at + 1]) === ".toolfit")) {
      project = folder;
    }
  }
  return project;
}

/** Whether a symbolic link is at a path, even one that leads nowhere. */
export function isLink(path: string): boolean {
  return isPermitted({ name: "read", path }) && succeeds(() => Deno.readLinkSync(path));
}
