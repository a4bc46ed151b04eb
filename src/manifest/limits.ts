import { ToolfitError } from "./errors.ts";

/** Input beyond these is refused. Each is far above real use; `docs/limits.md` lists them. */
export const LIMITS = {
  /** Bytes in one file, on standard input, or in all pages of one listing. */
  inputBytes: 64 * 1024 * 1024,
  /** Bytes in one message from a server. */
  messageBytes: 64 * 1024 * 1024,
  /** Objects and arrays inside one another. Recursive code can rely on it. */
  nesting: 200,
  /** Tools of one server. */
  tools: 50_000,
  /** Pages of one listing. */
  pages: 1_000,
} as const;

/** Whether objects and arrays nest deeper than `levels`. Never recurses further than that. */
export function nestsDeeperThan(value: unknown, levels: number = LIMITS.nesting): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  const members: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return members.some((member) => nestsDeeperThan(member, levels - 1));
}

/** Refuses a value that nests beyond the limit, or that contains itself. */
export function assertShallow(value: unknown, file?: string): void {
  if (nestsDeeperThan(value)) throw tooDeep(file);
}

/** The error for input beyond {@linkcode LIMITS.nesting}. */
export function tooDeep(file?: string): ToolfitError {
  return new ToolfitError(`The JSON nests more than ${LIMITS.nesting} levels deep`, {
    code: "too-deep",
    remedy: "Flatten the deepest value; a schema can refer to its parts with $ref",
    file,
  });
}
