import type { Power } from "./command.ts";

interface PowerFlags {
  output?: unknown;
  allowRun?: unknown;
  allowNet?: unknown;
}

const URL_START = /^https?:\/\//i;

/** Whether a word on the command line is a server's URL. */
export function isUrl(word: string): boolean {
  return URL_START.test(word);
}

/**
 * Gives up each blanket permission that this command line has no use for. A scoped permission is
 * the user's own grant and stays: Deno can drop a kind of permission, but not narrow it.
 */
export function dropUnneededPowers(
  flags: PowerFlags,
  operands: readonly string[],
  declared: readonly Power[],
): void {
  const net = flags.allowNet !== undefined || operands.some(isUrl) || !isBlanket("net");
  const needed: Record<Power, boolean> = {
    run: flags.allowRun !== undefined,
    net,
    // A remote server's login may be refreshed, and then saved.
    write: flags.output !== undefined || net,
  };
  for (const name of ["run", "net", "write"] as const) {
    if (!needed[name] && !declared.includes(name) && isBlanket(name)) {
      Deno.permissions.revokeSync({ name });
    }
  }
}

function isBlanket(name: Power): boolean {
  return Deno.permissions.querySync({ name }).state === "granted";
}
