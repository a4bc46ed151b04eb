import { ToolfitError } from "../manifest/errors.ts";
import { sortedJson } from "../manifest/json.ts";
import { readConfig, userFilesOf } from "./config.ts";
import { clientByPath, CLIENTS } from "./list.ts";
import { isInside, nativePath, resolvePath, samePath } from "./paths.ts";
import type { Client, ClientConfig, ConfigContext } from "./types.ts";

/** A config, or why it could not be read. */
export type FoundConfig = ClientConfig | { file: string; error: ToolfitError };

/** What discovery needs of the disk beyond reading a file. */
export interface Disk extends ConfigContext {
  readFile(path: string): string | undefined;
  /** The names in a folder, or none where it cannot be listed. */
  listFolder(path: string): string[];
}

/**
 * The configs of the project around `disk.cwd`, and with `user` those of the user. An entry is left
 * out where its client prefers another of that name, or where an earlier file states the same.
 */
export function findConfigs(disk: Disk, { user }: { user: boolean }): FoundConfig[] {
  const folders = projectFolders(disk);
  const read = new Map<string, FoundConfig | undefined>();
  const stated = new Set<string>();
  const found: FoundConfig[] = [];
  const clients = CLIENTS.filter(({ id }) => disk.client === undefined || id === disk.client);
  for (const client of clients) {
    const taken = new Set<string>();
    for (const { path, part } of filesOf(client, disk, folders, user)) {
      const isNew = !read.has(path);
      if (isNew) read.set(path, readOne(disk, path, client, part === "project"));
      const config = read.get(path);
      if (config === undefined) continue;
      if ("error" in config) {
        if (isNew && (user || part === "project")) found.push(config);
        continue;
      }
      const entries = config.entries.filter(({ name, path }) =>
        (part === "project" || (path[0] === "projects") === (part === "local")) && !taken.has(name)
      );
      for (const { name } of entries) taken.add(name);
      const fresh = entries.filter(({ name, spec, disabled, error }) => {
        const key = sortedJson([name, disabled, spec ?? [config.file, error?.message]]);
        return !stated.has(key) && stated.add(key);
      });
      const warnings = isNew && part !== "local" ? config.warnings : [];
      if (fresh.length + warnings.length > 0) found.push({ ...config, entries: fresh, warnings });
    }
    if (user) noteUnreadFiles(client, disk, found);
  }
  return found;
}

/** A client's files in its own order. `local` is a project's part of the user's file. */
function filesOf(
  client: Client,
  disk: Disk,
  folders: string[],
  user: boolean,
): { path: string; part: "local" | "project" | "user" }[] {
  const own = user || client.keepsProjectsInUserFile ? existingUserFiles(client, disk) : [];
  const userFiles = userFilesOf(client, disk);
  const project = folders
    .flatMap((folder) => (client.projectFiles ?? []).map((name) => resolvePath(disk, name, folder)))
    .filter((path) => !userFiles.some((file) => samePath(disk, file, path)));
  return [
    ...own.slice(0, client.keepsProjectsInUserFile ? 1 : 0).map((path) => ({
      path,
      part: "local" as const,
    })),
    ...project.map((path) => ({ path, part: "project" as const })),
    ...own.slice(0, user ? 1 : 0).map((path) => ({ path, part: "user" as const })),
  ];
}

function existingUserFiles(client: Client, disk: Disk): string[] {
  const list = (folder: string): string[] => disk.listFolder(nativePath(disk, folder));
  return userFilesOf(client, disk).flatMap((pattern) => {
    const path = resolvePath(disk, pattern);
    const [, parent, start, end, rest] = /^([^*]*\/)([^*/]*)\*([^*/]*)(\/.*)$/.exec(path) ?? [];
    if (parent === undefined) return [path];
    const names = list(parent).filter((name) => name.startsWith(start) && name.endsWith(end));
    return names.sort().map((name) => parent + name + rest);
  }).filter((path) => list(resolvePath(disk, `${path}/..`)).includes(path.split("/").at(-1)!));
}

function noteUnreadFiles(client: Client, disk: Disk, found: FoundConfig[]): void {
  const [used, ...unread] = existingUserFiles(client, disk).map((path) => nativePath(disk, path));
  if (unread.length === 0) return;
  const warning = `${client.title} reads this file, and not ${unread.join(" or ")}`;
  const config = found.find(({ file }) => file === used);
  if (config === undefined) {
    found.push({ client: client.id, file: used, entries: [], warnings: [warning] });
  } else if ("warnings" in config) config.warnings = [...config.warnings, warning];
}

/** The working folder and those above it within its repository, nearest first. */
function projectFolders(disk: Disk): string[] {
  const folders = [resolvePath(disk, ".")];
  while (!disk.listFolder(nativePath(disk, folders.at(-1)!)).includes(".git")) {
    const parent = resolvePath(disk, "..", folders.at(-1));
    if (parent === folders.at(-1) || samePath(disk, parent, disk.home ?? "/")) return [folders[0]];
    folders.push(parent);
  }
  return folders;
}

function readOne(
  disk: Disk,
  path: string,
  client: Client,
  inProject: boolean,
): FoundConfig | undefined {
  const cwd = resolvePath(disk, ".");
  const isNear = inProject && isInside(disk, cwd, path);
  const file = nativePath(disk, isNear ? path.slice(cwd.length).replace(/^\//, "") : path);
  try {
    const text = disk.readFile(file);
    if (text === undefined) return undefined;
    // A variable such as CODEX_HOME can move a file to where its path no longer tells.
    const id = disk.client ?? (clientByPath(path) === undefined ? client.id : undefined);
    return readConfig(text, { ...disk, file, client: id });
  } catch (error) {
    if (error instanceof ToolfitError) return { file, error };
    throw error;
  }
}
