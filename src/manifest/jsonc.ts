// The only module that imports jsonc-parser, so that replacing it stays a small change.
import {
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  type JSONVisitor,
  type Node,
  type ParseErrorCode,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import { type Location, ToolfitError } from "./errors.ts";
import type { JsonPath } from "./json.ts";
import { assertShallow, assertWithinLimits, LIMITS, tooDeep } from "./limits.ts";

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
  assertWithinLimits(text, file);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // An error at the very end is found before anything is built.
    walk(text, {}, file);
    value = valueOf(text, file);
  }
  assertShallow(value, file);
  return value;
}

/** Parses JSONC into spans. Offsets count in `text` as given, a byte-order mark included. */
export function parseJsoncTree(text: string, file?: string): JsoncNode {
  assertWithinLimits(text, file);
  const plain = text.replace(/^\uFEFF/, " ");
  walk(plain, {}, file);
  return nodesIn(plain, 0)[0];
}

/** Visits a text up to its first error, which it throws. */
function walk(text: string, visitor: JSONVisitor, file?: string): void {
  // The parser builds a run of blanks one by one, at over 30 bytes for each.
  for (let at = 0, blanks = 0; at < text.length; at++) {
    blanks = text[at] === " " || text[at] === "\t" ? blanks + 1 : 0;
    if (blanks <= LIMITS.blanks) continue;
    throw new ToolfitError("More than a million blanks in a row", {
      code: "too-large",
      remedy: "Check that this is the right file",
      file,
      ...positionAt(text, at),
    });
  }
  const onError = (error: ParseErrorCode, offset: number): never => {
    throw syntaxError(text, error, offset, file);
  };
  try {
    visit(text.replace(/^\uFEFF/, " "), { ...visitor, onError }, { allowTrailingComma: true });
  } catch (error) {
    throw error instanceof RangeError ? tooDeep(file) : error;
  }
}

function syntaxError(
  text: string,
  error: ParseErrorCode,
  offset: number,
  file?: string,
): ToolfitError {
  const cutShort = offset >= text.trimEnd().length;
  const [foreign] = FOREIGN_LITERAL.exec(text.slice(offset, offset + 12)) ?? [];
  const cause = foreign === undefined
    ? SYNTAX_ERRORS[printParseErrorCode(error)] ?? "unexpected text"
    : `JSON has no ${foreign}, only numbers, true, false and null`;
  return new ToolfitError(`Not valid JSON: ${cause}${cutShort ? ", but the text ends" : ""}`, {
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
  const lineEnd = /\r\n?|\n/g;
  const before = text.slice(0, offset);
  let [line, lineStart] = [1, 0];
  for (; lineEnd.test(before); line++) lineStart = lineEnd.lastIndex;
  return { line, column: before.length - lineStart + 1 };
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
function valueOf(text: string, file?: string): unknown {
  // An open object is the list of its keys and values, in turn.
  const open: unknown[][] = [[]];
  const add = (value: unknown): void => void open.at(-1)!.push(value);
  const begin = (): void => {
    if (open.push([]) > LIMITS.nesting + 1) throw tooDeep(file);
  };
  walk(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectProperty: add,
    onLiteralValue: add,
    onArrayEnd: () => add(open.pop()!.slice()),
    onObjectEnd: () => add(Object.fromEntries(pairsOf(open.pop()!))),
  }, file);
  return open[0][0];
}

function pairsOf<T>(list: readonly T[]): [T, T][] {
  return Array.from({ length: list.length / 2 }, (_, at) => [list[2 * at], list[2 * at + 1]]);
}

/**
 * The keys and values from `start` up to the bracket that closes them, in a valid text. A node's
 * children are read when they are asked for: a whole tree takes fifty times the memory of its text.
 */
function nodesIn(text: string, start: number, parent?: Node): Node[] {
  const scanner = createScanner(text, true);
  scanner.setPosition(start);
  const next = (): string | undefined => (scanner.scan(), text[scanner.getTokenOffset()]);
  const nodes: Node[] = [];
  for (let first = next(); first !== undefined && !"]}".includes(first); first = next()) {
    if (",:".includes(first)) continue;
    const offset = scanner.getTokenOffset();
    const isContainer = "[{".includes(first);
    for (let depth = Number(isContainer); depth > 0;) {
      const token = next()!;
      depth += "[{".includes(token) ? 1 : "]}".includes(token) ? -1 : 0;
    }
    const place = { offset, length: scanner.getPosition() - offset, parent };
    if (isContainer) nodes.push(containerAt(text, place));
    else {
      const value = JSON.parse(text.slice(offset, offset + place.length));
      nodes.push({ ...place, type: value === null ? "null" : typeof value as "string", value });
    }
  }
  return nodes;
}

function containerAt(text: string, place: Omit<Node, "type">): Node {
  let children: Node[] | undefined;
  const node: Node = {
    ...place,
    type: text[place.offset] === "[" ? "array" : "object",
    get children(): Node[] {
      if (children !== undefined) return children;
      const inner = nodesIn(text, place.offset + 1, node);
      return children = node.type === "array" ? inner : pairsOf(inner).map(([key, value]) => {
        const [offset, length] = [key.offset, value.offset + value.length - key.offset];
        const property: Node = {
          type: "property",
          offset,
          length,
          parent: node,
          children: [key, value],
        };
        for (const child of [key, value]) Object.assign(child, { parent: property });
        return property;
      });
    },
  };
  return node;
}
