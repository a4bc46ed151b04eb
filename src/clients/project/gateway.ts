// Writes and parses the entry that starts `toolfit serve --role`.
import { type JsonObject, own, unlessEmpty, withoutAbsent } from "../../manifest/json.ts";
import type { ServerSpec } from "../../manifest/server.ts";
import { keysOf, typeFor, typeKeysOf } from "../entry.ts";
import type { Client, Gateway } from "../types.ts";
import { formatOption, parseServe } from "../wrapper.ts";

/** What a user may add to the entry by hand, and keep through a `sync`. */
const USER_OPTIONS = ["--log", "--no-log", "--timeout"];
const ANY = "*";

/** The gateway that a command line starts, if it starts one. */
export function parseGateway(spec: ServerSpec): Gateway | undefined {
  const { isToolfit, options = [] } = parseServe(spec) ?? {};
  if (!isToolfit) return undefined;
  const valueOf = (option: string): string | undefined =>
    options.findLast(([name]) => name === option)?.[1];
  const granted = (option: string): string[] =>
    options.flatMap(([name, value]) => name !== option ? [] : (value ?? ANY).split(","));
  const role = valueOf("--role");
  return role === undefined ? undefined : withoutAbsent({
    role,
    digest: valueOf("--digest"),
    project: valueOf("--project"),
    run: granted("--allow-run"),
    net: granted("--allow-net"),
    userWords: options.filter(([name]) => USER_OPTIONS.includes(name))
      .flatMap(([name, value]) => formatOption(name, value)),
  });
}

/** The flags that grant these commands and hosts. `*` stands for any. */
export function grantWords({ run, net }: Pick<Gateway, "run" | "net">): string[] {
  return Object.entries({ "--allow-run": run, "--allow-net": net }).flatMap(([flag, list]) =>
    list.length === 0 ? [] : [list.includes(ANY) ? flag : `${flag}=${list.join(",")}`]
  );
}

/**
 * The gateway's entry for a client, with nothing in it that differs between machines.
 *
 * @param variables The names to pass on.
 * @param inputs For some of them, the client's own placeholder that asks the user for the value.
 */
export function gatewayEntry(
  client: Client,
  gateway: Gateway,
  variables: readonly string[],
  inputs: Record<string, string> = {},
): JsonObject {
  // An editor that has no "cwd" may start a server in any folder.
  const needsFolder = client.variables.includes("${workspaceFolder}") &&
    !client.supportedKeys.includes("cwd");
  const args = [
    "serve",
    ...formatOption("--role", gateway.role),
    ...gateway.digest === undefined ? [] : ["--digest", gateway.digest],
    ...needsFolder ? ["--project", "${workspaceFolder}"] : [],
    ...grantWords(gateway),
    ...gateway.userWords,
  ];
  const env = variables.flatMap((name) => {
    const value = own(inputs, name) ?? placeholderFor(client, name);
    return value === undefined ? [] : [[name, value]];
  });
  const named = variables.map((variable) => ({ key: variable, variable }));
  const spec = {
    transport: "stdio",
    command: "toolfit",
    args,
    env: Object.fromEntries(env),
  } as const;
  return { ...formatEntry(client, spec), ...client.formatNamedVariables?.(named, "stdio") };
}

/** How a client writes a variable, if it expands any. */
export function placeholderFor(client: Client, name: string): string | undefined {
  const form = (["${VAR}", "${env:VAR}", "{env:VAR}"] as const)
    .find((form) => client.variables.includes(form));
  return form?.replace("VAR", name);
}

/** A server under a client's own keys. Its texts are written as they are. */
export function formatEntry(client: Client, spec: ServerSpec): JsonObject {
  const [typeKey] = typeKeysOf(client);
  const { env, headers } = keysOf(client, {});
  if (spec.transport !== "stdio") {
    return withoutAbsent({
      [typeKey]: typeFor(client, spec.transport, "http", "auto"),
      url: spec.url,
      [headers]: unlessEmpty(spec.headers),
    });
  }
  return withoutAbsent({
    [typeKey]: typeFor(client, "stdio"),
    command: client.commandIsList ? [spec.command, ...spec.args] : spec.command,
    args: client.commandIsList ? undefined : unlessEmpty(spec.args),
    [env]: unlessEmpty(spec.env),
    cwd: spec.cwd,
  });
}
