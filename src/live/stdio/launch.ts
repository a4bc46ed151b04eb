// Decides whether and how a server is started. Nothing else in toolfit starts one.

import { isAbsolute, resolve } from "node:path";
import { ToolfitError } from "../../manifest/errors.ts";
import type { StdioServer } from "../../manifest/server.ts";
import { messageOf, ServerError } from "../failure.ts";
import { statOf } from "../files.ts";
import { isDigestOf, mayRun, shellQuote, widerGrant } from "../grants.ts";
import { isPermitted, missingPermission, readVariable, WINDOWS } from "../permissions.ts";
import { redactWords } from "../secrets.ts";
import type { Grants, Target } from "../target.ts";
import type { Transcript } from "../transcript.ts";
import type { TransportContext } from "../transport.ts";
import { serverEnvironment } from "./environment.ts";
import { batchArguments, findExecutable, isBareName, isBatchFile } from "./executable.ts";

export type LaunchContext = Pick<TransportContext, "target" | "options" | "transcript">;

/** A command that may start. */
export interface Approved {
  /** The file that the command names. */
  path: string;
  /** The program that runs it: itself, or for a batch file the shell. */
  program: string;
  env: Record<string, string>;
}

/** Throws `problem` unless the user allowed a command. Gives its command line, redacted. */
export function checkRun(
  { command, args, cwd }: StdioServer,
  { origin, project }: Pick<Target, "origin" | "project">,
  grants: Grants | undefined,
  redact: (text: string) => string,
  problem: string = "Starting a server needs a grant. Not started",
): string {
  const line = shellQuote(redactWords([command, ...args], redact)) +
    (cwd === undefined ? "" : ` (in ${redact(cwd)})`);
  const path = locate(command, cwd) ?? command;
  const identity = foldCase(path);
  // A relative path means something else from where the user stands.
  const name = cwd && !isBareName(command, WINDOWS) ? identity : command;
  const isSame = (granted: string): boolean =>
    [undefined, project].some((from) => identify(granted, from) === identity) ||
    isDigestOf(granted, [name, path]);
  if (mayRun(path, isSame, grants)) return line;
  const flag = widerGrant("--allow-run", grants?.run, name, redact);
  throw new ToolfitError(`${problem}: ${line}`, {
    code: "run-not-granted",
    file: origin,
    remedy: `If you trust that command line, add ${flag}`,
  });
}

/** Checks the grant and the environment, and shows a file's command line. */
export function approve(spec: StdioServer, context: LaunchContext): Approved {
  const { target: { origin }, options, transcript } = context;
  const command = transcript.redact(spec.command);
  const path = locate(spec.command, spec.cwd);
  // A whole command line in place of the command: no grant would help.
  if (/\s/.test(spec.command) && (path === undefined || isMissing(path))) {
    throw commandNotFound(command);
  }
  const line = checkRun(spec, context.target, options.grants, transcript.redact);

  const env = serverEnvironment({ entry: spec.env, origin, typed: options.env, windows: WINDOWS });
  if (isBareName(spec.command, WINDOWS) && !isPermitted({ name: "env", variable: "PATH" })) {
    throw missingPermission(`look for ${command} on PATH`, "--allow-env=PATH,HOME");
  }
  if (path === undefined) throw commandNotFound(command);
  if (isBareName(path, WINDOWS) && !findsTheSame(env.PATH, spec.cwd)) {
    throw missingPermission(`look for ${command} on PATH`, "--allow-read");
  }
  const viaShell = WINDOWS && isBatchFile(path);
  const program = viaShell ? locate("cmd.exe") ?? "cmd.exe" : path;
  if (!isPermitted({ name: "run", command: program })) {
    const name = viaShell ? "cmd" : shellQuote(command);
    throw missingPermission(`start ${name}`, `--allow-run=${name}`);
  }
  if (viaShell && spec.args.some((word) => /[\r\n]/.test(word))) {
    throw cannotStart(command, "a batch file cannot take an argument with a line break");
  }

  if (origin !== undefined) {
    const names = Object.keys(spec.env ?? {});
    transcript.notice(
      `Starting from ${origin}: ${line}${names.length > 0 ? ` (sets ${names.join(", ")})` : ""}`,
    );
  }
  return { path, program, env };
}

