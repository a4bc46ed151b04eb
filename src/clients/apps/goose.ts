import { isObject, type JsonObject, mapValues } from "../../manifest/json.ts";
import { objectAt, stringsAt, textAt } from "../document.ts";
import { applicationFolder, xdgFolder } from "../paths.ts";
import type { Client, TranslatedEntry } from "../types.ts";

/** Kinds of extension that run inside Goose, and are no server that toolfit could reach. */
const INTERNAL = ["builtin", "platform", "frontend", "inline_python"];

export const goose: Client = {
  id: "goose",
  title: "Goose",
  pathPattern: /\/goose\/(config\/)?config\.yaml$/,
  userFiles: (host) => [
    host.platform === "windows"
      ? `${applicationFolder(host)}/Block/goose/config/config.yaml`
      : `${xdgFolder(host)}/goose/config.yaml`,
  ],
  roots: () => [],
  types: { stdio: "stdio", streamable_http: "http", sse: "sse" },
  supportedKeys: ["cwd"],
  variables: ["${VAR}", "$VAR"],
  translate({ document: { extensions } }) {
    // A recipe has a list of them.
    const all = typeof extensions === "object" ? Object.entries(extensions ?? {}) : [];
    return all.flatMap(([key, stated]): TranslatedEntry[] => {
      if (!isObject(stated)) return [[key, () => stated]];
      const entry = { ...stated, ...objectAt(stated, ["config"]) };
      if (INTERNAL.includes(textAt(entry, ["type"])!)) return [];
      const name = Array.isArray(extensions) ? textAt(entry, ["name"]) ?? key : key;
      return [[name, () => usualForm(entry), entry.enabled === false]];
    });
  },
};

function usualForm(entry: JsonObject): JsonObject {
  const { type, cmd: command, args, cwd, uri: url } = entry;
  const given = objectAt(entry, ["envs"]);
  // Goose has these in its keyring, and takes them from the environment first.
  const named = stringsAt(entry, ["env_keys"]).map((name) => [name, `\${${name}}`]);
  const filled = (text: unknown): unknown =>
    typeof text !== "string"
      ? text
      : text.replace(/\$\{\s*(\w+)\s*\}|\$(\w+)/g, (written, braced, bare) =>
        textAt(given, [braced ?? bare]) ?? written);
  const env = { ...Object.fromEntries(named), ...given };
  const headers = mapValues(objectAt(entry, ["headers"]), filled);
  return { type, command, args, cwd, env, url: filled(url), headers };
}
