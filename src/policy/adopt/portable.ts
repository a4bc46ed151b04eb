// A client's entry in the policy's own form, and whether it is a server that the policy has.
import { objectAt } from "../../clients/document.ts";
import { resolvePath } from "../../clients/paths.ts";
import type { ProjectFile } from "../../clients/project/files.ts";
import type { ConfigContext, ConfigEntry } from "../../clients/types.ts";
import { unlessEmpty, withoutAbsent } from "../../manifest/json.ts";
import type { ServerSpec } from "../../manifest/server.ts";
import { escapeUnits } from "../../manifest/text.ts";
import { mapTexts, specOf, textsOf } from "../entry.ts";
import type { ServerEntry } from "../types.ts";

/** A value that must not be in the policy: a credential, or a placeholder that asks the user. */
interface PrivateValue {
  /** The name that it was given under. */
  name: string;
  value: string;
  /** The text that shows it to be a credential, such as `password=admin`. */
  phrase?: string;
}

/** The machine on which a project is read. Its `cwd` is the project's folder. */
export interface Host extends ConfigContext {
  /** The credentials that are written out in a server's entry. */
  credentialsIn(spec: ServerSpec): PrivateValue[];
}

/** An entry with the policy's placeholders. Its private values are still in it. */
export interface Portable {
  entry: ServerEntry;
  privates: PrivateValue[];
}

const FOLDER = "${workspaceFolder}";
const BARE = /^\$([A-Za-z_]\w*)$|\$([A-Z_][A-Z\d_]+)\b/g;
const WITH_DEFAULT = /\$\{(\w+):-([^{}]+)\}/g;

/** Whether a private value is a placeholder for which the client asks the user. */
export function isInput(value: string): boolean {
  return /^\$\{input:[^{}]+\}$/.test(value);
}

/** The credentials that are written out in an entry, as a variable's default too. */
export function credentialsIn(entry: ServerEntry, host: Host): PrivateValue[] {
  return host.credentialsIn(specOf(mapTexts(entry, (text) => text.replace(WITH_DEFAULT, "$2"))));
}

/** An entry in the policy's form, unless it names no server. */
export function portableEntry(
  file: ProjectFile,
  found: ConfigEntry,
  host: Host,
): Portable | undefined {
  const { client, document } = file;
  if (found.rawSpec === undefined) return undefined;
  const optional = (client.namedVariables?.(objectAt(document, found.path)) ?? [])
    .filter(({ required }) => !required).map(({ variable }) => `\${${variable}}`);
  const root = resolvePath(host, ".");
  const stated = mapTexts(entryOf(found.rawSpec), (text) => {
    if (optional.includes(text)) return text.replace("}", ":-}");
    const braced = client.variables.includes("$VAR") ? text.replace(BARE, "${$1$2}") : text;
    return withFolder(braced, root)
      .replace(/\$?\{env:(\w+)\}/g, "${$1}")
      .replace(/\$\{(workspaceRoot|CLAUDE_PROJECT_DIR(:-\.)?)\}/g, FOLDER);
  });
  const defaults = textsOf(stated).flatMap(([, text]) => [...text.matchAll(WITH_DEFAULT)]);
  const credentials = credentialsIn(stated, host);
  const hidden = defaults.filter(([, , value]) =>
    credentials.some((one) => value.includes(one.value))
  );
  const entry = mapTexts(
    stated,
    (text) => hidden.reduce((rest, [whole, , value]) => rest.split(whole).join(value), text),
  );
  const inputs = textsOf(entry).flatMap(([, text]) => [...text.matchAll(/\$\{input:([^{}]+)\}/g)]);
  return {
    entry,
    privates: [
      ...hidden.map(([, name, value]) => ({ name, value })),
      ...credentials.filter(({ value }) => !value.includes("${input:")),
      ...inputs.map(([value, name]) => ({ name, value })),
    ],
  };
}

/**
 * Whether a client's entry starts the server of a policy's entry. If so, gives the private values
 * that it has where the policy has a variable.
 */
export function matchEntry(
  policy: ServerEntry,
  { entry, privates }: Portable,
): Record<string, string> | undefined {
  const [wanted, found] = [policy, entry].map((one) => new Map(textsOf(comparable(one))));
  if (wanted.size !== found.size) return undefined;
  const escape = (text: string): string => text.replace(/\W/g, escapeUnits);
  const values: [string, string][] = [];
  for (const [place, template] of wanted) {
    const text = found.get(place);
    if (text === template) continue;
    if (text === undefined || privates.length === 0) return undefined;
    const parts = template.split(/\$\{(\w+)\}/);
    const anyPrivate = privates.map(({ value }) => escape(value)).join("|");
    const pattern = parts.map((part, at) =>
      at % 2 === 0 ? escape(part) : `(?:\\$\\{${part}\\}|(${anyPrivate}))`
    );
    const match = new RegExp(`^${pattern.join("")}$`).exec(text);
    if (match === null) return undefined;
    match.slice(1).forEach((value, at) => value && values.push([parts[at * 2 + 1], value]));
  }
  return Object.fromEntries(values);
}

function entryOf(spec: ServerSpec): ServerEntry {
  if (spec.transport === "stdio") {
    const { command, args, env, cwd } = spec;
    return withoutAbsent({ command, args: unlessEmpty(args), env, cwd });
  }
  const { transport, url, headers } = spec;
  return withoutAbsent({ type: transport === "auto" ? undefined : transport, url, headers });
}

/** A text without the project's absolute path, which is another in each clone. */
function withFolder(text: string, root: string): string {
  if (root.endsWith("/")) return text;
  return text.split(root).reduce((done, rest) =>
    done + (/(^|[\s=:,'"])$/.test(done) && /^($|[/:,\s'"])/.test(rest) ? FOLDER : root) + rest
  );
}

/** An entry without what only tells two spellings of one server apart. */
function comparable(entry: ServerEntry): ServerEntry {
  const path = (text: string): string => {
    const [, start, rest] = /^(\.|\$\{workspaceFolder\})(?:\/(.*))?$/s.exec(text) ?? [];
    return start === undefined ? text : rest?.replace(/\/$/, "") || ".";
  };
  // A server may resolve a variable's path from another folder than its own.
  const { type, command, args, cwd, headers, ...rest } = mapTexts(
    entry,
    (text, key) =>
      (key === undefined || text === FOLDER ? path(text) : text).replace(/\$\{(\w+):-\}/g, "${$1}"),
  );
  return withoutAbsent({
    ...rest,
    type: type === "sse" ? type : undefined,
    command,
    args: args?.filter((word, at) => !(at === 0 && command === "npx" && /^(-y|--yes)$/.test(word))),
    cwd: cwd === "." ? undefined : cwd,
    headers: headers &&
      Object.fromEntries(Object.entries(headers).map(([name, text]) => [name.toLowerCase(), text])),
  });
}
