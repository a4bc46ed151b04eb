// A server.json of the MCP registry: one server, and the ways to get it.
import { registryEntryOf } from "../../manifest/formats.ts";
import { isObject, type JsonObject } from "../../manifest/json.ts";
import { objectsAt, textAt, valueAt } from "../document.ts";
import { invalidEntry } from "../entry.ts";
import type { Client, ConfigContext, TranslatedEntry } from "../types.ts";
import { variableName } from "../variables.ts";

/** How a package of each kind is run, and the host that this fetches it from. */
const RUNNERS = new Map([
  ["npm", { command: "npx", host: "registry.npmjs.org" }],
  ["pypi", { command: "uvx", host: "pypi.org" }],
  ["nuget", { command: "dnx", host: "api.nuget.org" }],
  ["oci", { command: "docker", host: "docker.io" }],
]);

export const serverJson: Client = {
  id: "registry",
  title: "MCP registry",
  roots: () => [],
  types: { "streamable-http": "http", streamable: "http", http: "http", sse: "sse" },
  untypedUrl: "auto",
  supportedKeys: ["disabled"],
  variables: ["${VAR}"],
  disabledNote: "is another way to get the server",
  translate({ document, context }) {
    const server = registryEntryOf(document) ?? {};
    const name = textAt(server, ["name"])?.split("/").at(-1) || "server";
    const packages = objectsAt(server, ["packages"]).map((item) => ({
      kind: kindOf(item),
      isUsable: obstacleOf(item) === undefined,
      read: () => packageEntry(item, context),
    }));
    const remotes = objectsAt(server, ["remotes"]).map((item) => (
      { kind: "remote", isUsable: true, read: () => remoteEntry(item, context) }
    ));
    const ways = [...packages, ...remotes].sort((a, b) => Number(b.isUsable) - Number(a.isUsable));
    if (ways.length === 0) {
      throw invalidEntry(
        "This entry of the MCP registry lists no package and no remote",
        "Type the server's URL, or its command after --",
      );
    }
    // They are all one server, whose tools must be counted once.
    return ways.map(({ kind, read }, index): TranslatedEntry => {
      const earlier = ways.slice(1, index).filter((other) => other.kind === kind).length;
      return index === 0
        ? [name, read]
        : [`${name}-${kind}${earlier ? earlier + 1 : ""}`, read, true];
    });
  },
};

/** The schema's first versions wrote its keys in snake case. */
function field(item: JsonObject, key: string): unknown {
  return item[key] ?? item[key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)];
}

function textOf(item: JsonObject, key: string): string | undefined {
  const value = field(item, key);
  return typeof value === "object" || value === undefined ? undefined : String(value);
}

function inputsOf(item: JsonObject, key: string): JsonObject[] {
  return objectsAt(field(item, key), []);
}

function kindOf(item: JsonObject): string {
  const kind = textOf(item, "registryType") ?? textOf(item, "registryName") ?? "package";
  return kind === "docker" ? "oci" : kind;
}

/** Why toolfit cannot start a package. */
function obstacleOf(item: JsonObject): string | undefined {
  const kind = kindOf(item);
  const runner = RUNNERS.get(kind);
  if (runner === undefined) return `is of the kind "${kind}", which has to be installed first`;
  if (!(textOf(item, "identifier") ?? textOf(item, "name"))) return 'has no "identifier"';
  if ((valueAt(item, ["transport", "type"]) ?? "stdio") !== "stdio") return "listens on a port";
  // The public package of the same name may be a stranger's.
  const isPrivate = kind !== "oci" && (hostOf(item) ?? runner.host) !== runner.host;
  return isPrivate ? `is not on ${runner.host}` : undefined;
}

function hostOf(item: JsonObject): string | undefined {
  const base = textOf(item, "registryBaseUrl");
  return base && (URL.parse(base)?.host ?? base);
}

