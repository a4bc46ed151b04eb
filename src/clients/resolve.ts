// From an entry as written to the server that its client would reach.
import { caught, ToolfitError } from "../manifest/errors.ts";
import { type JsonObject, own } from "../manifest/json.ts";
import type { ServerSpec, StdioServer } from "../manifest/server.ts";
import { objectsAt, textAt } from "./document.ts";
import { keysOf, readSpec, readText } from "./entry.ts";
import { scanEnvFile } from "./env-file.ts";
import { pluginVariable } from "./formats/plugin.ts";
import { absolutePath, folderOf, readAt, samePath } from "./paths.ts";
import { parseGateway } from "./project/gateway.ts";
import type { Client, ConfigContext, ConfigEntry, ConfigSource } from "./types.ts";
import { VariableExpander } from "./variables.ts";
import { parseWrapper, serverBehind } from "./wrapper.ts";

type Resolved = Pick<
  ConfigEntry,
  "spec" | "rawSpec" | "secrets" | "warnings" | "error" | "gateway"
>;

/** Reads and expands one entry. Whatever is wrong with it becomes its `error`. */
export function resolveEntry(client: Client, entry: JsonObject, source: ConfigSource): Resolved {
  const { context, project } = source;
  const expansion = new VariableExpander({
    context: withEnvFiles(context, client.envFiles?.(source) ?? []),
    project,
    title: client.title,
    folder: folderOf(context, source.file),
    forms: client.variables,
    inputs: inputDefaults(source.document),
    dropsUnknown: client.dropsUnknownVariables,
    own: (name, warn) => client.ownVariable?.(name, source) ?? pluginVariable(name, source, warn),
  });
  const resolved: Resolved = { secrets: [], warnings: [] };
  try {
    const stated = readSpec(client, entry);
    const gateway = parseGateway(stated);
    if (gateway !== undefined) return { ...resolved, gateway, error: notOneServer() };
    const placeholder = (name: string): string => `\${${name}}`;
    // Set before anything else can fail, so that its literal secrets are known.
    resolved.rawSpec = realServer(stated, placeholder);
    const named = namedValues(client, entry, source, expansion);
    resolved.rawSpec = realServer(withValues(stated, named.raw), placeholder);
    const expanded = expansion.spec(stated);
    const inherited = (name: string): string => expansion.variable(name, true) ?? "";
    const spec = realServer(withValues(expanded, named.values), inherited);
    expansion.assertResolved();
    resolved.spec = spec.transport === "stdio" ? inFolder(spec, source) : spec;
    if (entry.headersHelper !== undefined) {
      expansion.warnings.add('Its "headersHelper" command is never run: pass --header instead');
    }
  } catch (error) {
    resolved.error = caught(error);
  }
  return { ...resolved, secrets: [...expansion.secrets], warnings: [...expansion.warnings] };
}

/** Reads the files only for a variable that the environment lacks. */
function withEnvFiles(context: ConfigContext, files: readonly string[]): ConfigContext {
  const inFiles = (name: string): string | undefined =>
    files.values().map((file) => readAt(context, file) ?? "")
      .map((text) => own(scanEnvFile(text).variables, name)).find((value) => value !== undefined);
  return { ...context, env: (name) => context.env(name) ?? inFiles(name) };
}

function notOneServer(): ToolfitError {
  return new ToolfitError("It starts toolfit's gateway, whose servers are in toolfit.json", {
    code: "gateway-entry",
    remedy: "To change what the client may use, edit its role there and run toolfit sync",
  });
}

/** The variables or headers that an entry takes from an env file or names in keys of their own. */
function namedValues(
  client: Client,
  entry: JsonObject,
  source: ConfigSource,
  expansion: VariableExpander,
): { raw: Record<string, string>; values: Record<string, string> } {
  const raw: [string, string][] = [];
  const values: [string, string][] = [];
  const { fields, command } = keysOf(client, entry);
  if (client.supportedKeys.includes("envFile") && fields.envFile && fields[command] !== undefined) {
    const path = expansion.text(readText(fields, "envFile"), "envFile");
    expansion.assertResolved();
    const { variables, badLines } = scanEnvFile(expansion.readFile(path, source.project));
    if (badLines.length > 0) {
      expansion.warnings.add(`Line ${badLines[0]} of its "envFile" is not NAME=value`);
    }
    for (const [name, value] of Object.entries(variables)) {
      raw.push([name, `\${${name}}`]);
      values.push([name, expansion.secret(value, name)]);
    }
  }
  for (const { key, variable, prefix = "", required } of client.namedVariables?.(entry) ?? []) {
    const value = expansion.variable(variable, required === true);
    if (value === undefined && !required) continue;
    raw.push([key, `${prefix}\${${variable}}`]);
    values.push([key, prefix + value]);
  }
  return { raw: Object.fromEntries(raw), values: Object.fromEntries(values) };
}

function withValues(spec: ServerSpec, values: Record<string, string>): ServerSpec {
  if (Object.keys(values).length === 0) return spec;
  return spec.transport === "stdio"
    ? { ...spec, env: { ...values, ...spec.env } }
    : { ...spec, headers: { ...spec.headers, ...values } };
}

function realServer(spec: ServerSpec, inherited: (name: string) => string): ServerSpec {
  const wrapper = parseWrapper(spec);
  if (spec.transport !== "stdio" || wrapper === undefined) return spec;
  const inner = serverBehind(wrapper, spec, inherited);
  if (parseWrapper(inner) === undefined) return inner;
  throw new ToolfitError('It starts "toolfit serve" in front of another "toolfit serve"', {
    code: "opaque-wrapper",
    remedy: "Keep one of them",
  });
}

/** A client starts a project's servers in the project, wherever toolfit is run from. */
function inFolder(spec: StdioServer, source: ConfigSource): ServerSpec {
  const { context, project } = source;
  if (spec.cwd === undefined && samePath(context, project, context.cwd)) return spec;
  return { ...spec, cwd: absolutePath(context, spec.cwd ?? ".", project) };
}

function inputDefaults(document: JsonObject): Map<unknown, string | undefined> {
  return new Map(objectsAt(document, ["inputs"]).map((one) => [one.id, textAt(one, ["default"])]));
}
