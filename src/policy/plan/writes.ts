// A plan as the texts of files, and the way back. It loads the editor, which `check` has no need of.
import { objectAt, parseDocument, valueAt } from "../../clients/document.ts";
import { editEntries } from "../../clients/edit/entries.ts";
import { directEntry } from "../../clients/project/direct.ts";
import type { ProjectFile } from "../../clients/project/files.ts";
import type { ConfigEntry } from "../../clients/types.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { asObject, formatJson, type JsonPath, own, tryParseJson } from "../../manifest/json.ts";
import { specOf } from "../entry.ts";
import { GATEWAY_ENTRY } from "../guard/names.ts";
import { formatLock } from "../lock/file.ts";
import { resolveRole, serversToStart } from "../role/resolve.ts";
import { closed, faultIn, mapOf, text } from "../shape.ts";
import { UNDO_FILE, UNDO_FOLDER } from "../types.ts";
import type { ProjectState } from "./input.ts";
import { type LockPlan, usableLocks } from "./locks.ts";
import type { Plan } from "./plan.ts";

/** A file's text before and after. Either is absent where there is no file. */
export interface ProjectWrite {
  /** Its path from the project's folder. */
  path: string;
  before?: string;
  after?: string;
  /** For a config, the entries that change. */
  edited?: JsonPath[];
  /** What changes, in a few words. */
  summary?: string;
  /** Set on the files that only keep the originals. */
  bookkeeping?: boolean;
}

/** A config before its first `sync`, and after its last. */
interface Original {
  before?: string;
  after: string;
}

const IGNORE_FILE = `${UNDO_FOLDER}/.gitignore`;
const KIND = "toolfit-sync-undo";

/** The lock's files that a plan changes. */
export function lockWrites({ writes }: Pick<LockPlan, "writes">): ProjectWrite[] {
  return writes.map(({ path, before, lock }) => ({
    path,
    before,
    after: lock && formatLock(lock),
  }));
}

/** Every file that a plan changes. What a second run would need comes first. */
export function syncWrites(state: ProjectState, plan: Plan): ProjectWrite[] {
  const { kept, originals } = readOriginals(state);
  const configs = plan.edits.map(({ path, before, ...edits }): ProjectWrite => {
    const after = editEntries(before, state.shown(path), edits);
    const file = state.files.find((one) => one.path === path);
    const hadGateway = file?.entries.some(isGateway);
    // A clone has no original, and gets none from a new digest.
    if (originals.has(path) || !hadGateway || edits.remove.length > 0) {
      originals.set(path, {
        before: file && restored(state, file, originals.get(path), []),
        after,
      });
    }
    const removed = edits.remove.map((one) => one.at(-1)).join(", ");
    const gateway = edits.set.length > 0 && `${hadGateway ? "updated" : "added"} the gateway`;
    const summary = [gateway, removed && `removed ${removed}`].filter(Boolean).join(", ");
    const edited = [...edits.remove, ...edits.set.map(({ path }) => path)];
    return { path, before, after, summary, edited };
  });
  const after = formatJson({ kind: KIND, version: 1, files: Object.fromEntries(originals) });
  const undo = configs.length === 0 || originals.size === 0 ? [] : [
    { path: IGNORE_FILE, before: state.host.readFile?.(IGNORE_FILE), after: "*\n" },
    { path: UNDO_FILE, before: kept, after },
  ];
  return [...undo.map((one) => ({ ...one, bookkeeping: true })), ...lockWrites(plan), ...configs]
    .filter(({ before, after }) => before !== after);
}

/** The writes that take the gateway out of every config, and give it its servers back. */
export function undoWrites(state: ProjectState): { writes: ProjectWrite[]; notes: string[] } {
  const { kept, originals } = readOriginals(state);
  const notes: string[] = [];
  const configs = state.files.map((file): ProjectWrite => ({
    path: file.path,
    before: file.text,
    after: restored(state, file, originals.get(file.path), notes),
    edited: file.entries.filter(isGateway).map(({ path }) => path),
  }));
  const undo = (kept === undefined ? [] : [UNDO_FILE, IGNORE_FILE])
    .map((path): ProjectWrite => ({
      path,
      before: state.host.readFile?.(path),
      bookkeeping: true,
    }));
  return { writes: [...configs, ...undo].filter(({ before, after }) => before !== after), notes };
}

function isGateway({ name, gateway }: ConfigEntry): boolean {
  return name === GATEWAY_ENTRY && gateway !== undefined;
}

/** A config without the gateway. Nothing, where `sync` made it and nobody has added to it. */
function restored(
  state: ProjectState,
  file: ProjectFile,
  original: Original | undefined,
  notes: string[],
): string | undefined {
  // git may have changed the line ends, which is no edit.
  if (original?.after.replaceAll("\r", "") === file.text.replaceAll("\r", "")) {
    return original.before;
  }
  const found = file.entries.find(isGateway);
  if (found === undefined) return file.text;
  const root = found.path.slice(0, -1);
  const serversIn = (text: string = ""): Record<string, unknown> =>
    objectAt(parseDocument(text, file.path), root);
  const entries = original === undefined
    ? fromPolicy(state, file, found.gateway!.role, notes)
    : Object.entries(serversIn(original.before)).filter(([name]) =>
      name === GATEWAY_ENTRY || own(serversIn(original.after), name) === undefined
    );
  if (original !== undefined) {
    notes.push(`${state.shown(file.path)} was edited since sync, so only its servers are put back`);
  }
  const set = entries.filter(([name]) =>
    name === GATEWAY_ENTRY || valueAt(file.document, [...root, name]) === undefined
  )
    .map(([name, entry]) => ({ path: [...root, name], entry: asObject(entry) }));
  const remove = entries.some(([name]) => name === GATEWAY_ENTRY) ? [] : [found.path];
  return editEntries(file.text, state.shown(file.path), { remove, set });
}

function fromPolicy(
  state: ProjectState,
  { client, path }: ProjectFile,
  roleName: string,
  notes: string[],
): [string, unknown][] {
  const { policy, policyError } = state;
  if (policyError !== undefined) throw policyError;
  const role = own(policy.roles, roleName) && resolveRole(policy, usableLocks(state), roleName);
  const servers = role ? serversToStart(role) : Object.keys(policy.servers);
  const file = state.shown(path);
  notes.push(
    `${file} has no original here, so its entries are written from the policy, without the limits of ${roleName} or any sandbox`,
  );
  return servers.flatMap((server) => {
    const entry = directEntry(client, specOf(policy.servers[server]));
    if (entry !== undefined) return [[server, entry]];
    notes.push(
      `${client.title} cannot fill in the variables or the folder of ${server}: add it to ${file} by hand`,
    );
    return [];
  });
}

function readOriginals(state: ProjectState): { kept?: string; originals: Map<string, Original> } {
  const kept = state.host.readFile?.(UNDO_FILE);
  if (kept === undefined) return { originals: new Map() };
  const value = tryParseJson(kept);
  const files = mapOf(closed({ before: text(), after: text() }, ["after"]));
  const keys = { kind: { enum: [KIND] }, version: { enum: [1] }, files };
  if (faultIn(value, closed(keys, Object.keys(keys))) !== undefined) {
    throw new ToolfitError("Not an undo file that this version of toolfit can read", {
      code: "invalid-undo-file",
      remedy:
        "Restore it or upgrade toolfit. If you delete it, --undo writes the entries from the policy",
      file: state.shown(UNDO_FILE),
    });
  }
  const originals = Object.entries(objectAt(value, ["files"])) as [string, Original][];
  return { kept, originals: new Map(originals) };
}
