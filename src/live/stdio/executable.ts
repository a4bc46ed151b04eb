// Finds the file that a command names. The platform is a parameter, so Windows is tested anywhere.

import { posix, win32 } from "node:path";

export interface Lookup {
  windows: boolean;
  /** toolfit's own `PATH`. */
  path: string;
  /** Windows' `PATHEXT`. */
  extensions?: string;
  /** toolfit's own working folder. */
  cwd: string;
  isExecutable(file: string): boolean;
}

/** Whether a command is looked up on `PATH`, as opposed to being a path itself. */
export function isBareName(command: string, windows: boolean): boolean {
  return !(windows ? /[\\/:]/ : /\//).test(command);
}

/**
 * The absolute path of a command, or nothing when there is no such program. A relative path
 * starts from `folder`. A bare name is never looked for there, not even on Windows, where a
 * cloned project could otherwise bring its own `npx.cmd`.
 */
export function findExecutable(command: string, lookup: Lookup, folder = "."): string | undefined {
  const paths = lookup.windows ? win32 : posix;
  const folders = isBareName(command, lookup.windows)
    ? lookup.path.split(paths.delimiter).map((entry) => entry.replace(/^"(.*)"$/, "$1"))
      .filter((entry) => entry !== "")
    : [folder];
  const names = lookup.windows ? withExtensions(command, lookup.extensions) : [command];
  return folders
    .flatMap((entry) => names.map((name) => paths.resolve(lookup.cwd, entry, name)))
    .find(lookup.isExecutable);
}

/** Node ships a shell script `npx` beside `npx.cmd`, so the name alone must not match. */
function withExtensions(command: string, pathExt = ".COM;.EXE;.BAT;.CMD"): string[] {
  const extensions = pathExt.toLowerCase().split(";").filter((extension) => extension !== "");
  return extensions.includes(win32.extname(command).toLowerCase())
    ? [command]
    : extensions.map((extension) => command + extension);
}

export function isBatchFile(path: string): boolean {
  return /\.(?:bat|cmd)$/i.test(path);
}

/**
 * The raw arguments with which `cmd.exe` runs a batch shim so that `args` reach the program
 * behind it intact. `cmd.exe` reads the line twice, for `/c` and again for the shim's `%*`, and
 * each reading takes off one layer of carets.
 */
export function batchArguments(path: string, args: readonly string[]): string[] {
  const escape = (text: string): string => text.replace(/[()[\]%!^"`<>&|;, *?]/g, "^$&");
  const words = [escape(path), ...args.map((word) => escape(escape(quoteForProgram(word))))];
  return ["/d", "/s", "/v:off", "/c", `"${words.join(" ")}"`];
}

/** Quotes as the C runtime expects: backslashes double only in front of a quote. */
function quoteForProgram(word: string): string {
  const escaped = word.replace(/\\+"?|"/g, (match, at: number) => {
    if (match.endsWith('"')) return `${match.slice(0, -1).repeat(2)}\\"`;
    return at + match.length === word.length ? match.repeat(2) : match;
  });
  return `"${escaped}"`;
}
