// Pre-tokenisation: where the pieces end that are encoded separately.
import o200k from "js-tiktoken/ranks/o200k_base";

/** Gives the end of the piece at `start` in a text's UTF-8. It is asked for each piece in turn. */
export type Splitter = (bytes: Uint8Array, start: number) => number;

/** ASCII, with the dashes, quotes and arrows of English prose: no letters, and three bytes each. */
const PLAIN = /^[\0-\x7f\u2010-\u2027\u2190-\u21ff]*$/;
const CONTRACTION = /^'(?:[stmd]|re|ve|ll)/i;

const SIGN = 0, LOWER = 1, UPPER = 2, DIGIT = 3, BLANK = 4, BREAK = 5;
const KINDS = new Uint8Array(256).fill(LOWER, 97, 123).fill(UPPER, 65, 91).fill(DIGIT, 48, 58)
  .fill(BLANK, 9, 13).fill(BLANK, 32, 33).fill(BREAK, 10, 11).fill(BREAK, 13, 14);
const SPACE = 32, APOSTROPHE = 39, SLASH = 47;

let anyPiece: RegExp | undefined;

/** The splitter for one text. */
export function splitterFor(text: string): Splitter {
  // Compiling the pattern's Unicode classes takes longer than counting a large server.
  if (PLAIN.test(text)) return endOfPlainPiece;
  const pieces = text.match(anyPiece ??= new RegExp(o200k.pat_str, "gu"))!;
  let next = 0;
  return (bytes, at) => {
    for (let units = pieces[next++].length; units > 0;) {
      const width = widthOf(bytes[at]);
      units -= width === 4 ? 2 : 1;
      at += width;
    }
    return at;
  };
}

/** The bytes in the character that begins with this one. */
function widthOf(first: number): number {
  return first < 0x80 ? 1 : Math.clz32(~(first << 24));
}

/** What the pattern does, for plain text. */
function endOfPlainPiece(bytes: Uint8Array, start: number): number {
  const { length } = bytes;
  const first = KINDS[bytes[start]];
  let at = start + widthOf(bytes[start]);
  const second = at < length ? KINDS[bytes[at]] : BREAK;
  if (first === DIGIT) {
    while (at < length && at < start + 3 && KINDS[bytes[at]] === DIGIT) at++;
    return at;
  }
  // A word takes one sign or blank before it.
  const isLetter = first === LOWER || first === UPPER;
  if (isLetter || (first !== BREAK && (second === LOWER || second === UPPER))) {
    while (first !== LOWER && at < length && KINDS[bytes[at]] === UPPER) at++;
    while (at < length && KINDS[bytes[at]] === LOWER) at++;
    if (at === length || bytes[at] !== APOSTROPHE) return at;
    const rest = String.fromCharCode(...bytes.subarray(at, at + 3));
    return at + (CONTRACTION.exec(rest)?.[0].length ?? 0);
  }
  if (first === SIGN || (bytes[start] === SPACE && second === SIGN)) {
    while (at < length && KINDS[bytes[at]] === SIGN) at++;
    while (at < length && (KINDS[bytes[at]] === BREAK || bytes[at] === SLASH)) at++;
    return at;
  }
  // Blanks end with their last line break, or else leave their last one to what follows.
  let afterBreak = first === BREAK ? at : 0;
  for (; at < length && KINDS[bytes[at]] >= BLANK; at++) {
    if (KINDS[bytes[at]] === BREAK) afterBreak = at + 1;
  }
  return afterBreak || (at === length ? at : Math.max(start + 1, at - 1));
}
