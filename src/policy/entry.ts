// A server's entry in the policy, as the server that it names.
import type { VariableForm } from "../clients/types.ts";
import { mapValues, withoutAbsent } from "../manifest/json.ts";
import type { ServerSpec } from "../manifest/server.ts";
import type { ServerEntry } from "./types.ts";

/** The placeholders of the policy. */
export const POLICY_VARIABLES: readonly VariableForm[] = ["${VAR}", "${workspaceFolder}"];

/** What toolfit fills in itself, and what every client passes on. */
const FILLED_IN = /^(workspace\w+|userHome|pathSeparator|CLAUDE_PROJECT_DIR|HOME|PATH)$/;

/** An entry's server, unexpanded. A value that is just `${VAR:-}` is left out unless `isSet`. */
export function specOf(
  { type, command, args = [], env, cwd, url, headers }: ServerEntry,
  isSet: (variable: string) => boolean = () => true,
): ServerSpec {
  const given = (values?: Record<string, string>): Record<string, string> | undefined =>
    values && Object.fromEntries(
      Object.entries(values).filter(([, value]) => {
        const optional = /^\$\{(\w+):-\}$/.exec(value)?.[1];
        return optional === undefined || isSet(optional);
      }),
    );
  if (command !== undefined) {
    return withoutAbsent({ transport: "stdio", command, args, env: given(env), cwd });
  }
  const transport = type === undefined ? "auto" : type === "sse" ? "sse" : "http";
  return withoutAbsent({ transport, url: url!, headers: given(headers) });
}

/** The variables that an entry takes from the environment. */
export function variablesOf(entry: ServerEntry): string[] {
  const names = textsOf(entry).flatMap(([, text]) =>
    Array.from(text.matchAll(/\$\{([A-Za-z_]\w*)(?::-[^{}]*)?\}/g), ([, name]) => name)
  );
  return [...new Set(names)].filter((name) => !FILLED_IN.test(name));
}

/** Each text of an entry, after its place: `command`, `args 2`, `env TOKEN`. */
export function textsOf(
  { type, command, args = [], env = {}, cwd, url, headers = {} }: ServerEntry,
): [string, string][] {
  return [
    ...Object.entries(withoutAbsent({ type, command, cwd, url })) as [string, string][],
    ...Object.entries({ args, env, headers }).flatMap(([field, values]) =>
      Object.entries(values).map(([key, text]): [string, string] => [`${field} ${key}`, text])
    ),
  ];
}

/** An entry with each text changed. A value of `env` or `headers` comes with its `key`. */
export function mapTexts(
  entry: ServerEntry,
  change: (text: string, key?: string) => string,
): ServerEntry {
  const { command, args, cwd, url, env, headers } = entry;
  return withoutAbsent({
    ...entry,
    command: command && change(command),
    args: args?.map((text) => change(text)),
    cwd: cwd && change(cwd),
    url: url && change(url),
    env: env && mapValues(env, change),
    headers: headers && mapValues(headers, change),
  });
}
