// `npx` and `uvx` need the network and a writable cache, which the server would then have too.
// So its package is fetched first, without running any of it, and is read-only in the sandbox.
import { dirname, join } from "node:path";
import { ToolfitError } from "../../manifest/errors.ts";
import { hashText } from "../../manifest/fingerprint.ts";
import { isObject } from "../../manifest/json.ts";
import type { StdioServer } from "../../manifest/server.ts";
import { packageOf, type RunPackage } from "../../policy/lock/start.ts";
import { cancelled, ServerError } from "../failure.ts";
import { fileError, installedPackage, namesIn, readText, statOf } from "../files.ts";
import { isPermitted, missingPermission, readVariable } from "../permissions.ts";
import { track } from "../shutdown.ts";
import { serverEnvironment } from "../stdio/environment.ts";
import { commandNotFound, type LaunchContext, locate } from "../stdio/launch.ts";
import { belowRoot, realHome } from "./places.ts";

/** What to start in the place of `npx` or `uvx`. */
export interface Fetched {
  program: string;
  args: string[];
  /** The folder that it was installed in, unless that is the project's own. */
  folder?: string;
  version?: string;
}

/** An entry's arguments, taken apart. */
interface Request extends RunPackage {
  /** The package as its installer takes it. */
  spec: string;
  /** The runner's options that say where from, with what, and on which Python. */
  options: string[];
  /** The program, where the entry names it apart from the package. */
  bin?: string;
  args: string[];
}

const HARMLESS =
  /^(-y|--yes|-q|--quiet|--silent|--(prefer-)?o(ff|n)line|--isolated|--|--no-cache)$/;
const PASSED = /^(--registry|--with|--python|-p|-w|--(default-|extra-)?index(-url)?|--prerelease)$/;
const REGISTRY_VARIABLE = /^(npm_config_registry|UV_(DEFAULT_|EXTRA_)?INDEX(_URL)?)$/i;
const FETCH_MS = 300_000;

/** The folder of fetched packages. No sandbox may write it. */
export function packageCache(): string {
  const base = readVariable("XDG_CACHE_HOME") ?? join(realHome() ?? "/", ".cache");
  return join(base, "toolfit", "packages");
}

/** Fetches the package of an `npx` or `uvx` command, whose program is at `runner`. */
export async function fetchPackage(
  server: StdioServer,
  runner: string,
  context: LaunchContext,
): Promise<Fetched | undefined> {
  if (!/(^|\/)(npx|uvx)$/.test(server.command)) return undefined;
  const request = requestOf(server, context);
  const { name, wanted, args } = request;
  const isNpm = request.runner === "npx";
  const above = isNpm ? belowRoot(server.cwd ?? Deno.cwd()) : [];
  // As npx does, prefer the project's own copy.
  const own = above.find((folder) => {
    const version = installedPackage(folder, name).version;
    return version !== undefined && (wanted === "" || wanted === version);
  });
  if (own !== undefined) {
    return { program: npmProgram(own, request), args, version: versionIn(own, request) };
  }

  const env = Object.fromEntries(
    Object.entries(server.env ?? {}).filter(([name]) => REGISTRY_VARIABLE.test(name)),
  );
  const flags = [...projectRegistries(above), ...request.options];
  const folderOf = (version: string): string => {
    const key = JSON.stringify([request.runner, request.spec.match(/\[.*\]/), name, flags, env]);
    const label = `${name}-${version}`.replace(/[^\w.-]/g, "_");
    return join(packageCache(), `${label}-${hashText(key).slice(0, 12)}`);
  };
  let folder = request.version && folderOf(request.version);
  if (!folder || statOf(folder) === undefined) {
    const draft = makeDraft();
    const run = (...args: string[]): Promise<void> =>
      install(dirname(runner), isNpm ? "npm" : "uv", args, { cwd: draft, env }, context);
    try {
      context.transcript.notice(`Fetching ${request.spec}, without its install scripts`);
      if (isNpm) {
        const quiet = ["--no-audit", "--no-fund", "--loglevel=error"];
        await run("install", "--ignore-scripts", "--prefix=.", ...quiet, ...flags, request.spec);
      } else {
        const isPython = (flag: string): boolean => flag.startsWith("--python=");
        const forVenv = flags.filter((flag) => isPython(flag) || flag === "--offline");
        await run("venv", "-q", "--relocatable", "--no-project", ...forVenv, ".");
        const rest = flags.filter((flag) => !isPython(flag)).map((f) => f.replace("--with=", ""));
        await run("pip", "install", "-q", "--no-build", `--python=${draft}`, ...rest, request.spec);
      }
      folder ||= folderOf(versionIn(draft, request) ?? "");
      // Another toolfit may have fetched the same meanwhile.
      await Deno.rename(draft, folder).catch((error) => {
        if (statOf(folder!) === undefined) throw fileError(error, "write", folder!);
      });
    } finally {
      await Deno.remove(draft, { recursive: true }).catch(() => {});
    }
  }
  const program = isNpm ? npmProgram(folder, request) : join(folder, "bin", request.bin ?? name);
  if (statOf(program) === undefined) throw noProgram(request);
  return { program, args, folder, version: versionIn(folder, request) };
}

