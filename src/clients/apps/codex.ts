import { isObject, type JsonObject, withoutAbsent } from "../../manifest/json.ts";
import { objectAt } from "../document.ts";
import { listFilter } from "../filter.ts";
import { listLiteral, tomlKey, tomlValue } from "../literals.ts";
import type { Client, NamedVariable } from "../types.ts";

const DESTINATION = ".codex/config.toml";

export const codex: Client = {
  id: "codex",
  title: "Codex",
  pathPattern: /\.toml$/i,
  projectFiles: [".codex/config.toml"],
  userFiles: ({ home, env }) => [`${env("CODEX_HOME") || `${home}/.codex`}/config.toml`],
  roots: () => [["mcp_servers"]],
  mergesLayers: true,
  defersTools: true,
  // Without it, Codex does not wait for the tools before its first request.
  gatewayKeys: { required: true },
  types: {},
  untypedUrl: "http",
  headersKey: "http_headers",
  supportedKeys: ["cwd", "enabled", "enabled_tools", "disabled_tools", "tools"],
  variables: [],
  namedVariables(entry): NamedVariable[] {
    if (entry.url === undefined) {
      return (Array.isArray(entry.env_vars) ? entry.env_vars : [])
        .map((item) => isObject(item) ? item.name : item)
        .filter((name) => typeof name === "string")
        .map((variable) => ({ key: variable, variable }));
    }
    const headers = Object.entries(objectAt(entry, ["env_http_headers"]))
      .flatMap(([key, variable]) => typeof variable === "string" ? [{ key, variable }] : []);
    const variable = entry.bearer_token_env_var;
    if (typeof variable !== "string") return headers;
    return [...headers, { key: "Authorization", variable, prefix: "Bearer ", required: true }];
  },
  formatNamedVariables(variables, kind): JsonObject {
    if (variables.length === 0) return {};
    if (kind === "stdio") return { env_vars: variables.map(({ variable }) => variable) };
    const headers = variables.filter(({ prefix }) => prefix === undefined)
      .map(({ key, variable }) => [key, variable]);
    return withoutAbsent({
      bearer_token_env_var: variables.find(({ prefix }) => prefix !== undefined)?.variable,
      env_http_headers: headers.length === 0 ? undefined : Object.fromEntries(headers),
    });
  },
  exclusiveKeys: {
    stdio: ["args", "env", "env_vars", "cwd"],
    remote: ["bearer_token_env_var", "http_headers", "env_http_headers"],
  },
  filter: listFilter("Codex", DESTINATION, { allow: "enabled_tools", deny: "disabled_tools" }),
  export: (filters) => ({
    text: filters.map(({ server, kept }) =>
      `[mcp_servers.${tomlKey(server)}]\nenabled_tools = ${
        listLiteral(kept.map(tomlValue), "", "  ")
      }\n`
    ).join("\n"),
    notes: [`Add each enabled_tools to its server's table in ${DESTINATION}`],
  }),
};
