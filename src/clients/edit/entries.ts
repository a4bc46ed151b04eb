// Takes whole entries out of a config and puts others in.
import { attempt } from "../../manifest/errors.ts";
import { isEqualJson, isObject, type JsonObject, type JsonPath } from "../../manifest/json.ts";
import { isOnlyComments, isToml, objectAt, valueAt } from "../document.ts";
import { tomlKey, tomlValue } from "../literals.ts";
import { Editor } from "./editor.ts";
import { lineEnd } from "./splices.ts";

/** What is to change among a config's entries. */
export interface EntryEdits {
  remove: JsonPath[];
  /** An entry that is there already keeps its place, and its keys that do not change. */
  set: { path: JsonPath; entry: JsonObject }[];
}

/** A config's text after some edits. Without a text, a new config. */
export function editEntries(
  text: string | undefined,
  file: string,
  { remove, set }: EntryEdits,
): string {
  const toml = isToml(text ?? "", file);
  const isBlank = !toml && isOnlyComments(text ?? "");
  let editor = new Editor(isBlank ? `${text?.trim() ? `${text}\n` : ""}{}\n` : text ?? "", file);
  // First, so that a new entry is laid out like its neighbours.
  for (const { path, entry } of set) {
    const isNew = valueAt(editor.document, path) === undefined;
    const withTable = toml && isNew && attempt(() => appendTable(editor, path, entry));
    // No table can be added to servers that are an inline table.
    if (withTable instanceof Editor) editor = withTable;
    else put(editor, path, entry);
  }
  for (const path of remove) editor.remove(path.slice(0, -1), path.slice(-1));
  const wrong = set.find(({ path, entry }) => !isEqualJson(valueAt(editor.document, path), entry));
  const left = wrong?.path ?? remove.find((path) => valueAt(editor.document, path) !== undefined);
  if (left !== undefined) throw editor.cannotEdit(left);
  // A table that is taken out leaves the blank line that stood before it.
  const gaps = /^(\r?\n)+|(?<=\n\r?\n)(\r?\n)+|(?<=\n)(\r?\n)+$/g;
  return toml && text?.search(gaps) === -1 ? editor.text.replace(gaps, "") : editor.text;
}

function put(editor: Editor, path: JsonPath, value: unknown): void {
  const now = valueAt(editor.document, path);
  if (isEqualJson(now, value)) return;
  const [parent, key] = [path.slice(0, -1), String(path.at(-1))];
  if (!isObject(valueAt(editor.document, parent))) put(editor, parent, {});
  if (isObject(value) && (isObject(now) || !editor.isToml)) {
    if (!isObject(now)) editor.set(parent, [[key, "{}"]]);
    const old = Object.keys(objectAt(editor.document, path));
    for (const [name, member] of Object.entries(value)) put(editor, [...path, name], member);
    editor.remove(path, old.filter((name) => !Object.hasOwn(value, name)));
  } else if (Array.isArray(value)) {
    editor.set(parent, [[key, `[${value.map((item) => editor.literal(item)).join(", ")}]`]]);
  } else editor.set(parent, [[key, editor.literal(value)]]);
}

function appendTable({ text, file }: Editor, path: JsonPath, entry: JsonObject): Editor {
  const end = lineEnd(text);
  const gap = text.trim() === "" ? "" : text.endsWith("\n") ? end : end + end;
  const lines = [
    `[${path.map((key) => tomlKey(String(key))).join(".")}]`,
    ...Object.entries(entry).map(([key, value]) => `${tomlKey(key)} = ${tomlValue(value)}`),
  ];
  return new Editor(text + gap + lines.join(end) + end, file);
}
