// Starts a server through srt, Anthropic's sandbox runtime. Any doubt means that it does not start.
import { join } from "node:path";
import { ToolfitError } from "../../manifest/errors.ts";
import type { StdioServer } from "../../manifest/server.ts";
import { quoted } from "../../policy/shape.ts";
import { ServerError } from "../failure.ts";
import { statOf } from "../files.ts";
import { isPermitted, missingPermission, readVariable } from "../permissions.ts";
import { track } from "../shutdown.ts";
import { approve, folderNotFound, type LaunchContext, locate } from "../stdio/launch.ts";
import { openStdio } from "../stdio/transport.ts";
import type { Sandbox } from "../target.ts";
import type { Transport, TransportContext } from "../transport.ts";
import { denialIn, errorTexts } from "./denials.ts";
import { argumentNeeds, needsOf, startPath } from "./needs.ts";
import { fetchPackage, packageCache } from "./packages.ts";
import { realOf } from "./places.ts";
import { protect } from "./protect.ts";
import { NODE_PROXY, scriptOf, STARTED } from "./script.ts";
import { accessOf, settingsOf, standInFolders, withNeeds } from "./settings.ts";

/** The program that makes the sandbox. It needs a grant of its own. */
const SANDBOX_COMMAND = "srt";

const INSTALL = "Run npm install --global @anthropic-ai/sandbox-runtime, with Node 22 or later. " +
  "On Linux, also install bubblewrap, socat and ripgrep";
const CERTIFICATES = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR"];
const WATCH_MS = 500;
const MAX_DENIALS = 20;

/** Starts a target's server in its sandbox, and speaks to it on its standard streams. */
export async function openSandboxed(
  sandbox: Sandbox,
  context: TransportContext,
): Promise<Transport> {
  const { target, transcript } = context;
  const spec = startable(context);
  const srt = approveSrt(context);
  const server = approve(spec, context);
  const listed = accessOf(sandbox, target.origin);
  const cwd = realOf(spec.cwd ?? Deno.cwd());
  if (cwd === undefined) throw folderNotFound(spec, transcript);
  const { program, args, folder } = await fetchPackage(spec, server.path, context) ??
    { program: server.path, args: spec.args };
  const python = folder && join(folder, "bin", "python");
  const [own, ...others] = [program, python, locate("bash"), locate("socat")]
    .map((path) => path === undefined ? { read: [], path: [] } : needsOf(path));
  const ofSrt = needsOf(srt).read;

  const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "toolfit-" }));
  const [temp, preload, settings] = ["tmp", "proxy.cjs", "srt.json"].map((n) => join(scratch, n));
  // What runs outside the sandbox at the next start must not be the server's to change.
  const protection = protect(listed.root, listed.write, [packageCache(), ...ofSrt]);
  let reported: string | undefined;
  const watch = setInterval(() => {
    reported = protection.changed();
    if (reported !== undefined) context.fail(unprotected(reported));
  }, WATCH_MS);
  const cleanUp = (): void => {
    clearInterval(watch);
    // The server may have ended before the next look.
    const path = reported === undefined ? protection.changed() : undefined;
    if (path !== undefined) {
      transcript.notice(
        `${path} was made, replaced or removed while a sandboxed server ran. If that was not you, review it`,
      );
    }
    protection.release();
    if (statOf(scratch)) Deno.removeSync(scratch, { recursive: true });
  };
  try {
    Deno.mkdirSync(temp);
    Deno.writeTextFileSync(preload, NODE_PROXY);
    const access = withNeeds(listed, [
      ...[own, ...others].flatMap(({ read }) => read),
      ...argumentNeeds(args, cwd),
      // Its filter of system calls runs inside.
      ...ofSrt.filter((path) => path.endsWith("/node_modules")),
      ...[folder, ...CERTIFICATES.map(readVariable)].flatMap((path) =>
        (path && realOf(path)) || []
      ),
      // The sockets of srt's proxy are there.
      scratch,
    ], temp);
    Deno.writeTextFileSync(settings, JSON.stringify(settingsOf(access, protection.paths)));
    const script = scriptOf({
      program: startPath(program),
      args,
      cwd,
      standIns: standInFolders(access, cwd),
      env: {
        NODE_USE_ENV_PROXY: "1",
        XDG_CACHE_HOME: temp,
        ...server.env,
        TMPDIR: temp,
        PATH: [...own.path, server.env.PATH].join(":"),
        // Deno would load it too, and lack the permission for that.
        ...own.read.some((path) => /\/node(js)?$/.test(path)) && {
          NODE_OPTIONS: `--require ${JSON.stringify(preload)} ${server.env.NODE_OPTIONS ?? ""}`,
        },
      },
    });
    const name = target.name === undefined ? "the server" : quoted(target.name);
    const about = { cwd, server: name, guarded: protection.paths };
    const transport = openStdio({
      transport: "stdio",
      command: srt,
      args: ["--debug", "--settings", settings, "-c", script.command],
      // srt leaves files of its own in a writable working folder.
      cwd: scratch,
      env: { ...script.env, TMPDIR: scratch, CLAUDE_CODE_TMPDIR: temp },
    }, watching(forSrt(context), (text) => denialIn(text, access, about)));
    let closing: Promise<void> | undefined;
    const close = (): Promise<void> => {
      // A failure that is reported now would reach nobody. `cleanUp` looks once more.
      clearInterval(watch);
      return closing ??= transport.close().then(cleanUp).catch(() => {}).finally(untrack);
    };
    const untrack = track({ close, kill: cleanUp });
    return { ...transport, close };
  } catch (error) {
    cleanUp();
    throw error;
  }
}

