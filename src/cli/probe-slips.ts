// Targets that were surely meant as something else. Read as packages, some would run a
// stranger's code, since anyone can publish one named after a program.
import { statOf } from "./files.ts";
import { usageError } from "./options.ts";

const LAUNCHERS =
  /^(bash|bunx?|cargo|deno|docker|dotnet|go|java|node|npm|npx|php|pipx|pnpm|pnpx|podman|python[\d.]*|ruby|sh|tsx|uvx?|yarn)$/;
const ADDRESS = /^(localhost|\d+(\.\d+){3}|\[[\da-f:]+\]|[\w.-]{2,}(?=:\d))(:\d+)?(\/|$)/i;
const MCP_PROBE_COMMANDS = new Map([
  ["init", "To write a sidecar, use: toolfit probe TARGET --init"],
  ["doctor", "There is no doctor: probe the server itself"],
]);

/** Refuses a command line, an address without its scheme, and mcp-probe's own commands. */
export function assertNoSlip(target: string, args: readonly string[]): void {
  if (statOf(target) !== undefined) return;
  const [first] = target.split(" ");
  if (LAUNCHERS.test(first)) {
    // The arguments are not repeated: their secrets are not known yet.
    const rest = args.length > 0 || first !== target ? " ..." : "";
    throw usageError(
      `${first} is a command, and a command line goes after --`,
      `Write: toolfit probe --allow-run=${first} -- ${first}${rest}`,
    );
  }
  const host = target.startsWith("npm:") ? undefined : ADDRESS.exec(target)?.[1];
  if (host !== undefined) {
    throw usageError(`The address of ${host} has no scheme`, "Begin it with http:// or https://");
  }
  const instead = MCP_PROBE_COMMANDS.get(target);
  if (instead !== undefined) {
    throw usageError(`"${target}" is a command of mcp-probe, and not a server`, instead);
  }
}
