import { groupBy } from "../manifest/collections.ts";
import { attempt, ToolfitError } from "../manifest/errors.ts";
import { type JsonObject, sortedJson } from "../manifest/json.ts";
import { readConfig, readIfValid, userFilesOf } from "./config.ts";
import { clientById, clientByPath, READERS } from "./registry.ts";
import {
  absolutePath,
  hasHome,
  isInside,
  matchingPaths,
  nativePath,
  projectFolders,
  resolvePath,
  samePath,
} from "./paths.ts";
import type {
  Client,
  ClientConfig,
  ConfigEntry,
  ConfiguredServer,
  DiscoveryContext,
  InstalledConfig,
} from "./types.ts";
import { holdsServers, unreadConfigs, warningOnly } from "./unread.ts";

/** A config, or why it could not be read. */
export type FoundConfig = ClientConfig | { file: string; error: ToolfitError };

/** `local` is a project's section in the user's file. */
type ConfigScope = "local" | "project" | "user";

/** Where a config may be. */
interface Place {
  path: string;
  scope: ConfigScope;
  installed?: InstalledConfig;
}

/**
 * The configs of the project around `context.cwd`, and with `user` those of the user. An entry is left
 * out where its client prefers another of that name, or where an earlier client has the same server.
 */
export function findConfigs(context: DiscoveryContext, { user }: { user: boolean }): FoundConfig[] {
  const folders = projectFolders(context);
  const read = new Map<string, { reader: Client; config?: FoundConfig }>();
  const known: ConfigEntry[] = [];
  const found: FoundConfig[] = [];
  for (const client of context.client === undefined ? READERS : [clientById(context.client)]) {
    const names = new Set<string>();
    const configs: ClientConfig[] = [];
    for (const place of filesOf(client, context, folders, user)) {
      const { path, scope, installed } = place;
      const isNew = !read.has(path);
      if (isNew) read.set(path, { reader: client, config: readOne(context, client, place) });
      const { reader, config } = read.get(path)!;
      if (config === undefined) continue;
      if ("error" in config) {
        if (isNew && (user || scope === "project")) found.push(config);
        continue;
      }
      const used = config.entries.filter((entry) =>
        installed?.client === "plugin" || (isIn(scope, entry) && addIfNew(names, entry.name))
      );
      // A file that two clients share hides the second's other files, but is listed for the first.
      if (reader !== client) continue;
      const isPassedOver = client.ignoresParentFolders && scope === "project" && used.length > 0 &&
        !isInside(context, folders[0], path);
      const warnings = scope === "local" ? [] : [...config.warnings];
      if (isPassedOver) {
        warnings.push(
          `${client.title} reads this file only when it starts in that project's own folder`,
        );
      }
      // Asked for what one client loads here, the answer leaves them out.
      configs.push({ ...config, entries: isPassedOver && context.client ? [] : used, warnings });
    }
    removeDuplicates(configs, known);
    known.push(...configs.flatMap(({ entries }) => entries));
    found.push(...configs.filter(({ entries, warnings }) => entries.length + warnings.length > 0));
    if (user) noteUnreadFiles(client, context, found);
  }
  nameServers(found.filter((config) => "entries" in config));
  const unread = unreadConfigs(context, folders, user).map((config): ClientConfig => (
    { ...config, file: shownPath(context, config.file, config.inProject), unread: true }
  ));
  return [...found, ...unread];
}

/** Moves each of one client's entries to the `duplicates` of a known entry for the same server. */
function removeDuplicates(configs: readonly ClientConfig[], known: readonly ConfigEntry[]): void {
  // Each takes one entry at most: two entries of one client are two servers to that client.
  const free = groupBy(known, identityOf);
  free.delete(undefined);
  for (const sameNameOnly of [true, false]) {
    for (const config of configs) {
      config.entries = config.entries.filter((entry) => {
        const candidates = free.get(identityOf(entry)) ?? [];
        const index = candidates.findIndex(({ name }) => !sameNameOnly || name === entry.name);
        if (index !== -1) {
          (candidates.splice(index, 1)[0].duplicates ??= []).push({ config, entry });
        }
        return index === -1;
      });
    }
  }
}

/** Sets each entry's `uniqueName`. A name that another server already has gets `@client`. */
export function nameServers(configs: readonly ClientConfig[]): void {
  const owners = new Map<string, ConfigEntry>();
  const name = ({ config, entry }: ConfiguredServer, server: ConfigEntry): void => {
    if (!owners.has(entry.name)) owners.set(entry.name, server);
    entry.uniqueName = entry.name + (owners.get(entry.name) === server ? "" : `@${config.client}`);
  };
  const servers = configs.flatMap((config) => config.entries.map((entry) => ({ config, entry })))
    .sort((a, b) => Number(a.entry.disabled) - Number(b.entry.disabled));
  for (const server of servers) name(server, server.entry);
  for (const { entry } of servers) entry.duplicates?.forEach((other) => name(other, entry));
}

