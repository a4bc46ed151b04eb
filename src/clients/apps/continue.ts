import { isObject } from "../../manifest/json.ts";
import { objectAt, textAt } from "../document.ts";
import { invalidEntry } from "../entry.ts";
import { hasHome, type UserHost } from "../paths.ts";
import type { Client } from "../types.ts";

export const continueDev: Client = {
  id: "continue",
  title: "Continue",
  pathPattern: /\/\.continue\/(mcpServers\/[^/]+|.*\.ya?ml)$/,
  projectFiles: ["yaml", "yml", "json"].map((end) => `.continue/mcpServers/*.${end}`),
  userFiles: (host) => [`${userFolder(host)}/config.yaml`],
  installed(context) {
    const folder = `${userFolder(context)}/mcpServers`;
    return context.listFolder(folder).filter((name) => /\.(ya?ml|json)$/.test(name))
      .map((name) => ({ file: `${folder}/${name}`, client: "continue" }));
  },
  // Its JSON files are those of other clients, copied.
  roots: ({ document }) => isObject(document.mcpServers) ? [["mcpServers"]] : [],
  types: { stdio: "stdio", "streamable-http": "http", http: "http", sse: "sse" },
  untypedUrl: "auto",
  supportedKeys: ["cwd"],
  variables: ["${VAR}"],
  envFiles: ({ project, context }) => [
    `${project}/.env`,
    `${project}/.continue/.env`,
    ...hasHome(context) ? [`${userFolder(context)}/.env`] : [],
  ],
  ownVariable: (name) =>
    /^\{\s*(?:secrets|inputs)\.(\w+)\s*\}$/.exec(name)?.[1].replace(/.+/, "$${$&}"),
  translate({ document, file }) {
    const { mcpServers: list = [], command, url } = document;
    if (command ?? url) return [[file.replace(/^.*[\\/]|\.\w+$/g, ""), () => document]];
    if (isObject(list) || list === null) return [];
    if (!Array.isArray(list)) {
      throw invalidEntry('"mcpServers" must be a list', "Start each server with - name:");
    }
    return list.map((entry, index) => [
      textAt(entry, ["name"]) ?? textAt(entry, ["uses"])?.split("/").at(-1) ??
        `server-${index + 1}`,
      () => usualForm(entry),
    ]);
  },
};

function userFolder({ home, env }: UserHost): string {
  return env("CONTINUE_GLOBAL_DIR") || `${home}/.continue`;
}

function usualForm(entry: unknown): unknown {
  if (!isObject(entry)) return entry;
  if (entry.uses !== undefined) {
    throw invalidEntry(
      'It has "uses", so Continue fetches the server\'s definition from elsewhere',
      "Name the block's own YAML file, or type the server's command after --",
    );
  }
  const key = textAt(entry, ["apiKey"]);
  const headers = objectAt(entry, ["requestOptions", "headers"]);
  return { ...entry, headers: { ...key && { Authorization: `Bearer ${key}` }, ...headers } };
}