/** The version of its package that a server would run. Asking `npx` or `uvx` would run its code. */
export async function fetchedVersion(context: LaunchContext): Promise<string | undefined> {
  const spec = startable(context);
  approveSrt(context);
  return (await fetchPackage(spec, approve(spec, context).path, context))?.version;
}

/** srt's command is toolfit's own, and no variable of the user's is meant for it. */
function forSrt<Context extends LaunchContext>(context: Context): Context {
  const { target: { spec }, options } = context;
  return { ...context, target: { spec }, options: { ...options, env: undefined } };
}

function startable({ target: { spec, origin } }: LaunchContext): StdioServer {
  if (spec.transport !== "stdio" || !["linux", "darwin"].includes(Deno.build.os)) {
    throw new ToolfitError("A sandbox holds only a server that toolfit starts, on Linux or macOS", {
      code: "sandbox-unavailable",
      remedy: 'To run the server with all of your rights, remove "sandbox" from its entry',
      file: origin,
    });
  }
  for (const name of ["read", "write"] as const) {
    if (!isPermitted({ name })) throw missingPermission("prepare a sandbox", `--allow-${name}`);
  }
  return spec;
}

function approveSrt(context: LaunchContext): string {
  const file = context.target.origin;
  const problem = "The server has a sandbox, and was not started";
  if (locate(SANDBOX_COMMAND) === undefined) {
    const details = { code: "sandbox-unavailable", remedy: INSTALL, file };
    throw new ToolfitError(`${problem}: ${SANDBOX_COMMAND} is not on the PATH`, details);
  }
  try {
    return approve({ transport: "stdio", command: SANDBOX_COMMAND, args: [] }, forSrt(context))
      .path;
  } catch (error) {
    if (!(error instanceof ToolfitError) || error.code !== "run-not-granted") throw error;
    const details = { code: error.code, remedy: error.remedy.replace(/^.*?, add/, "Add"), file };
    throw new ToolfitError(`${problem}: ${SANDBOX_COMMAND} needs a grant of its own`, details);
  }
}

/** A context that reports denials, and keeps srt's log out of the server's standard error. */
function watching(
  context: TransportContext,
  denialOf: (text: string) => string | undefined,
): TransportContext {
  const { transcript } = context;
  const denials = new Set<string>();
  let started = false;
  const look = (text: string): void => {
    const denial = denials.size < MAX_DENIALS ? denialOf(text) : undefined;
    if (denial === undefined || denials.has(denial)) return;
    denials.add(denial);
    transcript.notice(denial);
  };
  return {
    ...context,
    intercept(line): boolean {
      if (line === STARTED) return started = true;
      const isLog = line.startsWith("[SandboxDebug]");
      if (started && (!isLog || line.includes("denying"))) look(line);
      // Before the start, it also logs its settings as JSON.
      return isLog || (!started && /^(\s+["\]]|\}$)/.test(line));
    },
    receive(message): boolean {
      errorTexts(message).forEach(look);
      return context.receive(message);
    },
    fail(cause): void {
      if (cause.code !== "server-exited") return context.fail(cause);
      if (!started) {
        const message = `The sandbox could not start${transcript.stderrEnding()}`;
        const remedy = `Check that "srt true" works here. To install it: ${INSTALL}`;
        return context.fail(new ToolfitError(message, { code: "sandbox-unavailable", remedy }));
      }
      const remedy = [...denials].at(-1) ??
        'It ran in a sandbox: check that "read", "write" and "net" list all that it needs';
      context.fail(
        new ServerError(cause.message, { code: cause.code, remedy: transcript.redact(remedy) }),
      );
    },
  };
}

function unprotected(path: string): ToolfitError {
  return new ToolfitError(`The server was stopped, since ${path} was made, replaced or removed`, {
    code: "sandbox-outdated",
    remedy: "If that was not you, review it. The server's next start protects it again",
  });
}
