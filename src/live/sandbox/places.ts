// Paths on the real disk. srt mounts a path only where it really is, so links are resolved first.
import { ifPossible } from "../failure.ts";
import { upward } from "../files.ts";
import { homeFolder, isPermitted } from "../permissions.ts";

/** A path with every link followed, or nothing where it does not exist. */
export function realOf(path: string): string | undefined {
  return isPermitted({ name: "read", path })
    ? ifPossible(() => Deno.realPathSync(path))
    : undefined;
}

/** Whether a path is one of some folders, or lies in one. */
export function isWithin(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => `${path}/`.startsWith(folder === "/" ? "/" : `${folder}/`));
}

/** A path and the folders above it, the nearest first, without the disk's root. */
export function belowRoot(path: string): string[] {
  return upward(path).slice(0, -1);
}

/** The user's home folder, with every link followed. */
export function realHome(): string | undefined {
  const home = homeFolder();
  return home && (realOf(home) ?? home);
}
