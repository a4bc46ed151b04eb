// Where each value of a JSONC or TOML text stands, in one shape for both.
import { type AST, parseTOML } from "toml-eslint-parser";
import { type JsoncNode, parseJsoncTree } from "../../manifest/jsonc.ts";

/** From one offset up to another. */
export interface Span {
  start: number;
  end: number;
}

/** A value. A `table` is TOML's: it has no brackets, and its lines need not be together. */
export interface SpanNode extends Span {
  kind: "scalar" | "brackets" | "table";
  members: Member[];
}

/** An item of a list, or a key with its value. */
export interface Member extends Span {
  key: string;
  /** Each place where the key is written. */
  keySpans: Span[];
  /** In a table, each statement that belongs to it. */
  statements: Span[];
  value: SpanNode;
}

/** The spans of a text that parses. */
export function spansOf(text: string, toml: boolean): SpanNode {
  if (!toml) return fromJsonc(parseJsoncTree(text));
  const root = emptyTable();
  for (const statement of parseTOML(text, { tomlVersion: "1.1" }).body[0].body) {
    if (statement.type === "TOMLKeyValue") addPair(root, [], statement);
    else {
      const end = text.indexOf("]", statement.key.range[1]) + 1;
      const owners = descend(root, statement.key.keys, { start: statement.range[0], end });
      for (const pair of statement.body) addPair(owners.at(-1)!.value, owners, pair);
    }
  }
  return root;
}

function fromJsonc(node: JsoncNode): SpanNode {
  const spanOf = ({ offset, length }: JsoncNode): Span => ({ start: offset, end: offset + length });
  let members: Member[] | undefined;
  const read = (): Member[] =>
    (node.children ?? []).map((child, index): Member => {
      const [key, value] = node.type === "object" ? child.children! : [undefined, child];
      return {
        ...spanOf(child),
        key: key?.value ?? String(index),
        keySpans: key === undefined ? [] : [spanOf(key)],
        statements: [],
        value: fromJsonc(value),
      };
    });
  return {
    ...spanOf(node),
    kind: node.type === "object" || node.type === "array" ? "brackets" : "scalar",
    // Most of a large config is never looked at.
    get members(): Member[] {
      return members ??= read();
    },
  };
}

function fromToml(node: AST.TOMLContentNode): SpanNode {
  const value: SpanNode = { ...rangeOf(node), kind: "brackets", members: [] };
  if (node.type === "TOMLValue") value.kind = "scalar";
  else if (node.type === "TOMLInlineTable") node.body.forEach((pair) => addPair(value, [], pair));
  else {
    value.members = node.elements.map((item, index) => (
      { ...rangeOf(item), key: String(index), keySpans: [], statements: [], value: fromToml(item) }
    ));
  }
  return value;
}

function addPair(table: SpanNode, owners: readonly Member[], pair: AST.TOMLKeyValue): void {
  for (const owner of owners) owner.statements.push(rangeOf(pair));
  descend(table, pair.key.keys, rangeOf(pair)).at(-1)!.value = fromToml(pair.value);
}

const INDEXES = new WeakMap<SpanNode, Map<string, Member>>();

/** The members that a dotted key passes through, made where they are new. */
function descend(table: SpanNode, keys: AST.TOMLKey["keys"], statement: Span): Member[] {
  return keys.map((step) => {
    const key = step.type === "TOMLBare" ? step.name : step.value;
    const index = INDEXES.get(table) ?? INDEXES.set(table, new Map()).get(table)!;
    if (!index.has(key)) {
      index.set(key, { ...statement, key, keySpans: [], statements: [], value: emptyTable() });
      table.members.push(index.get(key)!);
    }
    const member = index.get(key)!;
    member.keySpans.push(rangeOf(step));
    member.statements.push(statement);
    table = member.value;
    return member;
  });
}

function emptyTable(): SpanNode {
  return { kind: "table", start: 0, end: 0, members: [] };
}

function rangeOf({ range: [start, end] }: { range: [number, number] }): Span {
  return { start, end };
}
