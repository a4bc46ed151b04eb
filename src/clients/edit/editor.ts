import { ToolfitError } from "../../manifest/errors.ts";
import { formatJson, type JsonObject, type JsonPath } from "../../manifest/json.ts";
import { listSome } from "../../manifest/text.ts";
import { isToml, parseDocument, valueAt } from "../document.ts";
import { tomlKey, tomlValue } from "../literals.ts";
import type { ConfiguredServer } from "../types.ts";
import { type Member, type SpanNode, spansOf } from "./spans.ts";
import {
  applySplices,
  insertInBrackets,
  insertInTable,
  removeFromBrackets,
  removeFromTable,
  type Splice,
} from "./splices.ts";

/** A key, and its value as source text. */
export type SourcePair = readonly [key: string, source: string];

/** Edits a JSONC or TOML text in place. Whatever an edit does not name stays, byte for byte. */
export class Editor {
  readonly file: string;
  readonly isToml: boolean;
  #text: string;
  #document?: JsonObject;
  #root?: SpanNode;

  /** Refuses a text that does not parse. */
  constructor(text: string, file: string, document: JsonObject = parseDocument(text, file)) {
    this.file = file;
    this.#text = text;
    this.isToml = isToml(text, file);
    this.#document = document;
  }

  get text(): string {
    return this.#text;
  }

  get document(): JsonObject {
    return this.#document ??= parseDocument(this.#text, this.file);
  }

  /** An independent editor that starts from the same text. */
  copy(): Editor {
    const copy = new Editor(this.#text, this.file, this.document);
    copy.#root = this.#root;
    return copy;
  }

  /** A value as this file's language writes it, on one line. */
  literal(value: unknown): string {
    return this.isToml ? tomlValue(value) : formatJson(value).replace(/\n */g, "");
  }

  /** The source text of each member of the object or list at `path`. */
  sources(path: JsonPath): Map<string, string> {
    const members = this.#member(path)?.value.members ?? [];
    return new Map(members.map(({ key, value }) => [
      key,
      value.kind === "table"
        ? this.literal(valueAt(this.document, [...path, key]))
        : this.#text.slice(value.start, value.end),
    ]));
  }

  /** Gives keys these values: in place where a key exists, else after `after` or at the end. */
  set(path: JsonPath, pairs: readonly SourcePair[], after?: string): void {
    const byKey = (): Map<string, Member> =>
      new Map(this.#container(path).value.members.map((member) => [member.key, member]));
    let members = byKey();
    const tables = pairs.map(([key]) => key).filter((key) =>
      members.get(key)?.value.kind === "table"
    );
    if (tables.length > 0) {
      this.remove(path, tables);
      members = byKey();
    }
    this.#splice(pairs.flatMap(([key, text]) => {
      const value = members.get(key)?.value;
      return value === undefined ? [] : [{ start: value.start, end: value.end, text }];
    }));
    const fresh = pairs.filter(([key]) => !members.has(key))
      .map(([key, source]) => `${this.#key(key)}${this.isToml ? " =" : ":"} ${source}`);
    this.#insert(path, fresh, (all) => {
      const index = all.findLastIndex(({ key }) => key === after);
      return index === -1 ? all.findLastIndex(({ value }) => value.kind !== "table") : index;
    });
  }

  /** Adds items to the list at `path`. */
  addItems(path: JsonPath, sources: readonly string[], where: "first" | "last"): void {
    this.#insert(path, sources, (all) => where === "first" ? -1 : all.length - 1);
  }

  /** Removes these keys or indexes from the object or list at `path`. */
  remove(path: JsonPath, keys: Iterable<string | number>): void {
    const gone = new Set(Array.from(keys, String));
    const isGone = ({ key }: Member): boolean => gone.has(key);
    const node = this.#member(path)?.value;
    if (node === undefined || !node.members.some(isGone)) return;
    this.#splice(
      node.kind === "brackets"
        ? removeFromBrackets(this.#text, node, isGone)
        : node.members.filter(isGone).flatMap(({ statements }) => statements)
          .map((statement) => removeFromTable(this.#text, statement)),
    );
  }

  /** Renames keys of the object at `path`, from old to new. */
  rename(path: JsonPath, names: ReadonlyMap<string, string>): void {
    const members = this.#container(path).value.members;
    this.#splice(members.flatMap(({ key, keySpans }) => {
      const name = names.get(key) ?? key;
      return name === key ? [] : keySpans.map((span) => ({ ...span, text: this.#key(name) }));
    }));
  }

  /** Takes over the text of a copy. */
  adopt({ text }: Editor): void {
    if (text !== this.#text) this.#splice([{ start: 0, end: this.#text.length, text }]);
  }

  #insert(
    path: JsonPath,
    pieces: readonly string[],
    indexIn: (members: readonly Member[]) => number,
  ): void {
    if (pieces.length === 0) return;
    const holder = this.#container(path);
    const { kind, members } = holder.value;
    const index = indexIn(members);
    if (kind === "brackets") {
      this.#splice(insertInBrackets(this.#text, holder, holder.value, index, pieces));
    } else if (index === -1) throw this.cannotEdit(path);
    else this.#splice([insertInTable(this.#text, members[index], pieces)]);
  }

  #key(key: string): string {
    return this.isToml ? tomlKey(key) : this.literal(key);
  }

  #container(path: JsonPath): Member {
    const member = this.#member(path);
    if (member === undefined || member.value.kind === "scalar") throw this.cannotEdit(path);
    return member;
  }

  #member(path: JsonPath): Member | undefined {
    const value = this.#root ??= spansOf(this.#text, this.isToml);
    // Of two equal keys in JSON, the last counts.
    return path.reduce(
      (outer: Member | undefined, step) =>
        outer?.value.members.findLast(({ key }) => key === String(step)),
      { start: value.start, end: value.end, key: "", keySpans: [], statements: [], value },
    );
  }

  #splice(splices: readonly Splice[]): void {
    if (splices.length === 0) return;
    this.#text = applySplices(this.#text, splices);
    this.#document = this.#root = undefined;
  }

  /** The error for a part that has an unexpected form. */
  cannotEdit(path: JsonPath): ToolfitError {
    return cannotEdit(`"${path.join(".")}" is not in a form that toolfit can edit`, this.file);
  }
}

/** An edit that is left to the user, because toolfit cannot be sure to get it right. */
export function cannotEdit(cause: string, file: string, remedy?: string): ToolfitError {
  return new ToolfitError(cause, {
    code: "cannot-edit",
    remedy: remedy ?? "Nothing was written. Edit the entry by hand",
    file,
  });
}

/** The error for entries that toolfit reads and does not write. */
export function notEditable(servers: readonly ConfiguredServer[]): ToolfitError {
  const names = listSome(servers.map(({ config, entry }) => `${entry.name} in ${config.file}`), 5);
  const message =
    `Not limited, since toolfit edits no YAML, plugin, bundle or registry entry: ${names}`;
  return new ToolfitError(message, {
    code: "cannot-edit",
    remedy:
      "Switch the server off there, and give the client an entry that starts: toolfit serve --pack FILE, with the server's grant",
  });
}
