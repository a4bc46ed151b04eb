// Writing a client's own filter, and taking out again exactly what was written.
import { isEqualJson, isObject, type JsonPath, own } from "../../manifest/json.ts";
import { existingSteps, objectAt, stringsAt, valueAt } from "../document.ts";
import type { FilterSetting } from "../types.ts";
import { cannotEdit, type Editor, type SourcePair } from "./editor.ts";
import type { FilterRecord } from "./undo-file.ts";

/** Writes a setting. There is no record when the user's own file already said all of it. */
export function writeSetting(editor: Editor, setting: FilterSetting): FilterRecord | undefined {
  const { path } = setting;
  const existed = existingSteps(editor.document, path);
  if ("items" in setting) {
    const present = new Set(stringsAt(editor.document, path));
    const items = setting.items.filter((item) => !present.has(item));
    if (items.length === 0) return undefined;
    ensurePath(editor, path, "[]");
    editor.addItems(path, items.map((item) => editor.literal(item)), "last");
    return { path, existed, items };
  }
  const present = objectAt(editor.document, path);
  const changed = setting.members.filter(([key, value]) => !isEqualJson(own(present, key), value));
  if (changed.length === 0) return undefined;
  ensurePath(editor, path, "{}");
  const before = editor.sources(path);
  editor.set(
    path,
    changed.map(([key, value]) => [key, Array.isArray(value) ? "[]" : editor.literal(value)]),
  );
  for (const [key, value] of changed) {
    if (!Array.isArray(value)) continue;
    editor.addItems([...path, key], value.map((item) => editor.literal(item)), "last");
  }
  const members = changed.map(([key, value]) => ({ key, value, before: before.get(key) }));
  return { path, existed, members };
}

/** Whether all that a record says was written is still there. */
export function isStillWritten(
  { document }: Editor,
  { path, items, members }: FilterRecord,
): boolean {
  const present = new Set(stringsAt(document, path));
  return (items ?? []).every((item) => present.has(item)) &&
    (members ?? []).every(({ key, value }) =>
      isEqualJson(valueAt(document, [...path, key]), value)
    );
}

/** Takes a setting out. Returns the keys that it left, because the user has changed them since. */
export function eraseSetting(
  editor: Editor,
  { path, items, members = [] }: FilterRecord,
): string[] {
  const found = valueAt(editor.document, path);
  if (Array.isArray(found)) {
    const ours = new Set(items);
    editor.remove(path, found.flatMap((item, index) => ours.has(item) ? [index] : []));
  }
  if (!isObject(found)) return [];
  const ours = members.filter(({ key, value }) => isEqualJson(own(found, key), value));
  editor.set(path, ours.flatMap(({ key, before }): SourcePair[] => before ? [[key, before]] : []));
  editor.remove(path, ours.filter(({ before }) => !before).map(({ key }) => key));
  return members.filter((member) => !ours.includes(member) && Object.hasOwn(found, member.key))
    .map(({ key }) => key);
}

/** Removes the objects and lists that toolfit made, once they hold nothing, not even a comment. */
export function pruneSetting(editor: Editor, { path, existed }: FilterRecord): void {
  for (let steps = path.length - 1; steps >= Math.max(existed, 0); steps--) {
    const source = editor.sources(path.slice(0, steps)).get(String(path[steps]));
    if (source === "[]" || source === "{}") editor.remove(path.slice(0, steps), [path[steps]]);
  }
}

function ensurePath(editor: Editor, path: JsonPath, empty: "[]" | "{}"): void {
  for (const [at, step] of path.entries()) {
    const wanted = at === path.length - 1 ? empty : "{}";
    const found = valueAt(editor.document, path.slice(0, at + 1));
    if (found === undefined) editor.set(path.slice(0, at), [[String(step), wanted]]);
    else if (wanted === "[]" ? !Array.isArray(found) : !isObject(found)) {
      const kind = wanted === "[]" ? "a list" : "an object";
      throw cannotEdit(`"${step}" is not ${kind}`, editor.file, `Make it ${kind}, or remove it`);
    }
  }
}
