// Where a write really lands, and whether it may.

import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { ToolfitError } from "../../manifest/errors.ts";
import { ifPossible } from "../failure.ts";
import { statOf } from "../files.ts";
import { isPermitted, missingPermission } from "../permissions.ts";

const MOST_LINKS = 40;

/**
 * The file that a write to `path` changes, after every link. With `within`, a link that leads out
 * of that folder, or into a `.git` folder, is refused.
 */
export function destinationOf(path: string, within?: string): string {
  if (statOf(path)?.isDirectory || /[\\/]$/.test(path)) {
    throw unwritable(path, "this names a folder", "Add a file's name to it");
  }
  if (!isPermitted({ name: "read", path })) {
    if (within === undefined) return path;
    throw missingPermission(`check where ${path} leads`, `--allow-read=${within}`);
  }
  const real = realPath(path);
  if (within === undefined) return real;
  const steps = relative(realPath(within), real);
  if (!isAbsolute(steps) && !/^\.\.([\\/]|$)|(^|[\\/])\.git([\\/]|$)/i.test(steps)) return real;
  throw new ToolfitError(`Cannot write the file: a link leads out of the project, to ${real}`, {
    code: "link-outside-project",
    remedy: "Delete the link. If you do mean that file, name it on the command line",
    file: path,
  });
}

/** Refuses a read-only file. Replacing one would work, since that needs only the folder. */
export function assertWritable(path: string, real: string, { mode }: Deno.FileInfo): void {
  try {
    // Root can open any file, so the mode is asked too.
    if (mode === null || (mode & 0o222) !== 0) return Deno.openSync(real, { write: true }).close();
  } catch (error) {
    if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
  }
  throw unwritable(path, "it is read-only", "Make it writable, and run this again");
}

/** Like `Deno.realPathSync`, also for a path or a link's target that does not exist yet. */
function realPath(path: string, links: number = 0): string {
  if (links > MOST_LINKS) throw new Error("Too many levels of symbolic links");
  if (!isPermitted({ name: "read", path })) return resolve(path);
  try {
    return Deno.realPathSync(path);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound) || dirname(path) === path) throw error;
  }
  const folder = realPath(dirname(path), links);
  const entry = join(folder, basename(path));
  const target = ifPossible(() => Deno.readLinkSync(entry));
  // Behind "missing/.." there may be something after all.
  if (target === undefined) return basename(path) === ".." ? realPath(entry, links + 1) : entry;
  // Not `join`, which would drop a ".." that follows a link.
  return realPath(isAbsolute(target) ? target : folder + sep + target, links + 1);
}

function unwritable(file: string, cause: string, remedy: string): ToolfitError {
  return new ToolfitError(`Cannot write the file: ${cause}`, {
    code: "unwritable-file",
    remedy,
    file,
  });
}
