// `within` and `except`. A path is held as its steps, the first of which is its disk.
import { CLIENTS } from "../../clients/registry.ts";
import { matchesGlob } from "../../manifest/glob.ts";
import type { Effect } from "../../manifest/types.ts";
import { POLICY_FILE, UNDO_FOLDER } from "../types.ts";

/** The guard's view of the disk. `createPathResolver` makes the real one. */
export interface PathResolver {
  /** The policy's folder, as an absolute path. Its form tells Windows from other systems. */
  root: string;
  /** The folder that `~` stands for. Without it, such a path is refused. */
  home?: string;
  /**
   * An absolute path with every symbolic link followed and each name spelled as on the disk, as
   * far as it exists. It throws when that cannot be known.
   */
  real(path: string): string;
  /** Whether an absolute path is a folder. Without it, any path may be one. */
  isFolder?(path: string): boolean;
}

/** What a path is checked for. */
export interface PathContext {
  paths: PathResolver;
  /** What the tool does. */
  effect: Effect;
  /** More files and folders that no tool may write. */
  protect?: readonly string[];
}

/** Why a path does not pass. */
export type PathFault =
  | "bad-path"
  | "outside-folders"
  | "excepted-path"
  | "protected-path"
  | "private-path";

type Steps = readonly string[];

/** A disk without links, on which a declared default is judged before any call. */
export const NO_DISK: PathResolver = { root: "/\u{1}project", real: (path) => path };

