import { nearest, ToolfitError } from "../manifest/errors.ts";
import { isObject, type JsonObject, own, withoutAbsent } from "../manifest/json.ts";
import type { RemoteServer, ServerSpec, StdioServer } from "../manifest/server.ts";
import { objectAt } from "./document.ts";
import type { Client } from "./types.ts";

/** Keys that some clients silently ignore, and the consequence of that. */
const CLIENT_SPECIFIC_KEYS: ReadonlyMap<string, string> = new Map([
  ...["disabled", "enabled"].map((key) => [key, "the server stays on"] as const),
  ...["includeTools", "excludeTools", "enabled_tools", "disabled_tools", "disabledTools", "tools"]
    .map((key) => [key, "it hides no tool"] as const),
  ...["env", "environment", "envFile"].map((key) => [key, "those variables are not set"] as const),
  ...["headers", "http_headers"].map((key) => [key, "those headers are not sent"] as const),
  ["cwd", "the server starts in the client's own folder"],
]);

/** Logins that the client performs itself, which the proxy cannot do for it. */
export const LOGIN_KEYS: readonly string[] = [
  "headersHelper",
  "oauth",
  "auth",
  "authProviderType",
  "scopes",
  "oauth_resource",
];

/** The keys that one client uses for an entry's command or URL. */
export interface EntryKeys {
  /** The path from the entry to the object that holds them. */
  within: string[];
  /** That object. */
  fields: JsonObject;
  command: string;
  env: string;
  headers: string;
  /** The key that holds this entry's URL, or else the client's usual one. */
  url: string;
}

/** Finds where an entry keeps its command or URL. */
export function keysOf(client: Client, entry: JsonObject): EntryKeys {
  const layout = client.layout?.(entry);
  const within = layout?.within === undefined ? [] : [layout.within];
  const fields = objectAt(entry, within);
  return {
    within,
    fields,
    command: layout?.command ?? "command",
    env: client.envKey ?? "env",
    headers: client.headersKey ?? "headers",
    url: client.urlKeys?.find((key) => fields[key] !== undefined) ?? "url",
  };
}

/** The keys that may state an entry's transport. */
export function typeKeysOf({ typeKeys }: Client): readonly string[] {
  return typeKeys ?? ["type"];
}

/** How a client spells the first of these transports that it has a `type` for. */
export function typeFor({ types }: Client, ...transports: string[]): string | undefined {
  const spellings = Object.keys(types);
  return transports.flatMap((wanted) => spellings.filter((type) => types[type] === wanted))[0];
}

/** Whether an entry says how to reach a server at all. */
export function hasCommandOrUrl(client: Client, entry: JsonObject): boolean {
  const { fields, command, url } = keysOf(client, entry);
  return fields[command] !== undefined || fields[url] !== undefined;
}

/** Whether the entry itself disables the server in this client. */
export function isDisabled({ supportedKeys }: Client, entry: JsonObject): boolean {
  return (entry.disabled === true && supportedKeys.includes("disabled")) ||
    (entry.enabled === false && supportedKeys.includes("enabled"));
}

/** Names the keys that would matter to another client and do nothing in this one. */
export function ignoredKeys(
  client: Client,
  entry: JsonObject,
  isOurs: (key: string) => boolean,
): string[] {
  const { env, headers } = keysOf(client, entry);
  const supported = [env, headers, ...client.supportedKeys];
  return Object.entries(entry).flatMap(([key, value]) => {
    const loss = CLIENT_SPECIFIC_KEYS.get(key);
    if (loss === undefined || supported.includes(key) || isDefaultValue(key, value)) return [];
    return isOurs(key) ? [] : [`${client.title} is not known to honour "${key}", so ${loss}`];
  });
}

/** An entry's server, with its variables unexpanded. */
export function readSpec(client: Client, entry: JsonObject): ServerSpec {
  const keys = keysOf(client, entry);
  const hasCommand = keys.fields[keys.command] !== undefined;
  const hasUrl = keys.fields[keys.url] !== undefined;
  const typed = typedTransport(client, keys.fields);
  if (hasCommand && hasUrl && typed === undefined) {
    throw invalidEntry(`It has both "${keys.command}" and "${keys.url}"`, "Keep one of them");
  }
  const misplaced = client.exclusiveKeys?.[hasUrl ? "stdio" : "remote"].find((key) =>
    entry[key] !== undefined
  );
  if (misplaced !== undefined && (hasUrl || hasCommand)) {
    const kind = hasUrl ? keys.url : keys.command;
    throw invalidEntry(`${client.title} refuses "${misplaced}" beside "${kind}"`, "Remove it");
  }
  if (typed === "stdio" || (typed === undefined && hasCommand)) return readStdio(client, keys);
  if (typed === undefined && !hasUrl) throw noServer(client, keys);
  const transport = keys.url === "httpUrl" ? "http" : typed ?? client.untypedUrl;
  if (transport !== undefined) return readRemote(transport, keys);
  const http = typeFor(client, "http");
  throw http !== undefined
    ? invalidEntry(`${client.title} refuses a "url" without a "type"`, `Add "type": "${http}"`)
    : invalidEntry(
      `${client.title} starts only local servers from this file`,
      "Add the URL as a connector in its settings, and give toolfit the URL itself",
    );
}

