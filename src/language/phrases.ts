import { memoizeRecent } from "../manifest/collections.ts";
import { beginningsOf, stem } from "./words.ts";

/** A phrase of a table, found among some words. */
export interface PhraseMatch {
  /** The phrase as the table has it. */
  phrase: string;
  /** The positions of the words that it took. */
  positions: number[];
  /** The right side of its row; in a row of synonyms, all of the row. */
  targets: readonly string[];
  /** Whether its row is one of synonyms. */
  same: boolean;
}

type PhraseEntry = Omit<PhraseMatch, "positions"> & { stems: string[] };

const GAP = "_";
// The object may stand before these: "turn the offer down".
const PARTICLES = new Set(["up", "down", "out", "off", "back", "away"]);
const MAX_GAP = 4;

/**
 * Finds the phrases of a table in a text, in any inflection. The table is lower-case text with rows
 * such as `a = b` and `a, b > c, d`, where "_" stands for one to four words. It is never parsed
 * whole: a look-up searches it for one word, so that even a large table costs nothing to load.
 */
export class PhraseTable {
  readonly #text: string;
  /** The phrases whose first word has this stem. */
  readonly beginningWith: (term: string) => PhraseEntry[] = memoizeRecent((term) =>
    this.#find(term)
  );

  constructor(text: string) {
    this.#text = `\n${text}\n`;
  }

  /** The phrases that begin at position `start` of a list of stems. */
  matchesAt(stems: readonly string[], start: number): PhraseMatch[] {
    const matches: PhraseMatch[] = [];
    for (const { phrase, stems: parts, targets, same } of this.beginningWith(stems[start])) {
      const positions = positionsOf(parts, stems, start);
      if (positions) matches.push({ phrase, positions, targets, same });
    }
    return matches;
  }

  #find(term: string): PhraseEntry[] {
    const text = this.#text;
    const entries: PhraseEntry[] = [];
    for (const start of beginningsOf(term)) {
      for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
        if (text[at - 1] !== "\n" && !(text[at - 1] === " " && ",=".includes(text[at - 2]))) {
          continue;
        }
        const from = text.lastIndexOf("\n", at) + 1;
        const row = text.slice(from, text.indexOf("\n", at));
        const arrow = row.indexOf(" > ");
        if (row[0] === "#" || (arrow >= 0 && from + arrow < at)) continue;
        const [phrase] = row.slice(at - from).split(/,| [=>]/, 1);
        const words = phrase.split(" ");
        if (stem(words[0]) !== term) continue;
        const targets = arrow < 0 ? row.split(" = ") : row.slice(arrow + 3).split(", ");
        entries.push({ phrase, stems: words.map(stem), targets, same: arrow < 0 });
      }
    }
    return entries;
  }
}

function positionsOf(
  phrase: string[],
  stems: readonly string[],
  start: number,
): number[] | undefined {
  const positions = [start];
  for (let part = 1; part < phrase.length; part++) {
    if (phrase[part] === GAP) continue;
    const next = positions.at(-1)! + 1;
    const gap = phrase[part - 1] === GAP;
    const parts = gap || (phrase.length === 2 && PARTICLES.has(phrase[part]));
    const [from, to] = [gap ? next + 1 : next, parts ? next + MAX_GAP : next];
    const offset = stems.slice(from, to + 1).indexOf(phrase[part]);
    if (offset < 0) return undefined;
    positions.push(from + offset);
  }
  return positions;
}

/** The rows of a table written as text: its lines, without blank ones and `#` headings. */
export function rowsOf(table: string): string[] {
  return table.split("\n").filter((line) => line !== "" && !line.startsWith("#"));
}

/** The two sides of a row such as `a, b > c, d`. */
export function sidesOf(row: string): [string[], string[]] {
  const [left, right] = row.split(" > ");
  return [left.split(", "), right.split(", ")];
}