function packageEntry(item: JsonObject, context: ConfigContext): JsonObject {
  const obstacle = obstacleOf(item);
  if (obstacle !== undefined) {
    throw invalidEntry(
      `The package in this entry of the MCP registry ${obstacle}`,
      "Type its command after --, or start it yourself and give its URL",
    );
  }
  const kind = kindOf(item);
  const id = (textOf(item, "identifier") ?? textOf(item, "name"))!;
  const version = textOf(item, "version");
  const env = namedValues(inputsOf(item, "environmentVariables"), context);
  const [before, after] = ["runtimeArguments", "packageArguments"]
    .map((key) => inputsOf(item, key).flatMap((input) => wordsOf(input, context)));
  const unlessGiven = (...words: string[]): string[] =>
    words.filter((word) => !before.includes(word));
  const pinned = version ? `${id}@${version}` : id;
  const host = id.split("/")[0].includes(".") ? undefined : hostOf(item);
  const image = (host ? `${host}/${id}` : id) +
    (version && !/[:@][^/]*$/.test(id) ? `:${version}` : "");
  const args: Record<string, string[]> = {
    npm: [...unlessGiven("-y"), ...before, pinned],
    nuget: [...before, pinned, "--yes", ...after.length > 0 ? ["--"] : []],
    // With --from, the runtime's arguments name the package themselves.
    pypi: [...before, before.includes("--from") ? id : pinned],
    oci: [
      "run",
      ...unlessGiven("-i", "--rm"),
      ...before.filter((word, index) => index > 0 || word !== "run"),
      ...Object.keys(env).flatMap((name) => ["-e", name]),
      image,
    ],
  };
  return { command: RUNNERS.get(kind)!.command, args: [...args[kind], ...after], env };
}

function remoteEntry(item: JsonObject, context: ConfigContext): JsonObject {
  const variableFor = (header: string): string => `HEADER_${variableOf(header)}`;
  return {
    type: item.type ?? field(item, "transportType"),
    url: valueOf({ value: item.url, variables: item.variables, isRequired: true }, "url", context),
    headers: namedValues(inputsOf(item, "headers"), context, variableFor),
  };
}

function wordsOf(input: JsonObject, context: ConfigContext): string[] {
  const flag = input.type === "named" ? textOf(input, "name") : undefined;
  const hint = textOf(input, "valueHint") ?? textOf(input, "name") ?? "value";
  const value = valueOf(input, `ARG_${variableOf(hint)}`, context);
  if (flag === undefined) return value === undefined ? [] : [value];
  if (value !== undefined) return [flag, value];
  // One that says nothing of a value is a switch.
  const isSwitch = ["value", "valueHint", "format", "choices", "isRequired", "description"]
    .every((key) => field(input, key) === undefined);
  return isSwitch ? [flag] : [];
}

function namedValues(
  inputs: JsonObject[],
  context: ConfigContext,
  variable: (name: string) => string = (name) => name,
): Record<string, string> {
  return Object.fromEntries(inputs.flatMap((input) => {
    const name = textOf(input, "name");
    const value = name && valueOf(input, variable(name), context);
    return value === undefined ? [] : [[name, value]];
  }));
}

/** An input's fixed value, or else the variable that supplies it, or else its default. */
function valueOf(input: JsonObject, variable: string, context: ConfigContext): string | undefined {
  const isRequired = field(input, "isRequired") === true;
  const fixed = textOf(input, "value");
  if (fixed === undefined) {
    if (context.env(variable) !== undefined) return `\${${variable}}`;
    return textOf(input, "default") ?? (isRequired ? `\${${variable}}` : undefined);
  }
  let isComplete = true;
  const filled = fixed.replace(/(?<!\$)\{([\w.-]+)\}/g, (_, name: string) => {
    const declared = valueAt(input, ["variables", name]);
    const part = valueOf(
      { ...isRequired && { isRequired }, ...isObject(declared) && { ...declared, variables: {} } },
      `INPUT_${variableOf(name)}`,
      context,
    );
    isComplete &&= part !== undefined;
    return part ?? "";
  });
  return isComplete ? filled : undefined;
}

function variableOf(name: string): string {
  return variableName(name.replace(/^-+/, ""));
}
