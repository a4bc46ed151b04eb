import { ToolfitError } from "./errors.ts";

/** Input beyond these is refused. Each is far above real use; `docs/sources.md` lists them. */
export const LIMITS = {
  /** Bytes in one file, on standard input, or in all pages of one listing. */
  inputBytes: 64 * 1024 * 1024,
  /** Bytes in one message from a server. */
  messageBytes: 64 * 1024 * 1024,
  /** Objects and arrays inside one another. Recursive code can rely on it. */
  nesting: 200,
  /** Values in one JSON file. Each costs far more memory than its text. */
  values: 5_000_000,
  /** Spaces and tabs in a row, in a file that is not plain JSON. */
  blanks: 1_000_000,
  /** Tools of one server. */
  tools: 50_000,
  /** Pages of one listing. */
  pages: 1_000,
} as const;

/** Whether objects and arrays nest deeper than `levels`. Never recurses further than that. */
export function nestsDeeperThan(value: unknown, levels: number = LIMITS.nesting): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((member) => nestsDeeperThan(member, levels - 1));
  for (const key in value) {
    if (nestsDeeperThan((value as Record<string, unknown>)[key], levels - 1)) return true;
  }
  return false;
}

/** A text with fewer of each of these cannot cost a parser much memory, whatever else it holds. */
const HARMLESS = { "[": 500_000, "{": 500_000, ",": 4_000_000 };

/** Whether a text may be parsed before its limits are checked. It is far quicker to tell. */
function isHarmless(text: string): boolean {
  return Object.entries(HARMLESS).every(([mark, most]) => {
    if (text.length < most) return true;
    let found = 0;
    for (let at = text.indexOf(mark); at >= 0 && found < most; at = text.indexOf(mark, at + 1)) {
      found++;
    }
    return found < most;
  });
}

const PIECE = /[[\]{},"]|\/[/*]|[^\s\d:+.\-aeflnrstuE]/g;
const PIECE_END = { '"': /["\\]/g, "//": /[\r\n]/g, "/*": /\*\//g };

/**
 * The limit that a long JSON text is beyond, found before a parser spends memory on it. It reads
 * only as far as the text looks like JSON, since a parser stops there too.
 */
export function limitPassedBy(text: string): "nesting" | "values" | undefined {
  if (isHarmless(text)) return undefined;
  let [depth, values] = [0, 0];
  PIECE.lastIndex = 0;
  while (PIECE.test(text)) {
    const last = text[PIECE.lastIndex - 1];
    const piece = last === "/" || last === "*" ? `/${last}` : last;
    if (piece === "[" || piece === "{") depth++;
    else if (piece === "]" || piece === "}") depth--;
    else if (piece !== ",") {
      const end = PIECE_END[piece as keyof typeof PIECE_END];
      if (end === undefined) return undefined;
      end.lastIndex = PIECE.lastIndex;
      while (true) {
        if (!end.test(text)) return undefined;
        if (text[end.lastIndex - 1] !== "\\") break;
        end.lastIndex++;
      }
      PIECE.lastIndex = end.lastIndex;
    }
    if (depth > LIMITS.nesting) return "nesting";
    if ("[{,".includes(piece) && ++values > LIMITS.values) return "values";
  }
}

/** Refuses a JSON text that {@linkcode limitPassedBy} finds beyond a limit. */
export function assertWithinLimits(text: string, file?: string): void {
  const limit = limitPassedBy(text);
  if (limit === "nesting") throw tooDeep(file);
  if (limit === undefined) return;
  throw new ToolfitError(`The JSON has more than ${LIMITS.values / 1e6} million values`, {
    code: "too-large",
    remedy: "Check that this is the right file, or split it by server",
    file,
  });
}

/** Refuses a value that nests beyond the limit, or that contains itself. */
export function assertShallow(value: unknown, file?: string): void {
  if (nestsDeeperThan(value)) throw tooDeep(file);
}

/** The error for input beyond {@linkcode LIMITS.nesting}. */
export function tooDeep(file?: string): ToolfitError {
  return new ToolfitError(`The JSON nests more than ${LIMITS.nesting} levels deep`, {
    code: "too-deep",
    remedy: "Flatten the deepest value; a schema can refer to its parts with $ref",
    file,
  });
}
