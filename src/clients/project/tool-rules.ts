// The rules that a client has of its own on a server's tools. Behind the gateway they match nothing.
import { matchesGlob } from "../../manifest/glob.ts";
import { type JsonObject, own } from "../../manifest/json.ts";
import { userSettingsFile } from "../apps/claude-code.ts";
import { readIfValid, userFilesOf } from "../config.ts";
import { objectAt, parseDocument, stringsAt, valueAt } from "../document.ts";
import { sanitizeName } from "../filter.ts";
import { readAt, type UserHost } from "../paths.ts";
import type { Client, ConfigContext, ConfigEntry, ToolLists } from "../types.ts";
import { type ProjectFile, serversPath } from "./files.ts";

export type ToolAction = "allow" | "ask" | "deny";

/** One rule. Of those that match a tool, the last counts. */
export interface ToolRule {
  action: ToolAction;
  /** The rule as its file has it. */
  text: string;
  /** It as a glob on the server's own names, where it can be written so. */
  glob?: string;
  /** Set where a list of tools cannot say it: it reads arguments, or spares the client's question. */
  partial?: boolean;
  matches(tool: string): boolean;
}

/** The rules of one file on one server. */
interface FileRules {
  file: string;
  /** Whether the file is the user's own, and not the team's. */
  personal: boolean;
  rules: ToolRule[];
}

interface RuleFormat {
  /** The team's file, when that is not the config. */
  shared?: string;
  /** The user's files, when those are not the user's config. */
  personal?(host: UserHost): string[];
  read(document: JsonObject, server: string, entry: JsonObject): ToolRule[];
}

const FORMATS: Record<string, RuleFormat> = {
  "claude-code": {
    shared: ".claude/settings.json",
    personal: (host) => [".claude/settings.local.json", userSettingsFile(host)],
    read(document, server) {
      const prefix = `mcp__${sanitizeName(server)}__`;
      const rules = (["allow", "ask", "deny"] as const).flatMap((action) =>
        stringsAt(document, ["permissions", action]).flatMap((text) => {
          if (!text.startsWith("mcp__") || text === "mcp__*") return [];
          const [pattern, condition] = text.split("(");
          const glob = `${pattern}__` === prefix ? `${prefix}*` : pattern;
          const partial = condition !== undefined || action === "allow";
          return prefixed(action, glob, prefix, text).map((rule) => ({ ...rule, partial }));
        })
      );
      const isOff = stringsAt(document, ["disabledMcpjsonServers"]).includes(server);
      const off = isOff ? [named("deny", "*", `disabledMcpjsonServers: ${server}`)] : [];
      return [...rules, ...off, ...hooksOn(document, prefix)];
    },
  },
  codex: {
    read(_document, _server, entry) {
      const asks = (mode: unknown): ToolAction => mode === "prompt" ? "ask" : "allow";
      return [
        ...entry.default_tools_approval_mode === "prompt"
          ? [named("ask", "*", "default_tools_approval_mode")]
          : [],
        ...Object.keys(objectAt(entry, ["tools"])).flatMap((tool) => {
          const mode = valueAt(entry, ["tools", tool, "approval_mode"]);
          return mode === undefined ? [] : [named(asks(mode), tool, `tools.${tool}.approval_mode`)];
        }),
      ];
    },
  },
  gemini: {
    read: (document, server) =>
      [...stringsAt(document, ["tools", "exclude"]), ...stringsAt(document, ["excludeTools"])]
        .flatMap((text) =>
          [`mcp_${server}_`, `${server}__`].flatMap((prefix) => prefixed("deny", text, prefix))
        ),
  },
  cursor: {
    shared: ".cursor/cli.json",
    personal: ({ home }) => [`${home}/.cursor/cli-config.json`],
    read: (document, server) =>
      stringsAt(document, ["permissions", "deny"]).flatMap((text) =>
        prefixed("deny", /^Mcp\((.*)\)$/.exec(text)?.[1] ?? "", `${server}:`, text)
      ),
  },
  opencode: {
    read(document, server) {
      const switches = Object.entries(objectAt(document, ["tools"]))
        .map(([pattern, on]) => [pattern, on ? "allow" : "deny"] as const);
      return [...switches, ...Object.entries(objectAt(document, ["permission"]))]
        .flatMap(([pattern, value]): ToolRule[] => {
          const prefix = `${sanitizeName(server)}_`;
          const action = typeof value === "string" ? value : valueAt(value, ["*"]);
          if (action !== "ask" && action !== "deny" && action !== "allow") {
            return prefixed("ask", pattern, prefix).map((rule) => ({ ...rule, partial: true }));
          }
          // A question for every tool still comes, and the gateway must not ask a second time.
          return prefixed(pattern === "*" && action === "ask" ? "allow" : action, pattern, prefix);
        });
    },
  },
  zed: {
    read: (document, server) =>
      Object.entries(objectAt(document, ["agent", "tool_permissions", "tools"])).flatMap(
        ([key, rule]) => {
          const action = valueAt(rule, ["default"]);
          if (action !== "deny" && action !== "confirm") return [];
          return prefixed(action === "deny" ? action : "ask", key, `mcp:${server}:`);
        },
      ),
  },
};

