// Putting `toolfit serve` in front of an entry. Values move as source text, so that variables and
// quoting survive, and keys are renamed where they stand, so that comments and order do.
import { type JsonPath, unlessEmpty } from "../../manifest/json.ts";
import type { RemoteServer } from "../../manifest/server.ts";
import { objectAt } from "../document.ts";
import { type EntryKeys, keysOf, LOGIN_KEYS, readSpec, typeFor, typeKeysOf } from "../entry.ts";
import type { Client } from "../types.ts";
import { variableName } from "../variables.ts";
import { connectionArguments, type Wrapper } from "../wrapper.ts";
import { cannotEdit, type Editor, type SourcePair } from "./editor.ts";
import type { OriginalSyntax } from "./undo-file.ts";

/** An entry in a file that is being edited. */
export interface EntryTarget {
  editor: Editor;
  client: Client;
  entry: JsonPath;
}

/** An entry's keys, with the paths of the object that holds them and of its list of arguments. */
export function fieldsOf(
  { editor, client, entry }: EntryTarget,
): EntryKeys & { path: JsonPath; list: JsonPath } {
  const keys = keysOf(client, objectAt(editor.document, entry));
  const path = [...entry, ...keys.within];
  return { ...keys, path, list: [...path, client.commandIsList ? keys.command : "args"] };
}

/** Makes the entry start `words`, followed by what it takes to reach its server. */
export function wrapEntry(target: EntryTarget, words: readonly string[]): OriginalSyntax {
  const { editor, client, entry } = target;
  const spec = readSpec({ untypedUrl: "auto", ...client }, objectAt(editor.document, entry));
  if (spec.transport !== "stdio") return wrapRemote(target, spec, words);
  const { path, command, fields } = fieldsOf(target);
  // The client starts the server without these when they are unset, and so must the wrapper.
  const optional = (client.namedVariables?.(fields) ?? [])
    .filter(({ variable, required }) => !required && !Object.hasOwn(spec.env ?? {}, variable))
    .map(({ variable }) => variable);
  const marked = words.map((word, at) =>
    words[at - 1] === "--env" && optional.includes(word) ? `${word}?` : word
  );
  const sources = editor.sources(path);
  const server = client.commandIsList ? [] : [sources.get(command)!];
  prependCommand(target, [...marked, ...connectionArguments("stdio")], server);
  const hadNoArguments = spec.args.length === 0 && sources.has("args");
  return { before: hadNoArguments ? { args: sources.get("args")! } : {} };
}

/** The variables that a wrapped entry asks its client for, and that stop at the wrapper. */
export function unforwardedVariables(target: EntryTarget, wrapper: Wrapper): string[] {
  if (wrapper.isRemote) return [];
  const forwarded = [...wrapper.env.map(([name]) => name), ...wrapper.optionalEnv ?? []];
  return (target.client.namedVariables?.(fieldsOf(target).fields) ?? [])
    .map(({ variable }) => variable).filter((name) => !forwarded.includes(name));
}

function wrapRemote(
  target: EntryTarget,
  spec: RemoteServer,
  words: readonly string[],
): OriginalSyntax {
  const { editor, client, entry } = target;
  const { path, fields, command, url, env, headers } = fieldsOf(target);
  const signIn = LOGIN_KEYS.find((key) => fields[key]);
  const obstacle = signIn ?? [command, "args", env].find((key) => unlessEmpty(Object(fields[key])));
  if (obstacle !== undefined) {
    throw cannotEdit(
      `"${entry.at(-1)}" has "${obstacle}" beside its URL, which the proxy cannot take over`,
      editor.file,
      signIn === undefined ? "Remove it" : "Remove it, and use `toolfit login` or a header",
    );
  }
  const sources = editor.sources(path);
  const named = client.namedVariables?.(fields) ?? [];
  const namedKeys = Object.keys(client.formatNamedVariables?.(named, "remote") ?? {});
  const dropped = ["oauth", "args", env].filter((key) => sources.has(key));
  const types = typeKeysOf(client).filter((key) => sources.has(key));
  editor.remove(path, dropped);
  const stdio = typeFor(client, "stdio") ?? "stdio";
  editor.set(path, types.map((key) => [key, editor.literal(stdio)]));
  replaceKeys(editor, path, namedKeys, client.formatNamedVariables?.(named, "stdio") ?? {});

  // Values stay in the entry's environment, where the process list does not show them.
  const variables = headerVariables(Object.keys(spec.headers ?? {}));
  if (variables.size > 0) editor.rename([...path, headers], variables);
  editor.rename(path, new Map([[url, command], [headers, env]]));
  const inEnv = Array.from(variables, ([key, variable]) => ({ key, variable }));
  const options = connectionArguments(spec.transport, [
    ...inEnv,
    ...named.map((header) => ({ ...header, optional: !header.required })),
  ]);
  if (client.commandIsList) editor.set(path, [[command, "[]"]]);
  prependCommand(target, [...words, ...options], [sources.get(url)!]);
  const before = [...types, ...dropped, ...namedKeys].map((key) => [key, sources.get(key)!]);
  return { urlKey: url, before: Object.fromEntries(before) };
}

/** Puts words, and then the source texts of `server`, before the entry's arguments. */
function prependCommand(target: EntryTarget, words: readonly string[], server: string[]): void {
  const { editor, client } = target;
  const { path, list, fields, command } = fieldsOf(target);
  const sources = [...words.map((word) => editor.literal(word)), ...server];
  if (!client.commandIsList) {
    const args: SourcePair[] = Array.isArray(fields.args) ? [] : [["args", "[]"]];
    editor.set(path, [[command, sources.shift()!], ...args], command);
  }
  editor.addItems(list, sources, "first");
}

/** Replaces some keys with others, reusing the old keys' positions. */
export function replaceKeys(
  editor: Editor,
  path: JsonPath,
  keys: readonly string[],
  values: Record<string, unknown>,
): void {
  const fresh = Object.keys(values);
  editor.remove(path, keys.slice(fresh.length));
  editor.rename(path, new Map(keys.slice(0, fresh.length).map((key, at) => [key, fresh[at]])));
  editor.set(path, fresh.map((key) => [key, editor.literal(values[key])]));
}

function headerVariables(names: readonly string[]): Map<string, string> {
  const taken = new Set<string>();
  return new Map(names.map((name, index) => {
    const plain = `TOOLFIT_HEADER_${variableName(name)}`;
    const variable = taken.has(plain) ? `${plain}_${index}` : plain;
    taken.add(variable);
    return [name, variable];
  }));
}
