import { distance } from "fastest-levenshtein";

/** A place in a file. */
export type Location = Pick<ErrorDetails, "file" | "line" | "column">;

/** What a {@linkcode ToolfitError} says beyond its message. */
export interface ErrorDetails {
  /** A stable, kebab-case name for the cause, for programs to test. */
  code: string;
  /** What to do about it, as one sentence. */
  remedy: string;
  /** The file at fault, as the user named it. */
  file?: string;
  /** The line at fault, counted from 1. */
  line?: number;
  /** The column at fault, counted from 1. */
  column?: number;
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

/** The candidate that `word` is most likely a typo for, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase().slice(0, 200);
  let best: string | undefined;
  // Two edits would turn any short word into any other.
  let bestDistance = Math.max(typed.length > 3 ? 2 : 1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase().slice(0, 200);
    const edits = distance(typed, known);
    const typos = abbreviates(typed, known) ? Math.min(edits, 1) : edits;
    if (typos < bestDistance) [best, bestDistance] = [candidate, typos];
  }
  return best;
}

/** Whether `typed` starts `known`, or is two of its letters as `md` is of `markdown`. */
function abbreviates(typed: string, known: string): boolean {
  if (typed.length === 2) return known[0] === typed[0] && known.includes(typed[1], 1);
  return typed !== "" && known.startsWith(typed);
}

/** Returns `value` when it is one of `choices`, and otherwise refuses it, naming the nearest. */
export function oneOf<T extends string>(option: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  const guess = nearest(String(value), choices);
  const all = `one of: ${choices.join(", ")}`;
  throw invalidOption(
    `Unknown value ${JSON.stringify(value)} for ${option}`,
    guess === undefined ? `Use ${all}` : `Did you mean "${guess}"? It takes ${all}`,
  );
}

/** The error for a command line that does not make sense as a whole. */
export function usageError(message: string, remedy: string): ToolfitError {
  return new ToolfitError(message, { code: "usage", remedy });
}

/** The error for an option's value. */
export function invalidOption(message: string, remedy: string): ToolfitError {
  return new ToolfitError(message, { code: "invalid-option", remedy });
}

/** What was thrown, if it is a failure that the user can act on. Anything else is thrown again. */
export function caught(error: unknown): ToolfitError {
  if (error instanceof ToolfitError) return error;
  throw error;
}

/** The result of some work, or its {@linkcode ToolfitError}. */
export function attempt<T>(work: () => T): T | ToolfitError {
  try {
    return work();
  } catch (error) {
    return caught(error);
  }
}
