// What a program has to read in order to run.
import { basename, dirname, join, resolve } from "node:path";
import { startOf, statOf } from "../files.ts";
import { locate } from "../stdio/launch.ts";
import { belowRoot, realOf } from "./places.ts";

/** A program, as the sandbox has to show it. */
export interface Needs {
  read: string[];
  /** The folders of its interpreters, which go first on its `PATH`. */
  path: string[];
}

const SCRIPT = /\.([cm]?[jt]s|py|rb|php|sh|jar)$/;
/** What lies beside `bin` in an installation. `etc` and `share` may hold a user's own data. */
const INSTALLED = ["bin", "lib", "lib64", "libexec", "pyvenv.cfg"];
const MAX_STEPS = 12;

/** The files of a program, of the links that lead to it and of its interpreters. */
export function needsOf(program: string): Needs {
  const needs: Needs = { read: [], path: [] };
  let next: string | undefined = program;
  for (let step = 0; step < MAX_STEPS && next !== undefined && statOf(next)?.isFile; step++) {
    const file = inRealFolder(next);
    const isLink = Deno.lstatSync(file).isSymlink;
    needs.read.push(...isLink ? [] : scriptNeeds(file), ...installationOf(file));
    if (isLink) {
      next = resolve(dirname(file), Deno.readLinkSync(file));
      continue;
    }
    const [line] = new TextDecoder().decode(startOf(file, 256)).split("\n");
    const [first, ...rest] = line.match(/^#!\s*(.*)/)?.[1].split(/\s+/) ?? [];
    const name = basename(first ?? "") === "env" && rest.find((word) => !/^-|=/.test(word));
    next = name ? locate(name) : first;
    if (name && next !== undefined) needs.path.push(dirname(startPath(next)));
  }
  return needs;
}

/** The path to start a program by. A link keeps its name and place where those may matter. */
export function startPath(program: string): string {
  const file = inRealFolder(program);
  return installationOf(file).length > 0 ? file : realOf(file) ?? file;
}

/** The files of the script that an interpreter is given, if it is given one. */
export function argumentNeeds(args: readonly string[], cwd: string): string[] {
  const script = args.find((word) => SCRIPT.test(word) && !word.startsWith("-"));
  const real = script && realOf(resolve(cwd, script));
  return real && SCRIPT.test(real) && statOf(real)?.isFile ? scriptNeeds(real) : [];
}

/** A script, with the packages that Node would look for. */
function scriptNeeds(file: string): string[] {
  if (!/\.[cm]?[jt]s$|\/node_modules\//.test(file)) return [file];
  const folders = belowRoot(dirname(file));
  return [file, ...folders.flatMap((folder) => existing(folder, ["node_modules", "package.json"]))];
}

function installationOf(file: string): string[] {
  const [folder, prefix] = [dirname(file), dirname(dirname(file))];
  // A version manager's shim runs the manager, which picks one of the versions beside it.
  if (basename(folder) === "shims") {
    return existing(prefix, [...INSTALLED, "shims", "version", "versions", "installs", "plugins"]);
  }
  return basename(folder) === "bin" ? existing(prefix, INSTALLED) : [];
}

/** A server that may write could leave a link named `lib`, to be shown any folder at its next start. */
function existing(folder: string, names: readonly string[]): string[] {
  return names.flatMap((name) => {
    const real = realOf(join(folder, name));
    return real !== undefined && basename(real) === name ? [real] : [];
  });
}

function inRealFolder(path: string): string {
  return join(realOf(dirname(path)) ?? dirname(path), basename(path));
}
