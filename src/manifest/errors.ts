import { distance } from "fastest-levenshtein";

/** A place in a file. Lines and columns count from 1. */
export interface Location {
  /** The file as the user named it. */
  file?: string;
  /** The line, where there is one. */
  line?: number;
  /** The column, where there is one. */
  column?: number;
}

/** What a {@linkcode ToolfitError} says beyond its message. */
export interface ErrorDetails extends Location {
  /** A stable, kebab-case name for the cause, for programs to test. */
  code: string;
  /** What to do about it, as one sentence. */
  remedy: string;
  /** The error underneath, if any. */
  cause?: unknown;
}

/**
 * A failure that the user can act on: bad input, a missing grant or a broken server.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { parseManifest, ToolfitError } from "@toolfit/toolfit";
 *
 * assert.throws(
 *   () => parseManifest('{"tools": [}', { file: "tools.json" }),
 *   (error) => error instanceof ToolfitError && error.code === "invalid-json" && error.line === 1,
 * );
 * ```
 */
export class ToolfitError extends Error {
  /** A stable, kebab-case name for the cause. */
  readonly code: string;
  /** What to do about it. */
  readonly remedy: string;
  /** The file at fault, where there is one. */
  readonly file?: string;
  /** The line at fault, counted from 1. */
  readonly line?: number;
  /** The column at fault, counted from 1. */
  readonly column?: number;

  /** Takes the cause as `message`, without the place, which `details` holds. */
  constructor(message: string, details: ErrorDetails) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.name = "ToolfitError";
    this.code = details.code;
    this.remedy = details.remedy;
    this.file = details.file;
    this.line = details.line;
    this.column = details.column;
  }
}

/** The place and the cause on one line: `tools.json:3:14: expected a comma`. */
export function describeError({ file, line, column, message }: ToolfitError): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(":");
  if (place === "") return message;
  return file === undefined ? `line ${line}, column ${column}: ${message}` : `${place}: ${message}`;
}

/** The candidate that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase().slice(0, 200);
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase().slice(0, 200);
    const edits = distance(typed, known);
    const slips = typed !== "" && known.startsWith(typed) ? Math.min(edits, 1) : edits;
    if (slips < bestDistance) [best, bestDistance] = [candidate, slips];
  }
  return best;
}

/** Returns `value` when it is one of `choices`, and otherwise refuses it, naming the nearest. */
export function oneOf<T extends string>(option: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  const guess = nearest(String(value), choices);
  const all = `one of: ${choices.join(", ")}`;
  throw new ToolfitError(`Unknown value ${JSON.stringify(value)} for ${option}`, {
    code: "invalid-option",
    remedy: guess === undefined ? `Use ${all}` : `Did you mean "${guess}"? It takes ${all}`,
  });
}
