// One file's new content, made ready beside it so that putting it in place hardly ever fails.

import { dirname, join } from "node:path";
import { succeeds } from "../failure.ts";

/** A change that has touched nothing yet. */
export interface Draft {
  /** Whether `commit` writes into the file itself, and so can fail halfway. */
  isInPlace: boolean;
  commit(): void;
  /** Deletes the temporary file, if it is still there. */
  discard(): void;
}

const DRAFT_NAME = /^\.toolfit-[\da-f-]{36}\.tmp$/;

/** Prepares `bytes` for `path`, or with `null` its deletion. The file keeps its owner and mode. */
export function draftFor(
  path: string,
  bytes: Uint8Array | null,
  existing?: Deno.FileInfo,
  mode: number | undefined = existing?.mode ?? undefined,
): Draft {
  const draft = join(dirname(path), `.toolfit-${crypto.randomUUID()}.tmp`);
  const discard = (): void => void succeeds(() => Deno.removeSync(draft));
  try {
    // For a deletion it stays empty, and shows that the folder can be changed.
    Deno.writeFileSync(draft, bytes ?? new Uint8Array(), { createNew: true, mode: mode && 0o600 });
    if (bytes === null) return { isInPlace: false, commit: () => Deno.removeSync(path), discard };
    const overwrite = (): void => {
      discard();
      Deno.writeFileSync(path, bytes, { mode: mode === existing?.mode ? undefined : mode });
    };
    flush(draft);
    // A new file in its place would lose the other hard links, or the owner.
    const isInPlace = existing !== undefined &&
      ((existing.nlink ?? 1) > 1 || !takeOwner(draft, existing));
    if (mode !== undefined) succeeds(() => Deno.chmodSync(draft, mode & 0o7777));
    const replace = (): void => {
      try {
        Deno.renameSync(draft, path);
      } catch (error) {
        // A single file that is mounted into a container cannot be replaced.
        if ((error as { code?: string }).code !== "EBUSY") throw error;
        overwrite();
      }
    };
    return { isInPlace, commit: isInPlace ? overwrite : replace, discard };
  } catch (error) {
    discard();
    throw error;
  }
}

/** Deletes the drafts that a killed run left. The caller must hold the folder's lock. */
export function sweepDrafts(folder: string): void {
  for (const { name } of Deno.readDirSync(folder)) {
    if (DRAFT_NAME.test(name)) succeeds(() => Deno.removeSync(join(folder, name)));
  }
}

/** Without this, a power cut after the rename can leave an empty file. */
function flush(path: string): void {
  const file = Deno.openSync(path, { write: true });
  succeeds(() => file.syncDataSync());
  file.close();
}

function takeOwner(draft: string, { uid, gid }: Deno.FileInfo): boolean {
  return uid === null || succeeds(() => Deno.chownSync(draft, uid, gid));
}
