import { matchesGlob } from "../../manifest/glob.ts";
import { stringsAt, textAt, valueAt } from "../document.ts";
import { listFilter, unsupportedFilter } from "../filter.ts";
import { folderOf, hasHome, nativePath, resolvePath, type UserHost } from "../paths.ts";
import type { Client } from "../types.ts";

const EXTENSION = "gemini-extension.json";

export const gemini: Client = {
  id: "gemini",
  title: "Gemini CLI",
  pathPattern: /\/(\.gemini\/settings|gemini-extension)\.json$/,
  projectFiles: [".gemini/settings.json"],
  ignoresParentFolders: true,
  userFiles: (host) => [`${userFolder(host)}/settings.json`],
  installed(context, read) {
    const folder = `${userFolder(context)}/extensions`;
    const switches = read(`${folder}/extension-enablement.json`);
    const here = `${resolvePath(context, ".").replace(/^\/?/, "/")}/`;
    return context.listFolder(folder).sort().map((name) => {
      const { type, source } = read(`${folder}/${name}/.gemini-extension-install.json`);
      const file = `${type === "link" ? source : `${folder}/${name}`}/${EXTENSION}`;
      const rule = stringsAt(switches, [textAt(read(file), ["name"]) ?? name, "overrides"])
        .findLast((rule) => matchesGlob(rule.replace(/^!/, ""), here));
      return { file, client: "gemini", disabled: rule?.startsWith("!") };
    });
  },
  lacksElicitation: true,
  rejectedSyntax: ["trailing commas"],
  types: { stdio: "stdio", http: "http", sse: "sse" },
  // Its code takes an untyped URL for Streamable HTTP, and its manual for SSE.
  untypedUrl: "auto",
  urlKeys: ["httpUrl", "url"],
  supportedKeys: ["cwd", "includeTools", "excludeTools"],
  variables: ["${VAR}", "$VAR", "%VAR%"],
  dropsUnknownVariables: true,
  ownVariable(name, { context, file }) {
    if (!file.endsWith(EXTENSION)) return undefined;
    if (name === "/" || name === "pathSeparator") return nativePath(context, "/");
    if (name === "extensionPath") return nativePath(context, folderOf(context, file));
    return name === "workspacePath" ? nativePath(context, context.cwd) : undefined;
  },
  // An extension's settings are saved there, unless they are sensitive.
  envFiles: ({ context, file }) =>
    file.endsWith(EXTENSION) ? [`${folderOf(context, file)}/.env`] : [],
  disabledServers({ document, context, project, readOther }) {
    const fromHome = (name: string): unknown =>
      hasHome(context) && readOther(`${userFolder(context)}/${name}`);
    const layers = [
      document,
      readOther(`${project}/.gemini/settings.json`),
      fromHome("settings.json"),
    ];
    const limiting = layers.find((layer) => stringsAt(layer, ["mcp", "allowed"]).length > 0);
    const allowed = new Set(stringsAt(limiting, ["mcp", "allowed"]));
    const excluded = new Set(layers.flatMap((layer) => stringsAt(layer, ["mcp", "excluded"])));
    const enablement = fromHome("mcp-server-enablement.json");
    return (name) =>
      excluded.has(name) || (allowed.size > 0 && !allowed.has(name)) ||
      valueAt(enablement, [name.toLowerCase(), "enabled"]) === false;
  },
  filter: listFilter(
    "Gemini CLI",
    ".gemini/settings.json or ~/.gemini/settings.json",
    { allow: "includeTools", deny: "excludeTools" },
    ({ kept }) => {
      // It expands variables in every string of its settings.
      const name = kept.find((name) => /\$[\w{]/.test(name));
      if (name === undefined) return kept;
      throw unsupportedFilter(`Gemini CLI would read "${name}" as a variable`);
    },
  ),
};

function userFolder({ home, env }: UserHost): string {
  return `${env("GEMINI_CLI_HOME") || home}/.gemini`;
}
