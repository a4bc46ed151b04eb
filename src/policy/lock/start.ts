// What is started for a server: its entry, at the version that was reviewed.
import { hashText } from "../../manifest/fingerprint.ts";
import { byCodeUnit, isEqualJson, sortedJson } from "../../manifest/json.ts";
import { mapTexts, textsOf } from "../entry.ts";
import type { Policy, ServerEntry } from "../types.ts";
import type { Lock } from "./types.ts";

/** The registry package that an entry runs. */
export interface RunPackage {
  runner: "npx" | "uvx";
  name: string;
  /** The version, tag or range that the entry asks for, or the empty string. */
  wanted: string;
  /** The same, where it is one exact version. */
  version?: string;
  /** The position of the argument that names it. */
  at: number;
  /** How many of the entry's arguments stand before those that name the package. */
  before: number;
  /** The entry's arguments with another version in its place. */
  argsFor(version: string): string[];
}

/** A value that only says where the real one comes from. */
const REFERENCE = /^((Bearer|Basic|Token) )?(\$\{\w+(:-)?\})?$/i;

const RUNNERS = {
  npx: {
    names: /^(-p|--package)$/,
    valued:
      /^(-c|--call|--registry|--cache|--prefix|--userconfig|--loglevel|--node-options|-w|--workspace)$/,
    spec: /^((?:@[\w.-]+\/)?\w[\w.-]*)()(?:@([^:/$]+))?$/,
    exact: /^\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/,
  },
  uvx: {
    names: /^--from$/,
    valued:
      /^(-[pwifcb]|--(python|with(-\w+)?|(default-|extra-)?index(-url|-strategy)?|find-links|constraints?|overrides?|env-file|directory|project|cache-dir|config-file|exclude-newer|prerelease|resolution|(refresh|upgrade|reinstall)-package|python-\w+|link-mode|color))$/,
    spec: /^(\w[\w.-]*)(\[[\w,. -]+\])?(?:(?:@|==|(?=[<>~!]))([^:/$]+))?$/,
    exact: /^\d[\w.!+]*$/,
  },
};

/** The package that `npx` or `uvx` fetches for an entry. A path or a git address is none. */
export function packageOf({ command = "", args = [] }: ServerEntry): RunPackage | undefined {
  const program = (path: string): string => path.replace(/^.*[\\/]|\.(cmd|exe)$/gi, "");
  // On Windows, configs run npx as `cmd /c npx`.
  const first = program(command) === "cmd" && /^\/c$/i.test(args[0]) ? 2 : 0;
  const runner = program(first === 0 ? command : args[1] ?? "");
  if (runner !== "npx" && runner !== "uvx") return undefined;
  const { names, valued, spec, exact } = RUNNERS[runner];
  let [at, lead, byFlag] = [first, "", false];
  for (; args[at]?.startsWith("-") && !byFlag; at++) {
    const [flag, joined] = args[at].split("=");
    byFlag = names.test(flag);
    if (byFlag && joined !== undefined) [at, lead] = [at - 1, `${flag}=`];
    else if (valued.test(args[at])) at++;
  }
  const [, name, extras = "", wanted = ""] = spec.exec(args[at]?.slice(lead.length) ?? "") ?? [];
  if (name === undefined || /\.(tgz|whl|gz)$/.test(name)) return undefined;
  const mark = runner === "uvx" && byFlag ? "==" : "@";
  return {
    runner,
    name,
    wanted,
    version: exact.test(wanted) ? wanted : undefined,
    at,
    before: byFlag && lead === "" ? at - 1 : at,
    argsFor: (version) => args.with(at, lead + name + extras + mark + version),
  };
}

/** An entry as a lock keeps it. A written-out variable or header may be a secret, so it is hashed. */
export function lockedEntry(entry: ServerEntry): ServerEntry {
  return mapTexts(
    entry,
    (text, key) => key === undefined || REFERENCE.test(text) ? text : hashed(text),
  );
}

/** A lock's entry with each hashed value back, as far as one of `others` has it. */
export function restoredEntry({ entry }: Lock, others: readonly ServerEntry[]): ServerEntry {
  const values = new Map(others.flatMap(textsOf).map(([, text]) => [hashed(text), text]));
  return mapTexts(entry, (text) => values.get(text) ?? text);
}

function hashed(text: string): string {
  return `sha256-${hashText(text)}`;
}

/** The lock of a server, if it has one. */
export function lockOf(locks: readonly Lock[], server: string): Lock | undefined {
  return locks.find((lock) => lock.server === server);
}

/** Whether a lock was made from this very entry. */
export function isCurrent(lock: Lock, entry: ServerEntry): boolean {
  return isEqualJson(lock.entry, lockedEntry(entry));
}

/** The entry to start: with the reviewed version in the place of whatever is newest. */
export function pinnedEntry(entry: ServerEntry, lock: Lock | undefined): ServerEntry {
  const [now, then] = [packageOf(entry), lock && packageOf(lock.entry)];
  if (now === undefined || lock?.package === undefined) return entry;
  // An edit to another argument must not bring in a new release.
  const same = now.runner === then?.runner && now.name === then.name && now.wanted === then.wanted;
  return same ? { ...entry, args: now.argsFor(lock.package.version) } : entry;
}

/** A hash of what is started: commands, variables, URLs, headers, sandboxes and locked versions. */
export function startDigest({ servers }: Policy, locks: readonly Lock[]): string {
  const started = Object.keys(servers).sort(byCodeUnit)
    .map((name) => [name, { ...pinnedEntry(servers[name], lockOf(locks, name)), pin: undefined }]);
  return hashText(sortedJson(started)).slice(0, 32);
}