/** An entry that its client would refuse too. */
export function invalidEntry(message: string, remedy: string): ToolfitError {
  return new ToolfitError(message, { code: "invalid-entry", remedy });
}

function isDefaultValue(key: string, value: unknown): boolean {
  if (typeof value === "boolean") return value === (key === "enabled");
  return typeof value === "object" && Object.values(value ?? {}).every((item) => item === "*");
}

function typedTransport(client: Client, fields: JsonObject): ServerSpec["transport"] | undefined {
  const spellings = Object.keys(client.types);
  const type = typeKeysOf(client).map((key) => fields[key]).find((type) => type);
  if (type === undefined || spellings.length === 0) return undefined;
  if (typeof type !== "string") throw invalidEntry('"type" must be a string', "Put it in quotes");
  const transport = own(client.types, type);
  if (transport !== undefined) return transport;
  if (type === "ws") throw unsupportedTransport("WebSocket");
  const guess = nearest(type, spellings);
  const lead = guess === undefined ? "Use" : `Did you mean "${guess}"? It takes`;
  throw invalidEntry(
    `${client.title} does not know the type "${type.slice(0, 40)}"`,
    `${lead} one of: ${spellings.join(", ")}`,
  );
}

function readStdio(client: Client, { fields, ...keys }: EntryKeys): StdioServer {
  const [command, ...args] = client.commandIsList
    ? readList(fields, keys.command)
    : [readText(fields, keys.command), ...readList(fields, "args")];
  if (!command?.trim()) throw invalidEntry(`"${keys.command}" is empty`, "Name the program to run");
  const env = readValues(fields, keys.env);
  const hasCwd = client.supportedKeys.includes("cwd") && (fields.cwd ?? null) !== null;
  const cwd = hasCwd ? readText(fields, "cwd") : undefined;
  return withoutAbsent({ transport: "stdio", command, args, env, cwd });
}

function readRemote(transport: RemoteServer["transport"], keys: EntryKeys): RemoteServer {
  const url = readText(keys.fields, keys.url);
  if (/^(unix|pipe):/i.test(url)) throw unsupportedTransport("a socket or a named pipe");
  if (/^wss?:/i.test(url)) throw unsupportedTransport("WebSocket");
  const headers = readValues(keys.fields, keys.headers);
  return { transport, url, ...(headers && { headers }) };
}

/** The string under `key`. */
export function readText(fields: JsonObject, key: string): string {
  const value = fields[key];
  if (typeof value === "string") return value;
  if (value === undefined) throw invalidEntry(`It has no "${key}"`, `Add "${key}"`);
  throw invalidEntry(
    `"${key}" must be a string`,
    Array.isArray(value) ? 'Keep one value there; arguments go in "args"' : "Put it in quotes",
  );
}

function readList(fields: JsonObject, key: string): string[] {
  const value = fields[key] ?? [];
  if (Array.isArray(value) && value.every(isScalar)) return value.map(String);
  throw invalidEntry(`"${key}" must be a list of strings`, 'Write it as ["one", "two"]');
}

function readValues(fields: JsonObject, key: string): Record<string, string> | undefined {
  const values = fields[key] ?? {};
  // In VS Code, null takes a variable away.
  const pairs = isObject(values) && Object.entries(values).filter(([, value]) => value !== null);
  if (!pairs || !pairs.every(([, value]) => isScalar(value))) {
    throw invalidEntry(`"${key}" must map names to strings`, 'Write it as { "NAME": "value" }');
  }
  if (pairs.length === 0) return undefined;
  return Object.fromEntries(pairs.map(([name, value]) => [name, String(value)]));
}

function isScalar(value: unknown): boolean {
  return typeof value !== "object";
}

function noServer(client: Client, { fields, command, url }: EntryKeys): ToolfitError {
  const present = Object.keys(fields);
  const typo = present.find((key) => /url$/i.test(key)) ?? nearest(command, present);
  const otherwise = client.hasExtensionServers
    ? "If an extension supplies the server, type its command after --"
    : "Add the program to start, or the server's URL";
  return invalidEntry(
    `It has neither "${command}" nor "${url}"`,
    typo === undefined ? otherwise : `${client.title} does not read "${typo}": rename it`,
  );
}

function unsupportedTransport(means: string): ToolfitError {
  return new ToolfitError(`It is reached over ${means}, which toolfit does not support`, {
    code: "unsupported-transport",
    remedy: "Use the server's stdio or HTTP endpoint, or a saved tool list",
  });
}
