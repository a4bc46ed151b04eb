// Insertions and removals that follow the layout around them, and are each other's inverse.
// jsonc-parser's own edits reformat the lines that they touch and drop neighbouring comments.
import type { Member, Span, SpanNode } from "./spans.ts";

/** Text to put in the place of a span. */
export interface Splice extends Span {
  text: string;
}

const REST_OF_LINE = /(?:[ \t]+|\/\*[\s\S]*?\*\/|(?:\/\/|#)[^\r\n]*)*/y;
const TRIVIA = /(?:\s+|\/\*[\s\S]*?\*\/|(?:\/\/|#)[^\r\n]*)*/y;
const BLANKS = /[ \t]*/y;

/** Carries out splices that do not overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = "";
  let done = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, Math.max(done, splice.start)) + splice.text;
    done = Math.max(done, splice.end);
  }
  return result + text.slice(done);
}

/** Puts `pieces` between brackets, after the member at `index`, or first for -1. */
export function insertInBrackets(
  text: string,
  holder: Span,
  { start, end, members }: SpanNode,
  index: number,
  pieces: readonly string[],
): Splice[] {
  const eol = lineEnd(text);
  const neighbour = members.at(Math.max(index, 0));
  if (neighbour === undefined) {
    const outer = indentAt(text, holder.start);
    if (outer === undefined) return [insertion(start + 1, pieces.join(", "))];
    const indent = outer + (/^[ \t]+(?=["'])/m.exec(text)?.[0] ?? "  ");
    const lines = pieces.map((piece) => eol + indent + piece).join(",");
    const place = skip(REST_OF_LINE, text, start + 1);
    return [insertion(place, place === end - 1 ? lines + eol + outer : lines)];
  }
  const indent = indentAt(text, neighbour.start);
  if (indent === undefined) {
    return index === -1
      ? [insertion(neighbour.start, pieces.map((piece) => `${piece}, `).join(""))]
      : [insertion(neighbour.end, pieces.map((piece) => `, ${piece}`).join(""))];
  }
  const lines = pieces.map((piece) => eol + indent + piece).join(",");
  const comma = index === -1 ? start : commaAfter(text, neighbour);
  if (comma !== undefined) return [insertion(skip(REST_OF_LINE, text, comma + 1), `${lines},`)];
  return [insertion(neighbour.end, ","), insertion(skip(REST_OF_LINE, text, neighbour.end), lines)];
}

/** Takes members out from between brackets. Comments stay. */
export function removeFromBrackets(
  text: string,
  { start, end, members }: SpanNode,
  isGone: (member: Member) => boolean,
): Splice[] {
  const firstKept = members.findIndex((member) => !isGone(member));
  const lastKept = members.findLastIndex((member) => !isGone(member));
  const hadTrailingComma = commaAfter(text, members.at(-1)!) !== undefined;
  const splices = members.flatMap((member, index): Splice[] => {
    const comma = commaAfter(text, member);
    const withoutComma = comma === undefined ? [] : [deletion(comma, comma + 1)];
    if (!isGone(member)) return index === lastKept && !hadTrailingComma ? withoutComma : [];
    const isAdjacent = comma !== undefined && skip(BLANKS, text, member.end) === comma;
    const until = isAdjacent ? comma + 1 : member.end;
    const next = skip(BLANKS, text, until);
    const indent = indentAt(text, member.start);
    if (indent !== undefined && /[\r\n]/.test(text[next])) {
      const above = previousLineEnd(text, member.start - indent.length);
      return [deletion(above, until), ...withoutComma];
    }
    if (index < firstKept || indent !== undefined) {
      return [deletion(member.start, next), ...withoutComma];
    }
    const from = index === 0 ? member.start : blanksBefore(text, member.start);
    return [deletion(from, until), ...withoutComma];
  });
  if (lastKept !== -1) return splices;
  const outside = [deletion(0, start + 1), deletion(end - 1, text.length)];
  const left = applySplices(text, [...outside, ...splices]);
  return left.trim() === "" ? [deletion(start + 1, end - 1)] : splices;
}

/** Puts `key = value` lines into a TOML table, under a line of its own and spelled like it. */
export function insertInTable(text: string, neighbour: Member, pieces: readonly string[]): Splice {
  const lead = (indentAt(text, neighbour.start) ?? "") +
    text.slice(neighbour.start, neighbour.keySpans[0].start);
  const lines = pieces.map((piece) => lineEnd(text) + lead + piece).join("");
  return insertion(skip(REST_OF_LINE, text, neighbour.end), lines);
}

/** Takes a statement out of a TOML table, with its line unless a comment shares it. */
export function removeFromTable(text: string, { start, end }: Span): Splice {
  const next = skip(BLANKS, text, end);
  if (text[next] === "#") return deletion(start, next);
  return deletion(previousLineEnd(text, blanksBefore(text, start)), end);
}

/** The indentation of what stands at `offset`, if it is first on its line. */
function indentAt(text: string, offset: number): string | undefined {
  const start = blanksBefore(text, offset);
  return start === 0 || /[\r\n]/.test(text[start - 1]) ? text.slice(start, offset) : undefined;
}

function blanksBefore(text: string, offset: number): number {
  while (text[offset - 1] === " " || text[offset - 1] === "\t") offset--;
  return offset;
}

function previousLineEnd(text: string, lineStart: number): number {
  return Math.max(0, lineStart - (text.startsWith("\r\n", lineStart - 2) ? 2 : 1));
}

/** The line end that a text uses. */
export function lineEnd(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
}

function commaAfter(text: string, { end }: Span): number | undefined {
  const next = skip(TRIVIA, text, end);
  return text[next] === "," ? next : undefined;
}

function skip(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return offset + pattern.exec(text)![0].length;
}

function insertion(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

function deletion(start: number, end: number): Splice {
  return { start, end, text: "" };
}
