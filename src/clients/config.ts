import { attempt, type Location, ToolfitError } from "../manifest/errors.ts";
import { matchesGlob } from "../manifest/glob.ts";
import {
  asObject,
  isEqualJson,
  isObject,
  type JsonObject,
  type JsonPath,
} from "../manifest/json.ts";
import { jsoncExtensions } from "../manifest/jsonc.ts";
import type { ServerSpec } from "../manifest/server.ts";
import {
  entryPlaces,
  isOnlyComments,
  isToml,
  isYaml,
  objectAt,
  objectsAt,
  parseDocument,
  repeatedKeys,
  undoFileOf,
  valueAt,
} from "./document.ts";
import { hasCommandOrUrl, ignoredKeys, invalidEntry, isDisabled } from "./entry.ts";
import {
  clientById,
  clientByPath,
  clientByShape,
  clientByYaml,
  GENERIC,
  READERS,
} from "./registry.ts";
import { hasHome, readAt, resolvePath, samePath } from "./paths.ts";
import { resolveEntry } from "./resolve.ts";
import type { Client, ClientConfig, ConfigContext, ConfigEntry, ConfigSource } from "./types.ts";
import { VariableExpander } from "./variables.ts";

const ROOT_KEY =
  /"(mcpServers|servers?|context_servers|mcp)"\s*:\s*\{|"(packages|remotes)"\s*:\s*\[|server(\.schema)?\.json"/;
const MANIFEST_KEYS = ["tools", "result", "kind"];

/** Whether a text is a client's config, as opposed to a tool list, a pack or a probe batch. */
export function isClientConfig(text: string, file: string): boolean {
  if (isToml(text, file) || isYaml(text, file)) return true;
  const isKnownPath = clientByPath(`/${file.replaceAll("\\", "/")}`) !== undefined;
  if (!isKnownPath && !ROOT_KEY.test(text)) return false;
  const document = attempt(() => parseDocument(text, file));
  if (document instanceof ToolfitError) {
    return !/^\s*\[/.test(text) && !text.includes('"inputSchema"');
  }
  if (clientByShape(document)?.translate !== undefined) return true;
  // Gemini CLI and OpenCode have a "tools" too, but theirs is an object.
  if (Array.isArray(document.tools) || Array.isArray(document.servers)) return false;
  const listsTools = (entry: unknown): boolean => isObject(valueAt(entry, ["tools", 0]));
  if (Object.values(objectAt(document, ["servers"])).some(listsTools)) return false;
  if (clientByShape(document) !== undefined) return true;
  return isKnownPath && !MANIFEST_KEYS.some((key) => Object.hasOwn(document, key));
}

/** Reads a config as its client does. Only a file that does not parse is refused as a whole. */
export function readConfig(text: string, context: ConfigContext & { file: string }): ClientConfig {
  const { file } = context;
  const { client, source } = openConfig(text, context);
  const isOff = client.disabledServers?.(source);
  const layers = lowerLayers(client, source).map((document) =>
    objectAt(document, rootsOf(client, { ...source, document })[0])
  );
  const entries = new Map<string, ConfigEntry>();
  const warnings = fileWarnings(client, source, text);
  const yaml = isYaml(text, file);
  const located = (error: ToolfitError, place?: Location): ToolfitError =>
    error.file === undefined
      ? new ToolfitError(error.message, { ...error, file, ...place })
      : error;
  for (const root of rootsOf(client, source)) {
    let places: Map<string, Location> | undefined;
    for (const [name, stated] of Object.entries(serversAt(source, root))) {
      if (entries.has(name)) continue;
      const below = layers.map((layer) => valueAt(layer, [name]));
      const path = [...root, name];
      const entry = readEntry(client, below.reduce(withLayer, stated), source, path);
      if (entry.error !== undefined && !yaml) places ??= entryPlaces(text, file, root);
      entry.error &&= located(entry.error, places?.get(name));
      entry.disabled ||= isOff?.(name) === true;
      entries.set(name, { name, path, ...entry, ...yaml && { readOnly: true } });
    }
  }
  const translated = attempt(() => client.translate?.(source) ?? []);
  if (translated instanceof ToolfitError) throw located(translated);
  for (const [name, read, disabled = false] of translated) {
    if (entries.has(name)) {
      if (yaml) warnings.push(`"${name}" is there twice, and only the first is read`);
      continue;
    }
    const entry = readEntry(client, attempt(read), source);
    entry.error &&= located(entry.error);
    entries.set(name, { name, path: [name], ...entry, disabled, readOnly: true });
  }
  const { inProject } = source;
  return { client: client.id, file, inProject, entries: [...entries.values()], warnings };
}

/** Parses a config, and works out whose it is and which folder it serves. */
export function openConfig(
  text: string,
  context: ConfigContext & { file: string },
): { client: Client; source: ConfigSource } {
  const { file } = context;
  const yaml = isYaml(text, file);
  const document = yaml
    ? asObject(context.parseYaml?.(text, file))
    : isOnlyComments(text)
    ? {}
    : parseDocument(text, file);
  const path = resolvePath(context, file);
  const owner = context.client !== undefined
    ? clientById(context.client)
    : clientByPath(path, document) ??
      (yaml ? clientByYaml(document) : clientByShape(document) ?? GENERIC);
  if (owner === undefined) {
    throw new ToolfitError(
      'This YAML has neither Continue\'s "mcpServers" nor Goose\'s "extensions"',
      {
        code: "invalid-config",
        remedy: "Type the server's URL, or its command after --. A tool list must be JSON",
        file,
      },
    );
  }
  const client = { ...owner, ...owner.inSharedFile?.(document, path) };
  const project = projectOf(client, path, context);
  const source: ConfigSource = {
    document,
    file,
    project: project ?? resolvePath(context, "."),
    inProject: project !== undefined,
    context,
    readOther: (other) => readIfValid(context, other),
  };
  return { client, source };
}

/** A JSON or TOML file, or an empty object when it is missing or broken. */
export function readIfValid(context: ConfigContext, path: string): JsonObject {
  const document = attempt(() => parseDocument(readAt(context, path) ?? "", path));
  return document instanceof ToolfitError ? {} : document;
}

/** Expands a pack's recorded source: `${VAR}`, `${VAR:-default}` and its client's own forms. */
export function expandRecorded(
  spec: ServerSpec,
  context: ConfigContext,
): { spec: ServerSpec; secrets: string[] } {
  const client = READERS.find(({ id }) => id === context.client);
  const expansion = new VariableExpander({
    context: { ...context, readFile: refuseToRead },
    forms: ["${VAR}", ...(client ?? GENERIC).variables],
    title: "A pack",
    project: resolvePath(context, "."),
  });
  return { spec: expansion.spec(spec), secrets: [...expansion.secrets] };
}

function refuseToRead(): never {
  throw new ToolfitError("The recorded source reads a file, which only a client's config may do", {
    code: "unsupported-variable",
    remedy: "Name the config as the source",
  });
}

function readEntry(
  client: Client,
  entry: unknown,
  source: ConfigSource,
  path: JsonPath = [],
): Omit<ConfigEntry, "name" | "path"> {
  if (!isObject(entry) || entry instanceof ToolfitError) {
    const error = entry instanceof ToolfitError
      ? entry
      : invalidEntry("It is not an object", 'Write it as { "command": "..." }');
    return { disabled: false, secrets: [], warnings: [], error };
  }
  // Only one of the clients that share .mcp.json insists on a type.
  const isShared = source.file.endsWith(".mcp.json") && source.inProject &&
    source.context.client === undefined;
  const isForOthers = isShared && client.untypedUrl === undefined && entry.url !== undefined &&
    entry.type === undefined;
  const reader: Client = isForOthers ? { ...client, untypedUrl: "auto" } : client;
  const resolved = resolveEntry(reader, entry, source);
  const warnings = [
    ...ignoredKeys(client, entry, (key) => wasApplied(source, path, key, entry[key])),
    ...resolved.warnings,
    ...client.entryWarnings?.(entry) ?? [],
  ];
  if (isForOthers) warnings.push(`${client.title} refuses a "url" without "type": "http"`);
  return { ...resolved, disabled: isDisabled(client, entry), warnings };
}

/** Whether `--apply` wrote this value, for another client that loads the same file. */
function wasApplied(
  { file, readOther }: ConfigSource,
  entry: JsonPath,
  key: string,
  value: unknown,
): boolean {
  return objectsAt(readOther(undoFileOf(file)), ["servers"])
    .filter((record) => isEqualJson(record.entry, entry))
    .flatMap(({ extras }) => Object.values(asObject(extras)))
    .flatMap((written) => objectsAt(written, ["members"]))
    .some((member) => member.key === key && isEqualJson(member.value, value));
}

function rootsOf(client: Client, source: ConfigSource): JsonPath[] {
  return client.roots?.(source) ?? [["mcpServers"]];
}

function serversAt({ document, file }: ConfigSource, root: JsonPath): JsonObject {
  const servers = valueAt(document, root) ?? {};
  if (isObject(servers)) return servers;
  throw new ToolfitError(`"${root.at(-1)}" must be an object with a key for each server`, {
    code: "invalid-config",
    remedy: `Write it as "${root.at(-1)}": { "name": { "command": "..." } }`,
    file,
  });
}

function projectOf(client: Client, path: string, context: ConfigContext): string | undefined {
  const suffix = client.projectFiles?.find((name) =>
    matchesGlob(name, path.split("/").slice(-name.split("/").length).join("/"))
  );
  if (suffix === undefined) return undefined;
  const project = resolvePath(context, suffix.replace(/[^/]+/g, ".."), path);
  const isUsers = userFilesOf(client, context).some((own) => samePath(context, own, path)) ||
    (suffix.includes("*") && samePath(context, project, context.home ?? "/"));
  return isUsers ? undefined : project;
}

/** The files that may hold the user's own servers, most likely first. */
export function userFilesOf(client: Client, context: ConfigContext): string[] {
  return hasHome(context) && client.userFiles?.(context) || [];
}

/** The files that a project's config is merged over, the one that wins first. */
function lowerLayers(client: Client, source: ConfigSource): JsonObject[] {
  const { context, file, project, inProject, readOther } = source;
  if (!client.mergesLayers || !inProject) return [];
  const own = (client.projectFiles ?? []).map((name) => `${project}/${name}`);
  const below = own.slice(own.findIndex((path) => samePath(context, path, file)) + 1);
  return [...below, ...userFilesOf(client, context)].map(readOther);
}

function withLayer(entry: unknown, below: unknown): unknown {
  if (!isObject(entry) || !isObject(below)) return entry;
  return hasCommandOrUrl(GENERIC, entry) ? entry : { ...below, ...entry };
}

function fileWarnings(client: Client, source: ConfigSource, text: string): string[] {
  const isJson = !isToml(text, source.file) && !isYaml(text, source.file) && !isOnlyComments(text);
  const used = client.rejectedSyntax && isJson ? jsoncExtensions(text) : [];
  const warnings = used.filter((extension) => client.rejectedSyntax!.includes(extension))
    .map((extension) => `${client.title} does not read a file with ${extension}`);
  const roots = rootsOf(client, source);
  for (const name of isJson ? repeatedKeys(text, roots) : []) {
    warnings.push(`"${name}" is there twice, and only the last counts`);
  }
  const misplaced = ["mcpServers", "servers", "mcp_servers", "context_servers"].find((key) =>
    isObject(source.document[key]) && roots.every((root) => root.length > 0 && root[0] !== key)
  );
  if (misplaced === undefined || roots.length === 0) return warnings;
  const expected = roots.at(-1)!.join(".");
  return [...warnings, `${client.title} looks for servers under "${expected}", not "${misplaced}"`];
}
