// The one way in which toolfit changes files.

import { dirname } from "node:path";
import { decodeText, encodeLike } from "../../manifest/decode.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { ifPossible, succeeds } from "../failure.ts";
import { fileError, readBytes, statOf } from "../files.ts";
import { track } from "../shutdown.ts";
import { assertWritable, destinationOf } from "./destination.ts";
import { type Draft, draftFor, sweepDrafts } from "./draft.ts";

/** What is to become of one file. */
export interface FileWrite {
  file: string;
  /** The new content, or `null` to delete the file. */
  after: string | Uint8Array | null;
  /**
   * The text that `after` was worked out from, or `null` if there was no file. If that no longer
   * holds, the error is `file-changed`. A text also keeps the file's encoding.
   */
  before?: string | null;
  /** By default, the mode that the file has. */
  mode?: number;
  /** For a path that toolfit chose: the folder that no link may lead it out of. */
  within?: string;
}

interface Step extends FileWrite {
  real: string;
}

const MOST_ATTEMPTS = 20;

/**
 * Makes all of the changes or none, creating folders as needed. A link stays a link, a file keeps
 * its owner and mode, and a read-only file is refused. Other runs of toolfit wait their turn.
 *
 * Only a killed process can stop between two files. They change in the order given, so put first
 * what a second run needs in order to finish the job, such as an undo record.
 *
 * A single file that the user named may be a device or a pipe, such as /dev/stdout.
 */
export async function writeFiles(changes: readonly FileWrite[]): Promise<void> {
  const [only] = changes.length === 1 ? changes : [];
  if (only && only.after !== null && only.within === undefined && isDevice(only.file)) {
    return await Deno.writeFile(only.file, encoded(only.after)).catch((error) => {
      throw fileError(error, "write", only.file);
    });
  }
  const steps = changes
    .map((change) => ({
      ...change,
      real: on(change, () => destinationOf(change.file, change.within)),
    }));
  const made: string[] = [];
  const locks: Deno.FsFile[] = [];
  try {
    for (const step of steps.filter(({ after }) => after !== null)) {
      on(step, () => makeFolder(dirname(step.real), made));
    }
    // In one order for every run, so that no two wait for each other.
    for (const folder of [...new Set(steps.map(({ real }) => dirname(real)))].sort()) {
      await lockFolder(folder, locks);
    }
    await withoutInterruption(() => commit(steps));
  } catch (error) {
    for (const folder of made.reverse()) succeeds(() => Deno.removeSync(folder));
    throw error;
  } finally {
    for (const lock of locks) lock.close();
  }
}

/** Whether a path is a device or a pipe, which can be written but not replaced. */
function isDevice(path: string): boolean {
  const info = statOf(path);
  return info !== undefined && !info.isFile && !info.isDirectory;
}

/**
 * Runs `work`, which reads files and then writes them, again when another run got in between.
 * A change to one of `readOnce`, which `work` does not read again, stays an error.
 */
export async function retryOnChange<T>(
  work: () => Promise<T>,
  readOnce: readonly string[] = [],
): Promise<T> {
  for (let attempt = 1;; attempt++) {
    try {
      return await work();
    } catch (error) {
      const isChanged = error instanceof ToolfitError && error.code === "file-changed";
      if (!isChanged || readOnce.includes(error.file!) || attempt === MOST_ATTEMPTS) throw error;
    }
  }
}

/** The error for a file that is no longer as it was read. */
export function fileChanged(file: string): ToolfitError {
  return new ToolfitError("Another program changed this file just now, so nothing was written", {
    code: "file-changed",
    remedy: "Run the command again",
    file,
  });
}

/** While something that can be killed is tracked, Ctrl-C waits for the event loop. */
async function withoutInterruption(work: () => void): Promise<void> {
  const untrack = track({ kill(): void {} });
  try {
    work();
    await new Promise((resolve) => setTimeout(resolve));
  } finally {
    untrack();
  }
}

/** Synchronous, so that nothing else in the program can end it halfway. */
function commit(steps: readonly Step[]): void {
  const ready: { step: Step; draft: Draft; undo(): void }[] = [];
  const done: typeof ready = [];
  try {
    for (const step of steps) {
      const prepared = on(step, () => prepare(step));
      if (prepared !== undefined) ready.push({ step, ...prepared });
    }
    for (const one of ready) {
      if (one.draft.isInPlace) done.push(one);
      on(one.step, one.draft.commit);
      if (!one.draft.isInPlace) done.push(one);
    }
  } catch (error) {
    for (const { undo } of done.reverse()) succeeds(undo);
    throw error;
  } finally {
    for (const { draft } of ready) draft.discard();
  }
}

/** Checks one change and drafts it. Gives nothing when the file is already as it should be. */
function prepare(
  { file, real, before, after, mode }: Step,
): { draft: Draft; undo(): void } | undefined {
  const existing = statOf(real);
  if (existing?.isFile === false) throw new Error("It is not a regular file");
  // A file that may be written but not read can still be replaced.
  const old = existing && ifPossible(() => readBytes(real));
  const bytes = typeof after === "string" && typeof before === "string" && old !== undefined
    ? encodeLike(old, after)
    : after === null
    ? null
    : encoded(after);
  if (bytes === null ? existing === undefined : mode === undefined && isEqual(bytes, old)) return;
  const now = (): string | null =>
    existing === undefined ? null : decodeText(old ?? readBytes(file), file);
  if (before !== undefined && before !== now()) throw fileChanged(file);
  if (existing !== undefined) assertWritable(file, real, existing);
  return {
    draft: draftFor(real, bytes, existing, mode),
    undo: () => {
      if (existing === undefined) Deno.removeSync(real);
      else if (old !== undefined) draftFor(real, old, existing).commit();
    },
  };
}

/** The lock is on the folder itself: it leaves no file behind, and ends with its process. */
async function lockFolder(folder: string, locks: Deno.FsFile[]): Promise<void> {
  if (statOf(folder) === undefined) return;
  try {
    locks.push(Deno.openSync(folder));
    await locks.at(-1)!.lock(true);
    sweepDrafts(folder);
  } catch {
    // Windows and some network file systems cannot lock a folder. `before` is still compared.
  }
}

function makeFolder(folder: string, made: string[]): void {
  const missing: string[] = [];
  for (let at = folder; at !== dirname(at) && statOf(at) === undefined; at = dirname(at)) {
    missing.unshift(at);
  }
  if (missing.length > 0) Deno.mkdirSync(folder, { recursive: true });
  // A folder that may not be read only looks missing.
  made.push(...missing.filter((one) => statOf(one) !== undefined));
}

function on<T>({ file }: FileWrite, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw fileError(error, "write", file);
  }
}

function encoded(content: string | Uint8Array): Uint8Array {
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

function isEqual(a: Uint8Array, b?: Uint8Array): boolean {
  return a.length === b?.length && a.every((byte, at) => byte === b[at]);
}
