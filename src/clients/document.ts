import { parse, TomlError } from "smol-toml";
import { groupBy } from "../manifest/collections.ts";
import { type Location, ToolfitError } from "../manifest/errors.ts";
import { asObject, isObject, type JsonObject, type JsonPath, own } from "../manifest/json.ts";
import { type JsoncNode, parseJsonc, parseJsoncTree, propertyPlaces } from "../manifest/jsonc.ts";

const TABLE_HEADER = /^\s*\[\s*(\w+)\s*\.\s*(["']?)(.+?)\2\s*[.\]]/;

/** Whether a config is TOML: by its name, or where that says nothing, by a table of servers. */
export function isToml(text: string, file: string): boolean {
  if (/\.jsonc?$/i.test(file)) return false;
  return /\.toml$/i.test(file) || /^\uFEFF?\[mcp_servers[.\]]/m.test(text);
}

/** Whether a config is YAML: by its name, or where that says nothing, by a key for servers. */
export function isYaml(text: string, file: string): boolean {
  if (/\.(jsonc?|toml)$/i.test(file)) return false;
  return /\.ya?ml$/i.test(file) || /^\uFEFF?(mcpServers|extensions):/m.test(text);
}

/** The file that records what `--apply` did to a config. */
export function undoFileOf(config: string): string {
  return `${config}.toolfit-undo`;
}

/** Parses a config. An empty file is an empty config, as editors create it. */
export function parseDocument(text: string, file: string): JsonObject {
  if (text.trim() === "") return {};
  const document = isToml(text, file) ? parseToml(text, file) : parseJsonc(text, file);
  if (isObject(document)) return document;
  throw new ToolfitError("A client config must be a JSON object", {
    code: "invalid-config",
    remedy: 'Write it as { "mcpServers": { "name": { "command": "..." } } }',
    file,
  });
}

/** Whether a JSONC text is empty, as when all of it has been commented out. */
export function isOnlyComments(text: string): boolean {
  if (/^\s*[^\s/]/.test(text)) return false;
  return text.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, "").trim() === "";
}

/** The keys that appear more than once in the objects at these paths of a JSONC text. */
export function repeatedKeys(text: string, paths: readonly JsonPath[]): string[] {
  const pairsOf = (node?: JsoncNode): JsoncNode[][] =>
    node?.type === "object" ? node.children!.map(({ children }) => children!) : [];
  const tree = parseJsoncTree(text);
  return paths.flatMap((path) => {
    const object = path.reduce(
      (node: JsoncNode | undefined, step) =>
        pairsOf(node).findLast(([key]) => key.value === step)?.[1],
      tree,
    );
    const byKey = groupBy(pairsOf(object), ([key]): string => key.value);
    return [...byKey].filter(([, pairs]) => pairs.length > 1).map(([key]) => key);
  });
}

/** The value at `path`, if there is one. */
export function valueAt(value: unknown, path: JsonPath): unknown {
  for (const step of path) {
    value = typeof value === "object" && value !== null
      ? own(value as JsonObject, `${step}`)
      : undefined;
  }
  return value;
}

/** How many of the first steps of `path` lead to a value. */
export function existingSteps(value: unknown, path: JsonPath): number {
  const missing = path.findIndex((_, at) => valueAt(value, path.slice(0, at + 1)) === undefined);
  return missing === -1 ? path.length : missing;
}

/** The object at `path`, or else an empty one. */
export function objectAt(value: unknown, path: JsonPath): JsonObject {
  return asObject(valueAt(value, path));
}

/** The string at `path`, if there is one. */
export function textAt(value: unknown, path: JsonPath): string | undefined {
  const found = valueAt(value, path);
  return typeof found === "string" ? found : undefined;
}

/** The objects of the array at `path`, or else none. */
export function objectsAt(value: unknown, path: JsonPath): JsonObject[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found.filter(isObject) : [];
}

/** The strings of the array at `path`, or else none. */
export function stringsAt(value: unknown, path: JsonPath): string[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found.filter((item) => typeof item === "string") : [];
}

/** Where each server under `root` begins, in a JSON or TOML text. */
export function entryPlaces(text: string, file: string, root: JsonPath): Map<string, Location> {
  if (!isToml(text, file)) return propertyPlaces(text, root);
  const places = new Map<string, Location>();
  for (const [index, line] of text.split("\n").entries()) {
    const [, key, , name] = TABLE_HEADER.exec(line) ?? [];
    if (key !== root[0] || places.has(name)) continue;
    places.set(name, { line: index + 1, column: line.indexOf("[") + 1 });
  }
  return places;
}

function parseToml(text: string, file: string): unknown {
  try {
    return parse(text.replace(/^\uFEFF/, ""), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the parser's message quotes the file, secrets included.
    const cause = error.message.split("\n")[0].replace("Invalid TOML document: ", "");
    throw new ToolfitError(`Not valid TOML: ${cause}`, {
      code: "invalid-toml",
      remedy: "Correct the TOML at that place",
      file,
      line: error.line,
      column: error.column,
    });
  }
}
