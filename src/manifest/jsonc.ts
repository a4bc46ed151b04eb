// The only module that imports jsonc-parser, so that replacing it stays a small change.
import {
  findNodeAtLocation,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import { type Location, ToolfitError } from "./errors.ts";
import type { JsonPath } from "./json.ts";
import { assertShallow, LIMITS, tooDeep } from "./limits.ts";

/** A value's span in a JSONC text. A property's children are its key and its value. */
export type JsoncNode = Node;

const SYNTAX_ERRORS: Readonly<Record<string, string>> = {
  InvalidSymbol: "unexpected text (keys and strings need straight double quotes)",
  InvalidNumberFormat: "malformed number",
  PropertyNameExpected: "expected a key in double quotes",
  ValueExpected: "expected a value",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma",
  CloseBraceExpected: 'expected "}"',
  CloseBracketExpected: 'expected "]"',
  EndOfFileExpected: "unexpected text after the JSON value",
  UnexpectedEndOfComment: "a comment is never closed",
  UnexpectedEndOfString: "a string is never closed",
  UnexpectedEndOfNumber: "a number is cut short",
  InvalidUnicode: "malformed \\u escape",
  InvalidEscapeCharacter: "unknown escape in a string (write a backslash as \\\\)",
  InvalidCharacter: "a control character in a string must be escaped",
};

/** What Python and JavaScript print in place of JSON's own literals. */
const FOREIGN_LITERAL = /^(?:NaN|-?Infinity|None|True|False|undefined)\b/;

/** Parses JSON that may have a byte-order mark, comments and trailing commas. */
export function parseJsonc(text: string, file?: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    value = valueOf(parseJsoncTree(text, file));
  }
  assertShallow(value, file);
  return value;
}

/** Parses JSONC into spans. Offsets count in `text` as given, a byte-order mark included. */
export function parseJsoncTree(text: string, file?: string): JsoncNode {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
  } catch (error) {
    throw error instanceof RangeError ? tooDeep(file) : error;
  }
  if (root !== undefined && errors.length === 0) return root;
  const [{ error, offset }] = errors;
  const cutShort = offset >= text.trimEnd().length;
  const [foreign] = FOREIGN_LITERAL.exec(text.slice(offset, offset + 12)) ?? [];
  const cause = foreign === undefined
    ? SYNTAX_ERRORS[printParseErrorCode(error)] ?? "unexpected text"
    : `JSON has no ${foreign}, only numbers, true, false and null`;
  throw new ToolfitError(`Not valid JSON: ${cause}${cutShort ? ", but the text ends" : ""}`, {
    code: "invalid-json",
    remedy: cutShort ? "Save the file again, whole" : "Correct the JSON at that place",
    file,
    ...positionAt(text, offset),
  });
}

/** The span at `path`, if the document has one. */
export function nodeAt(root: JsoncNode, path: JsonPath): JsoncNode | undefined {
  return findNodeAtLocation(root, path as JSONPath);
}

/** Where the value at `path` stands in a JSONC text, or else the nearest value that encloses it. */
export function locate(text: string, path: JsonPath, file?: string): Location {
  const root = parseJsoncTree(text, file);
  let node: JsoncNode | undefined;
  for (let steps = path.length; node === undefined; steps--) {
    node = nodeAt(root, path.slice(0, steps));
  }
  return { file, ...positionAt(text, node.offset) };
}

/** The line and column of an offset. */
export function positionAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

/** Where each key of the object at `path` stands, found in one pass over the text. */
export function propertyPlaces(
  text: string,
  path: JsonPath,
): Map<string, { line: number; column: number }> {
  const places = new Map<string, { line: number; column: number }>();
  visit(text.replace(/^\uFEFF/, " "), {
    onObjectProperty(key, _offset, _length, line, column, pathOf): void {
      const at = pathOf();
      if (at.length !== path.length || at.some((step, index) => step !== path[index])) return;
      places.set(key, { line: line + 1, column: column + 1 });
    },
  });
  return places;
}

/** What a valid JSONC text uses that plain JSON forbids. */
export function jsoncExtensions(text: string): ("comments" | "trailing commas")[] {
  const used = new Set<"comments" | "trailing commas">();
  visit(text.replace(/^\uFEFF/, " "), {
    onComment: () => void used.add("comments"),
    onError: () => void used.add("trailing commas"),
  });
  return [...used];
}

// Not the parser's own conversion: that one lets a "__proto__" key set the prototype.
function valueOf(node: Node, depth: number = 0): unknown {
  const children = depth > LIMITS.nesting ? [] : node.children ?? [];
  if (node.type === "array") return children.map((child) => valueOf(child, depth + 1));
  if (node.type !== "object") return node.value;
  return Object.fromEntries(
    children.map(({ children: pair }) => [pair![0].value, valueOf(pair![1], depth + 1)]),
  );
}
