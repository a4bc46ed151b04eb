import { regular, stem } from "./words.ts";

/** A phrase of a table, found among some words. */
export interface PhraseMatch<Row> {
  /** The row that holds the phrase. */
  row: Row;
  /** The phrase as the table has it. */
  phrase: string;
  /** The positions of the words that it took. */
  positions: number[];
}

const GAP = "_";
const WIDEST_GAP = 4;

/**
 * Finds the phrases of a table in a text, in any inflection. Phrases are filed by their first two
 * letters, which stemming keeps, so a look-up stems a few dozen words and not the whole table.
 */
export class PhraseTable<Row> {
  readonly #byInitials = new Map<string, { phrase: string; row: Row; stems?: string[] }[]>();

  /** Files a lower-case phrase, in which "_" stands for one to four words. */
  add(phrase: string, row: Row): void {
    const space = phrase.indexOf(" ");
    const initials = regular(space < 0 ? phrase : phrase.slice(0, space)).slice(0, 2);
    const filed = this.#byInitials.get(initials);
    if (filed === undefined) this.#byInitials.set(initials, [{ phrase, row }]);
    else filed.push({ phrase, row });
  }

  /** The phrases that begin at position `start` of a list of stems. */
  matchesAt(stems: readonly string[], start: number): PhraseMatch<Row>[] {
    const matches: PhraseMatch<Row>[] = [];
    const first = stems[start];
    for (const entry of this.#byInitials.get(first.slice(0, 2)) ?? []) {
      entry.stems ??= entry.phrase.split(" ").map(stem);
      const positions = entry.stems[0] === first ? place(entry.stems, stems, start) : undefined;
      if (positions) matches.push({ row: entry.row, phrase: entry.phrase, positions });
    }
    return matches;
  }
}

function place(phrase: string[], stems: readonly string[], start: number): number[] | undefined {
  const positions = [start];
  for (let part = 1; part < phrase.length; part++) {
    if (phrase[part] === GAP) continue;
    const next = positions.at(-1)! + 1;
    const [from, to] = phrase[part - 1] === GAP ? [next + 1, next + WIDEST_GAP] : [next, next];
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