function requestOf(server: StdioServer, { target, transcript }: LaunchContext): Request {
  const unsupported = (what: string): ToolfitError =>
    new ToolfitError(transcript.redact(`A sandbox cannot run ${server.command} with ${what}`), {
      code: "sandbox-unsupported",
      remedy: "Install the server yourself, and give its program as the command",
      file: target.origin,
    });
  const found = packageOf(server);
  if (found === undefined) throw unsupported("a package that is not from a registry");
  const { at, before, runner, name, version } = found;
  const isNaming = (word = ""): boolean =>
    (runner === "npx" ? /^(-p|--package)(=|$)/ : /^--from(=|$)/).test(word);
  const isJoined = isNaming(server.args[at]);
  const byFlag = isJoined || before < at;
  const words = server.args.toSpliced(before, at - before + 1);
  const options: Request["options"] = [];
  // After a flag that names the package, options go on up to the program's name.
  const args = byFlag ? words : words.splice(at);
  while (words[0]?.startsWith("-")) {
    const [flag, ...joined] = words.shift()!.split("=");
    if (flag === "--offline") options.push(flag);
    if (HARMLESS.test(flag)) continue;
    if (!PASSED.test(flag) || isNaming(flag)) throw unsupported(flag);
    const long = { "-p": "--python", "-w": "--with" }[flag] ?? flag;
    const value = joined.length > 0 ? joined.join("=") : words.shift() ?? "";
    // uv would run a Python that is given by its path, and build a package that is.
    const isPlain = long === "--python" ? /^[\d.<>=,]+$/ : /^\w[\w.,<>=~![\] -]*$/;
    if (/python|with/.test(long) && !isPlain.test(value)) throw unsupported(`${long} ${value}`);
    options.push(`${long}=${value}`);
  }
  const written = server.args[at].slice(isJoined ? server.args[at].indexOf("=") + 1 : 0);
  const spec = runner === "npx" ? written : written.replace(/@.*/, version ? `==${version}` : "");
  const bin = byFlag ? args.shift() : undefined;
  if (byFlag && !/^\w[\w.-]*$/.test(bin ?? "")) throw unsupported(`no program of ${name}`);
  return { ...found, spec, options, bin, args };
}

/** The registries that the project's `.npmrc` names. Its other settings could run a program. */
function projectRegistries(folders: readonly string[]): string[] {
  const project = folders.find((folder) => statOf(join(folder, "package.json"))) ?? folders[0];
  if (project === undefined || statOf(join(project, ".npmrc")) === undefined) return [];
  const lines = readText(join(project, ".npmrc"))
    .matchAll(/^\s*((?:@[\w.-]+:)?registry)\s*=\s*"?([^\s"]+)/gm);
  return [...lines].map(([, key, url]) => `--${key}=${url}`);
}

function makeDraft(): string {
  try {
    Deno.mkdirSync(packageCache(), { recursive: true, mode: 0o700 });
    return Deno.makeTempDirSync({ dir: packageCache(), prefix: ".draft-" });
  } catch (error) {
    throw fileError(error, "write", packageCache());
  }
}

/** Runs the installer that came with the granted runner, away from the project's settings. */
async function install(
  beside: string,
  name: string,
  args: string[],
  { cwd, env: entry }: { cwd: string; env: Record<string, string> },
  { options, transcript }: LaunchContext,
): Promise<void> {
  const command = statOf(join(beside, name)) ? join(beside, name) : locate(name);
  if (command === undefined) throw commandNotFound(name);
  if (!isPermitted({ name: "run", command })) {
    throw missingPermission("fetch the server's package", `--allow-run=${name}`);
  }
  const env = {
    ...serverEnvironment({ entry, typed: options.env, windows: false }),
    // npm builds a dependency from git with its scripts, whatever it is told.
    npm_config_git: "false",
    npm_config_allow_git: "none",
  };
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...options.signal ? [options.signal] : []]);
  const timer = setTimeout(() => stop.abort(), FETCH_MS);
  const untrack = track({ kill: () => stop.abort() });
  const child = new Deno.Command(command, { args, cwd, env, signal, clearEnv: true });
  const { success, stderr } = await child.output().finally(() => (clearTimeout(timer), untrack()));
  if (options.signal?.aborted) throw cancelled("Fetching the package");
  if (success) return;
  const said = signal.aborted ? "it took too long" : new TextDecoder().decode(stderr);
  throw new ServerError(`Cannot fetch the package with ${name}: ${transcript.excerpt(said)}`, {
    code: "package-not-fetched",
    remedy: "Check its name and version. If it has to be built, install it yourself, " +
      "and give its program as the command",
  });
}

/** The program that npx would choose: the only one, or the one with the package's name. */
function npmProgram(folder: string, request: Request): string {
  const { bin } = installedPackage(folder, request.name);
  const short = request.name.replace(/^@.*\//, "");
  const bins = isObject(bin) ? bin : { [short]: bin };
  const files = new Set(Object.values(bins));
  const file = bins[request.bin ?? short] ?? (!request.bin && files.size === 1 && [...files][0]);
  if (typeof file !== "string") throw noProgram(request);
  return join(folder, "node_modules", request.name, file);
}

/** The version that is installed in a folder, from file names and data: none of its code runs. */
function versionIn(folder: string, { runner, name }: Request): string | undefined {
  if (runner === "npx") return installedPackage(folder, name).version?.toString();
  const start = `${name.toLowerCase().replace(/[-_.]+/g, "_")}-`;
  const lib = join(folder, "lib");
  return namesIn(join(lib, namesIn(lib)[0], "site-packages"))
    .find((entry) => entry.toLowerCase().startsWith(start) && entry.endsWith(".dist-info"))
    ?.slice(start.length, -".dist-info".length);
}

function noProgram({ name, bin, runner }: Request): ServerError {
  const flag = runner === "npx" ? "--package" : "--from";
  return new ServerError(`The package ${name} has no program "${bin ?? name}"`, {
    code: "command-not-found",
    remedy: `Name both, as in: ${runner} ${flag} ${name} PROGRAM`,
  });
}
