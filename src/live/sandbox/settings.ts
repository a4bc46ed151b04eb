// From a policy's `sandbox` to srt's settings.
import { basename, dirname, join, resolve } from "node:path";
import { ToolfitError } from "../../manifest/errors.ts";
import type { JsonObject } from "../../manifest/json.ts";
import { LOCK_FOLDER } from "../../policy/lock/file.ts";
import { quoted } from "../../policy/shape.ts";
import { UNDO_FOLDER } from "../../policy/types.ts";
import { statOf } from "../files.ts";
import type { Sandbox } from "../target.ts";
import { belowRoot, isWithin, realHome, realOf } from "./places.ts";

/** What a server may use, as real paths. */
export interface Access {
  root: string;
  read: string[];
  write: string[];
  withheld: string[];
  /** `.toolfit/`, if a listed path would show it. Only the paths listed inside it are shown. */
  hidden: string[];
  net: string[];
}

const SYSTEM = ["/usr", "/etc", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
// A macOS program reads all over the system's folders, so only the places of users' data are hidden.
const HIDDEN_ON_MAC = ["/Users", "/Volumes", "/private/tmp", "/private/var/folders"];
/** srt lets every sandbox write here. */
const SHARED_TEMP = ["/tmp/claude", "/private/tmp/claude"];

/** Resolves the listed paths. One to read may be missing, and is then left out. */
export function accessOf(sandbox: Sandbox, file: string | undefined): Access {
  const root = realOf(sandbox.root) ?? resolve(sandbox.root);
  const refuse = (path: string, problem: string, remedy: string): ToolfitError =>
    new ToolfitError(`The sandbox's path ${quoted(path)} ${problem}`, {
      code: "sandbox-path",
      remedy,
      file,
    });
  const resolved = (key: "read" | "write" | "withheld"): string[] =>
    (sandbox[key] ?? []).flatMap((path) => {
      const full = resolve(root, path.replace(/^~(?=\/|$)/, () => realHome() ?? "~"));
      const real = realOf(full);
      if (real === undefined && /[*?]|\$\{/.test(path)) {
        throw refuse(path, "has a pattern or a variable", "List plain files and folders");
      }
      if (real === undefined && key === "write") {
        throw refuse(path, "does not exist", "Create it, or list the folder that will hold it");
      }
      // The project's author or the server itself may have made the link.
      if (real !== undefined && isWithin(full, [root]) && !isWithin(real, [root])) {
        throw refuse(path, "is a link out of the project", `If you mean it, list ${quoted(real)}`);
      }
      return real ?? [];
    });
  const [write, withheld] = [resolved("write"), resolved("withheld")];
  const read = [...resolved("read"), ...withheld];
  const net = sandbox.net ?? [];
  // The undo file may hold the old configs' secrets. It may be made later, and the system can hide
  // only what exists, so the folder around it is hidden and the lock is shown again.
  const state = realOf(join(root, dirname(UNDO_FOLDER)));
  if (state === undefined) return { root, read, write, withheld, hidden: [], net };
  const [undo, lock] = [UNDO_FOLDER, LOCK_FOLDER].map((folder) => join(state, basename(folder)));
  const hidden = isWithin(state, [...read, ...write]) ? [state] : [];
  if (hidden.length > 0 && realOf(lock) === lock) read.push(lock);
  const isOpen = (path: string): boolean => path !== state && !isWithin(path, [undo]);
  return { root, read: read.filter(isOpen), write: write.filter(isOpen), withheld, hidden, net };
}

/** Adds what a program needs to run, short of the whole home folder or project. */
export function withNeeds(access: Access, needs: readonly string[], temp: string): Access {
  const kept = needs.filter((path) =>
    !isWithin(access.root, [path]) && !isWithin(realHome() ?? "/", [path])
  );
  const system = SYSTEM.filter(statOf);
  // A path in a system folder is readable anyway, unless it is in the project or the home folder.
  const more = kept.filter((path) => !isWithin(path, system) || isWithin(path, ownFolders(access)));
  const read = [...new Set([...system, ...access.read, ...more])];
  return { ...access, read, write: [...access.write, temp] };
}

/** The contents of srt's settings file. */
export function settingsOf(access: Access, protectedPaths: readonly string[]): JsonObject {
  const { read, write, net } = access;
  const hidden = [...Deno.build.os === "darwin" ? HIDDEN_ON_MAC : ["/"], ...access.hidden];
  const listed = [...read, ...write].filter((path) => !SYSTEM.includes(path));
  const own = ownFolders(access).filter((folder) => !isWithin(folder, listed));
  return {
    filesystem: {
      // A write path inside a read path stays read-only unless it is denied here too.
      denyRead: [...hidden, ...own, ...Deno.build.os === "darwin" ? [] : write],
      allowRead: [
        ...read.filter((path) => !isWithin(path, write) || isWithin(path, access.hidden)),
        ...write,
      ],
      allowWrite: write,
      denyWrite: [...protectedPaths, ...SHARED_TEMP],
    },
    network: { allowedDomains: net, deniedDomains: [] },
  };
}

/**
 * The empty folders that Linux shows in the place of hidden ones. A write there would succeed and
 * vanish, so they are closed before the server starts.
 */
export function standInFolders(access: Access, cwd: string): string[] {
  if (Deno.build.os !== "linux") return [];
  const { read, write } = access;
  const tops = Array.from(Deno.readDirSync("/")).filter(({ isDirectory }) => isDirectory)
    .map(({ name }) => join("/", name)).filter((path) => !/^\/(dev|proc|sys)$/.test(path));
  const above = [...read, ...write, ...ownFolders(access), cwd].flatMap(belowRoot);
  return [...new Set([...tops, ...above, ...access.hidden])].filter((path) =>
    !canRead(access, path)
  );
}

/** Whether the sandbox shows a path. */
export function canRead(access: Access, path: string): boolean {
  const own = ownFolders(access);
  const shown = [...access.read, ...access.write];
  if (isWithin(path, access.hidden)) {
    return isWithin(path, shown.filter((one) => isWithin(one, access.hidden)));
  }
  return isWithin(path, isWithin(path, own) ? shown.filter((one) => !SYSTEM.includes(one)) : shown);
}

/** These stay hidden even where they lie in a system folder, as `/usr/src/app` does. */
function ownFolders({ root }: Access): string[] {
  return [root, realHome() ?? root].filter((folder) => folder !== "/");
}
