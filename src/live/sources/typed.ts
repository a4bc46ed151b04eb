// Servers that the user typed: a URL, an npm package, a script or a command.
import { isAbsolute, sep } from "node:path";
import { usageError } from "../../manifest/errors.ts";
import { ifPossible } from "../failure.ts";
import { WINDOWS } from "../permissions.ts";
import { recordableSpec } from "../recordable.ts";
import { type ServerSpec, type StdioServer, withSettings } from "../../manifest/server.ts";
import { startOf, statOf } from "../files.ts";
import { isUrl, type SourceOptions, toRecord, typedEnv, typedHeaders } from "./options.ts";
import type { LiveSource } from "./types.ts";

const RUNNERS: readonly (readonly [extension: RegExp, runner: readonly string[]])[] = [
  [/\.[cm]?js$/i, ["node"]],
  [/\.[cm]?ts$/i, ["deno", "run", "--allow-all"]],
  [/\.py$/i, [WINDOWS ? "python" : "python3"]],
  [/\.sh$/i, ["sh"]],
  [/\.(exe|cmd|bat)$/i, []],
];
/** How a script, an ELF file, a Mach-O file and a universal binary begin. */
const PROGRAM_STARTS = ["#!", "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"];

/** The server that an operand names, if it names one and not a file of data. */
export function typedSpec(
  operand: string,
  args: readonly string[],
  flags: SourceOptions,
): ServerSpec | undefined {
  if (isUrl(operand)) {
    if (flags.transport === "stdio") {
      throw usageError("A URL cannot be reached over stdio", "Use --transport http or sse");
    }
    if (args.length > 0) {
      throw usageError("A URL takes no server arguments", "Give either the URL or a command");
    }
    return { transport: flags.transport ?? "auto", url: operand };
  }
  if (operand.startsWith("npm:")) return npmSpec(operand.slice(4), args);
  const runner = RUNNERS.find(([extension]) => extension.test(operand))?.[1] ??
    (isProgram(operand) ? [] : undefined);
  if (runner === undefined) return undefined;
  // Without a folder in it, a program's name would be looked up on PATH.
  const script = runner.length > 0 || isAbsolute(operand) || /[\\/]/.test(operand)
    ? operand
    : `.${sep}${operand}`;
  return commandSpec([...runner, script, ...args]);
}

/** Runs a package from npm. */
export function npmSpec(name: string, args: readonly string[]): StdioServer {
  if (name === "" || name.startsWith("-")) {
    throw usageError(
      `"${name}" is not a package's name`,
      "Write it as npm:<package>, such as npm:@scope/server@1.2.3",
    );
  }
  return commandSpec(["npx", "--yes", name, ...args]);
}

/** Runs the words as they are. */
export function commandSpec([command, ...args]: readonly string[]): StdioServer {
  return { transport: "stdio", command, args };
}

/** A typed server as a source, to be recorded with the variables and headers typed for it. */
export function typedSource(spec: ServerSpec, flags: SourceOptions): LiveSource {
  if (spec.transport === "stdio" && flags.transport !== undefined && flags.transport !== "stdio") {
    throw usageError(
      `--transport ${flags.transport} needs a URL`,
      "Leave it out for a server that is started",
    );
  }
  const named = spec.transport === "stdio" ? typedEnv(flags) : typedHeaders(flags);
  const typed = named.length > 0 ? withSettings(spec, toRecord(named, "template")) : spec;
  const recorded = recordableSpec(typed, typed, true);
  const name = recorded.transport === "stdio"
    ? [recorded.command, ...recorded.args].join(" ")
    : recorded.url;
  return { kind: "live", name, target: { spec }, recorded: { spec: recorded } };
}

/** An executable file that starts as a script or a binary does. Some disks mark every file so. */
function isProgram(path: string): boolean {
  const info = statOf(path);
  if (!info?.isFile || ((info.mode ?? 0) & 0o111) === 0) return false;
  const start = String.fromCharCode(...ifPossible(() => startOf(path, 4)) ?? []);
  return PROGRAM_STARTS.some((magic) => start.startsWith(magic));
}
