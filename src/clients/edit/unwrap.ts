// The inverse of wrap.ts. It needs no undo record, so it also removes a hand-written wrapper.
import { attempt, ToolfitError } from "../../manifest/errors.ts";
import { isObject, type JsonPath } from "../../manifest/json.ts";
import { objectAt } from "../document.ts";
import { readSpec, typeFor, typeKeysOf } from "../entry.ts";
import { parseWrapper, type Wrapper } from "../wrapper.ts";
import { cannotEdit, type Editor } from "./editor.ts";
import type { OriginalSyntax } from "./undo-file.ts";
import { type EntryTarget, fieldsOf, replaceKeys } from "./wrap.ts";

/** The entry's `toolfit serve` command line, if it has one. */
export function wrapperOf({ editor, client, entry }: EntryTarget): Wrapper | undefined {
  const spec = attempt(() => readSpec(client, objectAt(editor.document, entry)));
  return spec instanceof ToolfitError ? undefined : parseWrapper(spec);
}

/** Makes the entry start or reach its server directly again. */
export function unwrapEntry(target: EntryTarget, wrapper: Wrapper, syntax?: OriginalSyntax): void {
  const { editor, entry } = target;
  const isStdio = wrapper.source === undefined && wrapper.server.length > 0;
  if (!(isStdio || wrapper.isRemote) || wrapper.hasEnvFile) {
    const cause = `The "toolfit serve" of "${entry.at(-1)}" lacks the server's command or URL`;
    throw cannotEdit(cause, editor.file);
  }
  if (isStdio) unwrapStdio(target, wrapper, syntax);
  else unwrapRemote(target, wrapper, syntax);
}

function unwrapStdio(target: EntryTarget, wrapper: Wrapper, syntax?: OriginalSyntax): void {
  const { editor, client } = target;
  const { path, list, command, env } = fieldsOf(target);
  const words = [...editor.sources(list).values()];
  const start = words.length - wrapper.server.length;
  editor.remove(list, Array(client.commandIsList ? start : start + 1).keys());
  if (!client.commandIsList) {
    editor.set(path, [[command, words[start]]]);
    const isUnused = editor.sources(path).get("args") === "[]" && !syntax?.before.args;
    if (isUnused) editor.remove(path, ["args"]);
  }
  addValues(editor, path, env, wrapper.env);
}

function unwrapRemote(target: EntryTarget, wrapper: Wrapper, syntax?: OriginalSyntax): void {
  const { editor, client, entry } = target;
  const { path, list, fields, command, env, headers } = fieldsOf(target);
  const held = objectAt(fields, [env]);
  const variables = wrapper.headers.filter((header) => "variable" in header);
  const names = new Map(
    variables.filter(({ prefix }) => !prefix).map(({ key, variable }) => [variable, key]),
  );
  const named = variables.filter(({ prefix, variable }) =>
    prefix || !Object.hasOwn(held, variable)
  );
  const isPlain = Object.keys(held).every((variable) => names.has(variable)) &&
    (named.length === 0 || client.formatNamedVariables !== undefined) && command === "command";
  if (!isPlain) {
    const cause = `"${entry.at(-1)}" has variables that an entry for a URL cannot hold`;
    throw cannotEdit(cause, editor.file);
  }
  const words = [...editor.sources(list)];
  const values = Object.values(Object(fields[list.at(-1)!]));
  const url = words[values.lastIndexOf(wrapper.source)][1];
  editor.set(path, [[command, url]]);
  editor.remove(path, ["args"]);
  if (isObject(fields[env])) editor.rename([...path, env], names);
  const urlKey = syntax?.urlKey ?? client.urlKeys?.find((key) => key !== "httpUrl") ?? "url";
  editor.rename(path, new Map([[command, urlKey], [env, headers]]));
  const forwarding = Object.keys(client.formatNamedVariables?.(named, "stdio") ?? {});
  replaceKeys(editor, path, forwarding, client.formatNamedVariables?.(named, "remote") ?? {});
  const literals = wrapper.headers.filter((header) => "value" in header);
  addValues(editor, path, headers, literals.map(({ key, value }) => [key, value]));
  if (syntax !== undefined) editor.set(path, Object.entries(syntax.before));
  else restoreType(target, wrapper.transport);
}

function restoreType(target: EntryTarget, transport: string): void {
  const { editor, client } = target;
  const { path, fields } = fieldsOf(target);
  const keys = typeKeysOf(client).filter((key) => fields[key] !== undefined);
  if (keys.length === 0 && transport === client.untypedUrl) return;
  const type = typeFor(client, transport, "auto", "http");
  if (type === undefined) editor.remove(path, keys);
  else editor.set(path, [[keys[0] ?? typeKeysOf(client)[0], editor.literal(type)]]);
}

/** Moves values that stood on the wrapper's command line into the entry. */
function addValues(
  editor: Editor,
  path: JsonPath,
  key: string,
  pairs: readonly [string, string?][],
): void {
  const given = pairs.filter(([, value]) => value !== undefined);
  if (given.length === 0) return;
  if (!editor.sources(path).has(key)) {
    editor.set(path, [[key, editor.literal(Object.fromEntries(given))]]);
  } else editor.set([...path, key], given.map(([name, value]) => [name, editor.literal(value)]));
}