/** The server that an entry means, in a form that is the same for every client. */
function identityOf({ spec, rawSpec, error, disabled }: ConfigEntry): string | undefined {
  // Applying a saved pack as a filter needs no variable, and must still reach every client.
  const known = error?.code === "unset-variable" ? rawSpec : spec;
  if (known === undefined) return undefined;
  const transport = known.transport === "auto" ? "http" : known.transport;
  const text = sortedJson({ ...known, transport, disabled });
  return known === spec ? text : text.replace(/\$?\{env:/g, "${");
}

function isIn(scope: ConfigScope, { path }: ConfigEntry): boolean {
  return scope === "project" || (path[0] === "projects") === (scope === "local");
}

function addIfNew(seen: Set<string>, key: string): boolean {
  return seen.size < seen.add(key).size;
}

/** A client's files, the one that wins first. */
function filesOf(
  client: Client,
  context: DiscoveryContext,
  folders: string[],
  user: boolean,
): Place[] {
  const own = user || client.keepsProjectsInUserFile ? existingUserFiles(client, context) : [];
  const userFiles = userFilesOf(client, context);
  const project = folders
    .flatMap((folder) =>
      (client.projectFiles ?? []).flatMap((name) =>
        name.includes("*")
          ? matchingPaths(context, resolvePath(context, name, folder))
          : resolvePath(context, name, folder)
      )
    )
    .filter((path) => !userFiles.some((file) => samePath(context, file, path)));
  const read = (path: string): JsonObject => readIfValid(context, path);
  const installed = user && hasHome(context) && client.installed?.(context, read, folders) || [];
  const as = (scope: ConfigScope, paths: string[]) => paths.map((path) => ({ path, scope }));
  return [
    ...as("local", client.keepsProjectsInUserFile ? own.slice(0, 1) : []),
    ...as("project", project),
    ...as("user", user ? own.slice(0, 1) : []),
    ...installed.map((one): Place => ({
      path: resolvePath(context, one.file),
      scope: "user",
      installed: one,
    })),
  ];
}

function existingUserFiles(client: Client, context: DiscoveryContext): string[] {
  const exists = (path: string): boolean =>
    context.listFolder(absolutePath(context, `${path}/..`)).includes(path.split("/").at(-1)!);
  return userFilesOf(client, context).flatMap((path) => matchingPaths(context, path)).filter(
    exists,
  );
}

function noteUnreadFiles(client: Client, context: DiscoveryContext, found: FoundConfig[]): void {
  const [used, ...others] = existingUserFiles(client, context).map((path) =>
    nativePath(context, path)
  );
  const unread = others.filter((path) => holdsServers(context, path));
  if (unread.length === 0) return;
  const warning = `${client.title} reads this file, and not ${unread.join(" or ")}`;
  const config = found.find(({ file }) => file === used);
  if (config === undefined) found.push(warningOnly(client, used, false, warning));
  else if ("warnings" in config) config.warnings = [...config.warnings, warning];
}

/** A project's file below the working folder is named from there. */
function shownPath(context: DiscoveryContext, path: string, inProject: boolean): string {
  const cwd = resolvePath(context, ".");
  const isNear = inProject && isInside(context, cwd, path);
  return nativePath(context, isNear ? path.slice(cwd.length).replace(/^\//, "") : path);
}

function readOne(
  context: DiscoveryContext,
  client: Client,
  { path, scope, installed }: Place,
): FoundConfig | undefined {
  const file = shownPath(context, path, scope === "project");
  const found = attempt(() => {
    const text = context.readFile(file) ?? installed?.otherwise;
    if (text === undefined) return undefined;
    // A variable such as CODEX_HOME can move a file to where its path no longer tells.
    const id = installed?.client ?? context.client ??
      (clientByPath(path) === undefined ? client.id : undefined);
    const config = readConfig(text, { ...context, file, client: id });
    if (installed === undefined) return config;
    // The client replaces these files with each update, so an edit would not last.
    const entries = config.entries.map((entry): ConfigEntry => (
      { ...entry, readOnly: true, disabled: entry.disabled || installed.disabled === true }
    ));
    return { ...config, entries };
  });
  return found instanceof ToolfitError ? { file, error: found } : found;
}
