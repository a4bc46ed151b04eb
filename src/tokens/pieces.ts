// Pre-tokenisation: where the pieces end that are encoded separately.
import o200k from "js-tiktoken/ranks/o200k_base";

/** ASCII, with the dashes, quotes and arrows of English prose. None of those is a letter. */
const PLAIN = /^[\0-\x7f\u2010-\u2027\u2190-\u21ff]*$/;

const CONTRACTION = /'(?:[stmd]|re|ve|ll)/iy;
const BLANKS = /\s*[\r\n]+|\s+(?!\S)|\s+/y;
let anyPiece: RegExp | undefined;

const [SIGN, LOWER, UPPER, DIGIT, BLANK, BREAK, END] = [0, 1, 2, 3, 4, 5, 6];
const KINDS = new Uint8Array(128).fill(LOWER, 97, 123).fill(UPPER, 65, 91).fill(DIGIT, 48, 58)
  .fill(BLANK, 9, 13).fill(BLANK, 32, 33).fill(BREAK, 10, 11).fill(BREAK, 13, 14);

/** The function that finds where a piece of this text ends. */
export function splitterFor(text: string): (text: string, start: number) => number {
  return PLAIN.test(text) ? endOfPlainPiece : endOfAnyPiece;
}

function endOfAnyPiece(text: string, start: number): number {
  return endOf(anyPiece ??= new RegExp(o200k.pat_str, "uy"), text, start);
}

/** The same for plain text. Compiling the Unicode classes takes longer than counting a server. */
function endOfPlainPiece(text: string, start: number): number {
  const first = kindAt(text, start);
  const second = kindAt(text, start + 1);
  let at = start;
  if (first === DIGIT) {
    while (at < start + 3 && kindAt(text, at) === DIGIT) at++;
    return at;
  }
  // A word takes one sign or blank before it.
  if ((first === SIGN || first === BLANK) && (second === LOWER || second === UPPER)) at++;
  if (at > start || first === LOWER || first === UPPER) {
    while (kindAt(text, at) === UPPER) at++;
    while (kindAt(text, at) === LOWER) at++;
    return text[at] === "'" ? endOf(CONTRACTION, text, at) : at;
  }
  if (first !== SIGN && (text[start] !== " " || second !== SIGN)) return endOf(BLANKS, text, start);
  do at++; while (kindAt(text, at) === SIGN);
  while (kindAt(text, at) === BREAK || text[at] === "/") at++;
  return at;
}

function kindAt(text: string, at: number): number {
  if (at >= text.length) return END;
  const code = text.charCodeAt(at);
  return code < KINDS.length ? KINDS[code] : SIGN;
}

function endOf(sticky: RegExp, text: string, start: number): number {
  sticky.lastIndex = start;
  return sticky.test(text) ? sticky.lastIndex : start;
}