/** Starts a command, if it may start. */
export function launch(spec: StdioServer, context: LaunchContext): Deno.ChildProcess {
  const { path, program, env } = approve(spec, context);
  const viaShell = program !== path;
  try {
    return new Deno.Command(program, {
      args: viaShell ? batchArguments(path, spec.args) : spec.args,
      windowsRawArguments: viaShell,
      cwd: spec.cwd,
      env,
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
      // A process group of its own, so that what a wrapper starts can be ended with it.
      detached: !WINDOWS,
    }).spawn();
  } catch (error) {
    throw explain(error, spec, context.transcript);
  }
}

/** The program's absolute path. Without permission to look, Deno is left to find the name. */
export function locate(command: string, folder?: string): string | undefined {
  let cannotLook = false;
  const isExecutable = (path: string): boolean => {
    if (!isPermitted({ name: "read", path })) {
      cannotLook = true;
      return false;
    }
    const info = statOf(path);
    return info?.isFile === true && (WINDOWS || ((info.mode ?? 0) & 0o111) !== 0);
  };
  const found = findExecutable(command, {
    windows: WINDOWS,
    path: readVariable("PATH") ?? "",
    extensions: readVariable("PATHEXT"),
    cwd: Deno.cwd(),
    isExecutable,
  }, folder);
  if (found !== undefined) return found;
  if (isBareName(command, WINDOWS)) return cannotLook ? command : undefined;
  return resolve(Deno.cwd(), folder ?? ".", command);
}

/** Whether Deno, which searches the server's `PATH` from its folder, finds what toolfit would. */
function findsTheSame(serverPath: string = "", folder?: string): boolean {
  if (WINDOWS || serverPath !== (readVariable("PATH") ?? "")) return false;
  return folder === undefined || serverPath.split(":").every((entry) => entry.startsWith("/"));
}

/** What two commands must share to be the same one. */
export function identify(command: string, folder?: string): string {
  return foldCase(locate(command, folder) ?? command);
}

function foldCase(path: string): string {
  return WINDOWS ? path.toLowerCase() : path;
}

function isMissing(path: string): boolean {
  return isAbsolute(path) && isPermitted({ name: "read", path }) && statOf(path) === undefined;
}

function explain(error: unknown, spec: StdioServer, transcript: Transcript): ToolfitError {
  const command = transcript.redact(spec.command);
  const { cwd } = spec;
  if (cwd && isPermitted({ name: "read", path: cwd }) && !statOf(cwd)?.isDirectory) {
    return folderNotFound(spec, transcript);
  }
  if (error instanceof Deno.errors.NotFound) return commandNotFound(command);
  if (error instanceof Error && error.name === "NotCapable") {
    return missingPermission(`start ${command} with LD_* or DYLD_* set`, "an unscoped --allow-run");
  }
  return cannotStart(command, transcript.excerpt(messageOf(error)));
}

export function folderNotFound({ command, cwd }: StdioServer, { redact }: Transcript): ServerError {
  return new ServerError(redact(`Cannot start ${command}: no folder "${cwd}"`), {
    code: "folder-not-found",
    remedy: "Correct the server's working folder",
  });
}

export function commandNotFound(command: string): ServerError {
  return new ServerError(`Command not found: ${shellQuote(command)}`, {
    code: "command-not-found",
    remedy: /\s/.test(command)
      ? "Give the program alone as the command, and the rest as its arguments"
      : "Install it, or give its full path",
  });
}

function cannotStart(command: string, reason: string): ServerError {
  return new ServerError(`Cannot start ${shellQuote(command)}: ${reason}`, {
    code: "cannot-start",
    remedy: "Check that it is an executable file, or put its interpreter in front of it",
  });
}
