// Edits to toolfit.json that keep its comments, its order and its line ends.
import { existingSteps, valueAt } from "../clients/document.ts";
import { Editor } from "../clients/edit/editor.ts";
import { lineEnd } from "../clients/edit/splices.ts";
import { ToolfitError } from "../manifest/errors.ts";
import { asObject, isObject, type JsonPath, withoutAbsent } from "../manifest/json.ts";
import { quoted } from "./shape.ts";
import { POLICY_FILE } from "./types.ts";

const WIDTH = 100;
/** Holds a value's place until it is known how deep that is indented. No JSON text has it. */
const MARK = "\0value\0";

/** Sets the value at `path`, adding the objects that lead to it. A new key gets `comment`. */
export function setValue(text: string, path: JsonPath, value: unknown, comment?: string): string {
  const editor = new Editor(text, POLICY_FILE);
  const steps = existingSteps(editor.document, path);
  const isNew = steps < path.length;
  const parent = path.slice(0, isNew ? steps : -1);
  if (isNew && !isObject(valueAt(editor.document, parent))) throw notA("an object", parent);
  const [key, ...rest] = path.slice(parent.length).map(String);
  editor.set(parent, [[key, MARK]]);
  const nested = rest.reduceRight((inner, step) => ({ [step]: inner }), value);
  if (isNew) return fillIn(editor.text, `${editor.literal(key)}: `, nested, comment);
  const [before, after] = editor.text.split(MARK);
  return before + layOut(value, text, ...indentAndWidth(before)) + after;
}

/** Adds an item to the end of the list at `path`, which is made if it is missing. */
export function appendValue(
  text: string,
  path: JsonPath,
  value: unknown,
  comment?: string,
): string {
  const editor = new Editor(text, POLICY_FILE);
  const list = valueAt(editor.document, path);
  if (list === undefined) return appendValue(setValue(text, path, []), path, value, comment);
  if (!Array.isArray(list)) throw notA("a list", path);
  editor.addItems(path, [MARK], "last");
  return fillIn(editor.text, "", value, comment);
}

/** Removes the key or the item at `path`, if there is one. */
export function removeValue(text: string, path: JsonPath): string {
  const editor = new Editor(text, POLICY_FILE);
  editor.remove(path.slice(0, -1), path.slice(-1));
  return editor.text;
}

/** Writes a new member's value where the mark stands after `lead`, and a comment before both. */
function fillIn(text: string, lead: string, value: unknown, comment?: string): string {
  const [before, after] = text.split(lead + MARK);
  const [indent, used] = indentAndWidth(before);
  const note = comment?.replace(/\s+/g, " ").replaceAll("*/", "* /");
  if (used > 0) return before + (note ? `/* ${note} */ ` : "") + lead + inline(value) + after;
  const above = note ? `// ${note}${lineEnd(text)}${indent}` : "";
  return before + above + lead + layOut(value, text, indent, lead.length) + after;
}

/** The indentation of a text's last line, and the length of what follows it. */
function indentAndWidth(text: string): [indent: string, used: number] {
  const line = text.slice(Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);
  const [indent] = /^[ \t]*/.exec(line)!;
  return [indent, line.length - indent.length];
}

/** A value on one line where that fits, and otherwise with a line for each member. */
function layOut(value: unknown, text: string, indent: string, used: number): string {
  const line = inline(value);
  if (indent.length + used + line.length < WIDTH || typeof value !== "object") return line;
  const inner = indent + (/^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ");
  const lines = membersOf(value).map(([lead, member]) =>
    lineEnd(text) + inner + lead + layOut(member, text, inner, lead.length)
  );
  return line[0] + lines.join(",") + lineEnd(text) + indent + line.at(-1);
}

function inline(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = membersOf(value).map(([lead, member]) => lead + inline(member)).join(", ");
  return Array.isArray(value) ? `[${members}]` : members === "" ? "{}" : `{ ${members} }`;
}

function membersOf(value: unknown): [lead: string, member: unknown][] {
  if (Array.isArray(value)) return value.map((item) => ["", item]);
  const members = Object.entries(withoutAbsent(asObject(value)));
  return members.map(([key, member]) => [`${JSON.stringify(key)}: `, member]);
}

function notA(kind: string, path: JsonPath): ToolfitError {
  return new ToolfitError(`Cannot edit ${quoted(path.join("."))}: it is not ${kind}`, {
    code: "invalid-policy",
    remedy: `Make it ${kind}, or remove it`,
  });
}
