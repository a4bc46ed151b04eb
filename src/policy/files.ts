// What can go wrong with any file that a team keeps in git.
import { type Location, ToolfitError } from "../manifest/errors.ts";
import { isObject } from "../manifest/json.ts";
import { positionAt } from "../manifest/jsonc.ts";

/** Refuses a text with git's conflict markers. No JSON string can hold one at a line's start. */
export function assertMerged(text: string, code: string, remedy: string, file?: string): void {
  const marker = /^(?:<{7}|>{7})(?: |$)/m.exec(text);
  if (marker === null) return;
  const place = { file, ...positionAt(text, marker.index) };
  throw new ToolfitError("The file has a merge conflict", { code, remedy, ...place });
}

/** Refuses a format that a later toolfit wrote, before its new keys are taken for faults. */
export function assertReadable(value: unknown, what: string, place: () => Location): void {
  if (!isObject(value) || !Number.isInteger(value.version) || value.version as number <= 1) return;
  throw new ToolfitError(
    `The ${what} has version ${value.version}, which is newer than this toolfit can read`,
    { code: `newer-${what}`, remedy: "Upgrade toolfit", ...place() },
  );
}
