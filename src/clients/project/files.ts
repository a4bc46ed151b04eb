// A project's own configs, read so that every clone and every user sees the same.
import { caught, type ToolfitError } from "../../manifest/errors.ts";
import type { JsonObject, JsonPath } from "../../manifest/json.ts";
import { openConfig, readConfig } from "../config.ts";
import { matchingPaths, readAt, resolvePath } from "../paths.ts";
import { CLIENTS, READERS, usualFile } from "../registry.ts";
import type { Client, ConfigContext, ConfigEntry } from "../types.ts";

/** One config in the project's folder. */
export interface ProjectFile {
  /** Its path from that folder, with forward slashes. */
  path: string;
  text: string;
  document: JsonObject;
  /** The client whose rules it is read by. */
  client: Client;
  /** Every client that loads it. */
  readers: Client[];
  entries: ConfigEntry[];
  /** Whether a setting outside the entries keeps a server of this name from starting. */
  switchesOff?(name: string): boolean;
}

/** The configs of a project, and those that could not be read. */
export interface ProjectFiles {
  files: ProjectFile[];
  unreadable: { path: string; error: ToolfitError }[];
}

const PERSONAL = /\.local\.json$/;

/** Every path at which some client looks for a project's servers. */
export const PROJECT_PATHS: readonly string[] = [
  ...new Set(CLIENTS.flatMap(({ projectFiles = [] }) => projectFiles)),
].filter((path) => !PERSONAL.test(path));

// OpenCode adds this key to a config that lacks it.
const EMPTY_OPENCODE = '{ "$schema": "https://opencode.ai/config.json" }\n';

/** The configs that lie directly in a project's folder, each with a text that sets nothing. */
export const EMPTY_CONFIGS: Readonly<Record<string, string>> = {
  ".mcp.json": '{ "mcpServers": {} }\n',
  "opencode.json": EMPTY_OPENCODE,
  "opencode.jsonc": EMPTY_OPENCODE,
};

/** Reads the configs in `context.cwd`. The user's own settings and variables have no part in it. */
export function readProjectFiles(context: ConfigContext): ProjectFiles {
  const shared: ConfigContext = {
    ...context,
    home: undefined,
    env: () => "set",
    readFile: (path) => PERSONAL.test(path) ? undefined : context.readFile?.(path),
  };
  const found: ProjectFiles = { files: [], unreadable: [] };
  for (const path of PROJECT_PATHS) {
    try {
      const text = readAt(context, path);
      if (text === undefined) continue;
      const { client, source } = openConfig(text, { ...shared, file: path });
      const { entries } = readConfig(text, { ...shared, file: path });
      found.files.push({
        path,
        text,
        document: source.document,
        client,
        readers: readersOf(path),
        entries,
        switchesOff: client.disabledServers?.(source),
      });
    } catch (error) {
      found.unreadable.push({ path, error: caught(error) });
    }
  }
  return found;
}

/** The project's configs of clients that cannot be given the gateway, since toolfit only reads them. */
export function readOnlyFiles(context: ConfigContext): { path: string; client: Client }[] {
  const root = resolvePath(context, ".").replace(/\/?$/, "/");
  return READERS.filter((client) => !CLIENTS.includes(client)).flatMap((client) =>
    (client.projectFiles ?? []).flatMap((pattern) => matchingPaths(context, root + pattern))
      .map((path) => ({ path: path.slice(root.length), client }))
  );
}

/** The clients that load the project's file at `path`. */
export function readersOf(path: string): Client[] {
  return CLIENTS.filter(({ projectFiles }) => projectFiles?.includes(path));
}

/** The file for a client's gateway entry: one that is there and is its alone, or else its usual one. */
export function ownPath(client: Client, files: readonly ProjectFile[]): string | undefined {
  // A running sandbox keeps empty configs there.
  const existing = files.flatMap(({ path, text }) => text === EMPTY_CONFIGS[path] ? [] : [path]);
  const isOwn = (path: string): boolean => existing.includes(path) && readersOf(path).length === 1;
  return client.projectFiles?.find(isOwn) ?? usualFile(client);
}

/** Where a client looks for servers in a project's file, which may have yet to be made. */
export function serversPath(client: Client, path: string, document: JsonObject = {}): JsonPath {
  const context = { cwd: "/", platform: "linux", env: () => undefined };
  const isEmpty = Object.keys(document).length === 0;
  const roots = client.roots?.({
    document: isEmpty ? { mcpServers: {} } : document,
    file: path,
    project: "/",
    inProject: true,
    context,
    readOther: () => ({}),
  });
  return roots?.at(-1) ?? ["mcpServers"];
}