/** The rules that a client has on the server of one of a project's entries, by file. */
export function toolRulesOn(
  client: Client,
  { path, document }: ProjectFile,
  { name, path: at }: ConfigEntry,
  context: ConfigContext,
): FileRules[] {
  const format = own(FORMATS, client.id);
  const lists = client.filter?.lists;
  if (format === undefined && lists === undefined) return [];
  const read = (document: JsonObject, entry: JsonObject): ToolRule[] => [
    ...format?.read(document, name, entry) ?? [],
    ...lists === undefined ? [] : listRules(entry, lists),
  ];
  const open = (file: string): JsonObject => parseDocument(readAt(context, file) ?? "", file);
  const shared = format?.shared;
  const rules = read(shared === undefined ? document : open(shared), objectAt(document, at));
  const files = format?.personal?.({ ...context, home: context.home ?? "/" }) ??
    userFilesOf(client, context);
  const personal = files.map((file) => {
    // A fault in the user's own file must not stop the team's work.
    const document = readIfValid(context, file);
    const entry = objectAt(document, [...serversPath(client, file, document), name]);
    return { file, personal: true, rules: read(document, entry) };
  });
  return [{ file: shared ?? path, personal: false, rules }, ...personal];
}

/** What some rules say of a tool. */
export function actionOn(rules: readonly ToolRule[], tool: string): ToolAction {
  return rules.findLast((rule) => !rule.partial && rule.matches(tool))?.action ?? "allow";
}

/** A rule on a server's own name for a tool, or with `*` on all. */
function named(action: ToolAction, tool: string, text: string): ToolRule {
  return { action, text, glob: tool, matches: (name) => tool === "*" || name === tool };
}

/** The rule that hides all but these tools. */
export function onlyRules(kept: readonly string[], text: string): ToolRule[] {
  return [
    ...kept.map((tool) => ({ ...named("allow", tool, text), matches: () => false })),
    { action: "deny", text, matches: (name) => !kept.includes(name) },
  ];
}

/** A hook can refuse a call, and is chosen by the tool's name too. */
function hooksOn(document: JsonObject, prefix: string): ToolRule[] {
  return Object.entries(objectAt(document, ["hooks"])).flatMap(([event, hooks]) =>
    [hooks].flat().map((hook) => valueAt(hook, ["matcher"]))
      .filter((matcher) => typeof matcher === "string" && matcher.includes(prefix))
      .map((matcher) => ({ ...named("deny", "*", `hooks.${event}: ${matcher}`), partial: true }))
  );
}

function listRules(entry: JsonObject, { allow, deny }: ToolLists): ToolRule[] {
  const [allowed, denied] = [allow, deny].map((key) => key ? stringsAt(entry, [key]) : []);
  const limits = allow !== undefined && Array.isArray(entry[allow]) && !allowed.includes("*");
  return [
    ...limits ? onlyRules(allowed, allow) : [],
    ...denied.map((tool) => named("deny", tool, `${deny}: ${tool}`)),
  ];
}

/** A rule on names that start with the server's, unless it cannot match any of them. */
function prefixed(
  action: ToolAction,
  pattern: string,
  prefix: string,
  text: string = pattern,
): ToolRule[] {
  const isOwn = pattern.startsWith(prefix);
  if (!isOwn && !(pattern.includes("*") && prefix.startsWith(pattern.split("*")[0]))) return [];
  return [{
    action,
    text,
    glob: isOwn ? pattern.slice(prefix.length) : undefined,
    matches: (tool) =>
      [tool, sanitizeName(tool)].some((name) => matchesGlob(pattern, prefix + name)),
  }];
}
