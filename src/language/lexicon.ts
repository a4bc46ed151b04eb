import { BUSINESS } from "./lexicon/business.ts";
import { CHINESE } from "./lexicon/chinese.ts";
import { EVERYDAY } from "./lexicon/everyday.ts";
import { OPERATIONS } from "./lexicon/operations.ts";
import { SOFTWARE } from "./lexicon/software.ts";
import { THINGS } from "./lexicon/things.ts";
import { PhraseTable, rowsOf, sidesOf } from "./phrases.ts";
import { regular } from "./words.ts";

// The lexicon has one row a line, in lower case, of two kinds:
//   a = b = c     these mean much the same
//   a, b > c, d   a task that says a or b may need a tool that says c or d

/** Words of a task, and what a tool might say in their place. */
export interface Rewording {
  /** The positions of the task's words. */
  positions: number[];
  /** The other words. */
  phrase: string;
  /** Whether they mean the same, and are not only related. */
  same: boolean;
}

let table: PhraseTable<{ others: string[]; same: boolean }> | undefined;

function lexicon(): NonNullable<typeof table> {
  if (table !== undefined) return table;
  table = new PhraseTable();
  for (const line of [SOFTWARE, OPERATIONS, BUSINESS, THINGS, EVERYDAY, CHINESE].flatMap(rowsOf)) {
    const same = !line.includes(" > ");
    const synonyms = same ? line.split(" = ") : [];
    const [phrases, others] = same ? [synonyms, synonyms] : sidesOf(line);
    const row = { others, same };
    for (const phrase of phrases) table.add(phrase, row);
  }
  return table;
}

/**
 * All that the lexicon offers for the phrases that begin at one position of a list of stems. Given
 * the `word` there, a row for "opening" or "copied" does not answer to a plain "open" or "copy".
 */
export function rewordingsAt(stems: readonly string[], start: number, word?: string): Rewording[] {
  const plain = word !== undefined && !isInflected(word);
  return lexicon().matchesAt(stems, start).flatMap(({ row, phrase, positions }) =>
    plain && isInflected(phrase) ? [] : row.others.filter((other) => other !== phrase)
      .map((other) => ({ positions, phrase: other, same: row.same }))
  );
}

function isInflected(word: string): boolean {
  return /^\w{2,}(ed|ings?)$/.test(word) || regular(word) !== word;
}
