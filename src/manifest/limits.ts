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
