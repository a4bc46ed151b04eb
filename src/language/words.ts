import { stemmer } from "stemmer";
import { groupBy, memoizeRecent } from "../manifest/collections.ts";

// Longer runs are identifiers or noise. Cutting them bounds the cost of stemming.
const MAX_WORD_LENGTH = 48;

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\u30fc";
// A run of capitals (with a plural "s", as in "IDs"), or a word with at most one capital.
const ASCII_WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]?[a-z][a-z0-9]*|[A-Z][A-Z0-9]*(?![a-z])|[A-Z]|[0-9]+/g;
const PLAIN_WORD = /[a-z][a-z0-9]*|[0-9]+/g;
const UNUSUAL = /[a-z0-9][A-Z]|[A-Z][A-Z0-9]+[a-z]|\b\w{49}/;
// Dashes, quotation marks, arrows and emoji only separate words, and need no Unicode tables for that.
const BEYOND_ASCII =
  /[^\s -~\u2010-\u205f\u2190-\u23ff\u2500-\u27bf\ufe0f\ud83c-\ud83e\udc00-\udfff]/;
let unspacedRun: RegExp | undefined;

/**
 * The lower-case words of a text in any spelling: `getUser`, `get_user` and `get-user` give the
 * same two. Scripts without spaces, such as Chinese, give each pair of neighbouring characters.
 */
export function splitWords(text: string): string[] {
  return BEYOND_ASCII.test(text) ? splitUnicode(text) : splitAscii(text);
}

function splitAscii(text: string): string[] {
  // Most prose has capitals only where words begin, and is lower-cased at once.
  if (!UNUSUAL.test(text)) return text.toLowerCase().match(PLAIN_WORD) ?? [];
  return (text.match(ASCII_WORD) ?? []).map((word) => word.slice(0, MAX_WORD_LENGTH).toLowerCase());
}

function splitUnicode(text: string): string[] {
  unspacedRun ??= new RegExp(`([${UNSPACED}]+)`, "u");
  // Accents go, so that "résumé" matches "resume"; invisible characters must not split a word.
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f\u00ad\u200b-\u200f\u2060]/g, "")
    .normalize("NFC");
  return plain.split(unspacedRun).flatMap((part, index) => {
    if (index % 2 === 1) return characterPairs(part);
    return part.split(/[^\p{L}\p{M}\p{N}]+/u).flatMap((run) =>
      /[^ -~]/.test(run) ? [run.slice(0, MAX_WORD_LENGTH).toLowerCase()] : splitAscii(run)
    );
  });
}

function characterPairs(run: string): string[] {
  const characters = [...run];
  if (characters.length === 1) return characters;
  return characters.slice(1).map((character, index) => characters[index] + character);
}

/** The singular of a plain English plural. */
export function singular(word: string): string {
  if (word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  if (/(ss|ch|sh|x)es$/.test(word)) return word.slice(0, -2);
  return /[^sui]s$/.test(word) && word.length > 3 ? word.slice(0, -1) : word;
}

/** Whether a word looks like an English plural. */
export function isPlural(word: string): boolean {
  return singular(word) !== word && !/^(details|contents|settings|news)$/.test(word);
}

/** Some words in the singular, with a space on either side of each, for patterns to search. */
export function searchText(words: readonly string[]): string {
  return ` ${words.map(singular).join(" ")} `;
}

/** The words of a list written with spaces or line breaks between them. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

const IRREGULAR = new Map(
  (`ran:run built:build sent:send wrote:write written:write made:make broke:break broken:break
    found:find got:get gotten:get went:go gone:go goes:go took:take taken:take gave:give given:give
    paid:pay bought:buy sold:sell spent:spend said:say told:tell shown:show hidden:hide chose:choose
    chosen:choose kept:keep held:hold began:begin blew:blow threw:throw thrown:throw drew:draw
    drawn:draw froze:freeze frozen:freeze came:come brought:bring overwritten:overwrite lost:lose
    people:person children:child indices:index analyses:analysis statuses:status aliases:alias
    schemata:schema criteria:criterion matrices:matrix added:add adding:add using:use used:use
    cancelled:cancel cancelling:cancel labelled:label analyse:analyze organisation:organization
    summarise:summarize colour:color favourite:favorite licence:license catalogue:catalog`)
    .split(/\s+/).map((pair) => pair.split(":") as [string, string]),
);
// The stemmer would merge each of these with an unrelated word: "settings" with "set".
const UNSTEMMED = wordSet(`setting news general community organization university experiment
  customer production marketing accounting booking meeting listing rating position personal
  authorization authority operator container provider engineering ios aws dns status alias`);

let formsByStart: Map<string, [form: string, plain: string][]> | undefined;

/** Every word whose stem is `term` begins with one of these, so few need to be stemmed to find them. */
export function beginningsOf(term: string): string[] {
  formsByStart ??= groupBy(IRREGULAR, ([, plain]) => plain.slice(0, 2));
  // Stemming may change the last letter that it keeps, but none before it.
  const beginnings = [term.slice(0, Math.max(2, Math.min(5, term.length - 1)))];
  for (const [form, plain] of formsByStart.get(term.slice(0, 2)) ?? []) {
    if (!form.startsWith(beginnings[0]) && stem(plain) === term) beginnings.push(form);
  }
  return beginnings;
}

/** The part of a lower-case word that its inflections share: `issu` for "issue" and "issues". */
export const stem: (word: string) => string = memoizeRecent((word) => {
  const plain = (IRREGULAR.get(word) ?? word).slice(0, MAX_WORD_LENGTH);
  if (UNSTEMMED.has(plain)) return plain;
  if (plain.endsWith("s")) {
    const base = plain.endsWith("ies") ? `${plain.slice(0, -3)}y` : plain.slice(0, -1);
    if (UNSTEMMED.has(base)) return base;
  }
  const found = stemmer(plain);
  // The stemmer leaves "deploi" of "deploy", but "deploy" of "deployment".
  return plain[found.length - 1] === "y" ? found.replace(/(?<=[aeou])i$/, "y") : found;
});