/** The files that decide what an agent may do. A client or toolfit reads these in a subfolder too. */
export const PROTECTED: readonly string[] = [
  ...new Set([
    POLICY_FILE,
    ".toolfit",
    ".git",
    ".continue/mcpServers",
    ".claude/settings.json",
    ".claude/settings.local.json",
    ...CLIENTS.flatMap(({ projectFiles }) => projectFiles ?? []),
  ]),
];
// Servers trim, unquote and expand these, and would then open another file than was checked.
const UNSAFE = /[\0*?\\]|[\s"']$/;
const UNSAFE_ON_WINDOWS = /[:<>|"]|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Checks a path, and gives the absolute one to forward. */
export function checkPath(
  given: string,
  { within, except = [] }: { within?: readonly string[]; except?: readonly string[] },
  { paths, effect, protect = [] }: PathContext,
): { path: string } | { fault: PathFault } {
  const windows = isWindows(paths);
  const isUnsafe = (step: string): boolean =>
    UNSAFE.test(step) || (windows && UNSAFE_ON_WINDOWS.test(step));
  const typed = absolute(given, paths);
  if (typed === undefined || typed.slice(1).some(isUnsafe)) return { fault: "bad-path" };
  // A link is followed when a file is read, but not when it is moved or deleted. Both must pass.
  const follow = (steps: Steps): Steps => absolute(paths.real(join(steps, windows)), paths)!;
  const named = (list: readonly string[]): Steps[] =>
    list.map((path) => absolute(path, paths)).filter((steps) => steps !== undefined);
  try {
    const folders = named(within ?? []);
    // Even to look at another machine's share would reach that machine.
    const isShare = typed[0].startsWith("\\\\");
    if (isShare && ![...folders, ...named(["."])].some(([disk]) => fold(disk) === fold(typed[0]))) {
      return { fault: "outside-folders" };
    }
    const entry = typed.length === 1 ? typed : [...follow(typed.slice(0, -1)), typed.at(-1)!];
    const target = follow(entry);
    const inside = (steps: Steps): boolean =>
      folders.some((folder) => startsWith(steps, follow(folder), windows));
    // A listed folder may itself be a link.
    const isListed = !inside(entry) && folders.some((one) => sameSteps(follow(one), target));
    const forwarded = isListed ? target : entry;
    if (within !== undefined && !(inside(forwarded) && inside(target))) {
      return { fault: "outside-folders" };
    }
    if (forwarded.slice(1).some(isUnsafe)) return { fault: "bad-path" };
    const root = follow(named(["."])[0]);
    const forms = [typed, forwarded, target];
    const hits = (patterns: readonly string[]): boolean =>
      patterns.some((pattern) => {
        const { bases, glob, floats } = anchor(pattern, root, paths, follow);
        const names = (rest: Steps, base?: Steps): boolean => {
          const { whole, part } = match(glob, rest, base === undefined || sameSteps(base, root));
          // To move a folder on the way would give its files names that the pattern does not have.
          return whole ||
            (part && effect !== "read" && (paths.isFolder?.(join(target, windows)) ?? true));
        };
        return forms.some((steps) => {
          const under = bases.filter((base) => startsWith(steps, base, true));
          // Outside the project too, `**/.env` means every such file.
          if (under.length === 0 && floats) return names(steps);
          return under.some((base) => names(steps.slice(base.length), base)) ||
            (effect !== "read" && !floats &&
              bases.some((base) => holds(steps, base, root, effect)));
        });
      });
    if (hits(except)) return { fault: "excepted-path" };
    if (effect !== "read") {
      const folderOfOne = PROTECTED.some((file) =>
        [1, 2].some((depth) => file.startsWith(`${fold(target.slice(-depth).join("/"))}/`))
      );
      const anywhere = PROTECTED.flatMap((file) => [`**/${file}`, `./${file}`]);
      if (folderOfOne || hits([...anywhere, ...protect])) return { fault: "protected-path" };
    }
    if (hits([`**/${UNDO_FOLDER}`, `./${UNDO_FOLDER}`])) return { fault: "private-path" };
    return { path: join(forwarded, windows) };
  } catch {
    return { fault: "bad-path" };
  }
}

/** An absolute path as a `file:` URL. */
export function toFileUrl(path: string): string {
  const steps = path.split(/[\\/]/).map((step) =>
    /^\w:$/.test(step) ? step : encodeURIComponent(step)
  );
  const slashes = path.startsWith("\\") ? "" : path.startsWith("/") ? "//" : "///";
  return `file:${slashes}${steps.join("/")}`;
}

function isWindows({ root }: PathResolver): boolean {
  return !root.startsWith("/");
}

/** The steps of a path, with `~`, `file:` and `..` resolved. Undefined for what is no path. */
function absolute(path: string, paths: PathResolver): Steps | undefined {
  const windows = isWindows(paths);
  if (/^file:/i.test(path)) {
    try {
      const { host, pathname, search, hash } = new URL(path);
      if ((host !== "" && !windows) || search + hash !== "") return undefined;
      path = (host === "" ? "" : `//${host}`) + decodeURIComponent(pathname);
      if (windows) path = path.replace(/^\/(?=\w:)/, "");
    } catch {
      return undefined;
    }
  }
  if (path === "" || /^[a-z][\w+.-]+:\/\//i.test(path)) return undefined;
  if (windows) path = path.replaceAll("\\", "/");
  if (path.startsWith("~")) {
    if (paths.home === undefined || !/^~(\/|$)/.test(path)) return undefined;
    return absolute(`${paths.home}/${path.slice(1)}`, paths);
  }
  const [disk] = (windows ? /^[a-z]:(?=\/)|^\/\/[^/.?][^/]*\/[^/]+/i : /^(?=\/)/).exec(path) ?? [];
  if (disk === undefined) {
    // `C:file` and `\file` depend on the current folder of some disk.
    return windows && /^(\/|\w:)/.test(path) ? undefined : absolute(`${paths.root}/${path}`, paths);
  }
  const steps = [disk.replaceAll("/", "\\")];
  for (const step of path.slice(disk.length).split("/")) {
    if (step === "..") steps.length = Math.max(1, steps.length - 1);
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps;
}

function join([disk, ...steps]: Steps, windows: boolean): string {
  const slash = windows ? "\\" : "/";
  return disk + slash + steps.join(slash);
}

// What is kept out is kept out in every spelling, since many disks take them for one.
function fold(step: string): string {
  return step.normalize("NFKC").toUpperCase().toLowerCase();
}

function startsWith(steps: Steps, folder: Steps, anyCase: boolean): boolean {
  return folder.length <= steps.length &&
    folder.every((step, at) => anyCase ? fold(step) === fold(steps[at]) : step === steps[at]);
}

function sameSteps(a: Steps, b: Steps): boolean {
  return a.length === b.length && startsWith(a, b, false);
}

/**
 * Whether writing to a folder, as by moving it, reaches `inner`. Many tools take the project's own
 * folder just to know where they are, so that counts only for a destructive one.
 */
function holds(folder: Steps, inner: Steps, root: Steps, effect: Effect): boolean {
  return !sameSteps(inner, root) && startsWith(inner, folder, true) &&
    (effect === "destructive" || !startsWith(root, folder, true));
}

/** A pattern as its fixed start, both as written and with links followed, and the glob after it. */
function anchor(
  pattern: string,
  root: Steps,
  paths: PathResolver,
  follow: (steps: Steps) => Steps,
): { bases: Steps[]; glob: Steps; floats?: boolean } {
  const steps = pattern.replace(/[\\/]+$/, "").split(/[\\/]/);
  // As in .gitignore, a bare name counts at any depth.
  if (steps.length === 1 && !/^(~|\.\.?|)$/.test(steps[0])) steps.unshift("**");
  const wild = steps.findIndex((step) => /[*?]/.test(step));
  const fixed = wild < 0 ? steps : steps.slice(0, wild);
  const glob = steps.slice(fixed.length).map(fold);
  if (fixed.length === 0) {
    return { bases: [root, absolute(".", paths)!], glob, floats: glob[0] === "**" };
  }
  const written = absolute(`${fixed.join("/")}/`, paths)!;
  return { bases: [follow(written), written], glob };
}

/**
 * Whether a glob names a path or a folder that the path lies in (`whole`), and whether the path is
 * what the glob's first steps name (`part`). From the top, a leading `**` fits wherever it moves.
 */
function match(glob: Steps, steps: Steps, fromTop: boolean): { whole: boolean; part: boolean } {
  let [reached, part] = [[0], false];
  for (const [index, step] of glob.entries()) {
    if (reached.length === 0) break;
    const first = reached[0];
    reached = step === "**"
      ? Array.from({ length: steps.length - first + 1 }, (_, offset) => first + offset)
      : reached.filter((at) => at < steps.length && matchesGlob(step, fold(steps[at])))
        .map((at) => at + 1);
    part ||= reached.includes(steps.length) && !(fromTop && index === 0 && step === "**");
  }
  return { whole: reached.length > 0, part };
}
