import { type Action, ACTIONS } from "./actions.ts";
import { CHINESE_VERBS } from "./lexicon/chinese.ts";
import { REQUESTS } from "./lexicon/requests.ts";
import { inCompound } from "./name.ts";
import { isPlural, objectAfter } from "./objects.ts";
import { type PhraseMatch, PhraseTable } from "./phrases.ts";
import { STOPWORDS } from "./stopwords.ts";
import { inflectedVerbOf, reads, verbOf } from "./verbs.ts";
import { stem, wordSet } from "./words.ts";

/** An action that some words of a task may be asking for. */
export interface Request {
  /** The action. */
  action: Action;
  /** The verb or phrase, in its plain form. */
  phrase: string;
  /** The positions of its words. */
  positions: number[];
  /** The positions of its object's words. */
  object: number[];
  /** How surely the phrase means this action, from 0 to 1. */
  sense: number;
  /** How surely it is an order, as in "close it", and no description, as in "closed issues". */
  force: number;
}

type Meaning = { action: Action; sense: number }[];

const MOST_REQUESTS = 24;
const POLITE = wordSet(`please kindly then also just now first next finally afterwards and so can
  could would will you i we d ll want need like to help me us let lets s go ahead try quickly must
  should how do re otherwise instead afterward maybe`);
const BEFORE_NOUN = wordSet(`the a an any its my our your their his her each every this that these
  those last latest recent previous next first new old of on in for from with about which what whose
  some all no same current failed open s`);
const AFTER_VERB = wordSet(
  "the a an all any every it them this these those my our up out off down",
);
const QUESTION = wordSet("who what why which when where whether how");
const INVERTED = wordSet("is are was were did does has have");
const STATING = wordSet("is are was were has have keeps seems looks went isn wasn hasn");
const HANDING = wordSet("give tell get let send grab pull bring walk show say");
const LIGHT_VERBS = wordSet("take do make run perform grab have give");
const WISH = wordSet("get need needs want wants should must ensure sure like");
const DOING = wordSet(
  "take grab do perform run need request issue start initiate schedule give make",
);

const BY_NAME = new Map(ACTIONS.map((action) => [action.name, action]));
const paraphrases = new PhraseTable(REQUESTS + CHINESE_VERBS);
const verbs = new PhraseTable(
  ACTIONS.map(({ name, verbs }) => `${verbs.replace(/[?~]?\s+|[?~]$/g, ", ")} > ${name}`)
    .join("\n").replaceAll(",  >", " >"),
);

/** The verbs and paraphrases that begin at one position, each with the actions that it may mean. */
function meaningsAt(stems: readonly string[], start: number): (PhraseMatch & { row: Meaning })[] {
  const meaning = ({ targets }: PhraseMatch, first: number): Meaning =>
    targets.map((name, rank) => ({ action: BY_NAME.get(name)!, sense: rank ? 0.75 : first }));
  return [
    ...verbs.matchesAt(stems, start).map((match) => ({ ...match, row: meaning(match, 1) })),
    ...paraphrases.matchesAt(stems, start).map((match) => ({ ...match, row: meaning(match, 0.9) })),
  ];
}

/** To "rebook" or "relabel" is to do again what the rest of the word says. */
function repeatedAt(words: readonly string[], start: number): ReturnType<typeof meaningsAt> {
  const word = words[start];
  const verb = word.startsWith("re") && inflectedVerbOf(word.slice(2).replace(/ed$/, "ing"));
  if (!verb || reads(verb)) return [];
  return meaningsAt([stem(verb.word)], 0)
    .map((match) => ({ ...match, phrase: `re${match.phrase}`, positions: [start] }));
}

/** Every action that the words of a clause could ask for. */
export function findRequests(words: readonly string[], stems: readonly string[]): Request[] {
  const opening = openingOf(words);
  const found: Request[] = [];
  for (let start = 0; start < words.length; start++) {
    if (inCompound(words, start) && (start !== opening || words[start] === "pull")) continue;
    const known = meaningsAt(stems, start);
    const matches = known.length > 0 ? known : repeatedAt(words, start);
    // "clean up" is not "clean", though "open a" may still be "open".
    const phrasal = matches.some(({ phrase }) =>
      /^\w+ (_ )?(up|out|off|down|into|rid of|over)$/.test(phrase)
    );
    for (const match of matches) {
      const force = forceOf(match, words, opening);
      const shadowed = phrasal && match.positions.length === 1 ? 0.6 : 1;
      const last = match.positions.at(-1)!;
      const object = objectAfter(words, last - start >= match.positions.length ? start : last)
        .filter((position) => !match.positions.includes(position));
      const many = object.length > 0 && isPlural(words[object.at(-1)!]);
      for (const { action, sense } of many ? forMany(match.row) : match.row) {
        const asked = action.effect === "read" ? Math.max(force, 0.3) : force * mood(words, start);
        const { phrase, positions } = match;
        found.push({ action, phrase, positions, object, sense: sense * shadowed, force: asked });
      }
    }
  }
  // A clause gives few orders; the bound keeps a wall of verbs from costing much.
  return found.sort((a, b) => b.force - a.force).slice(0, MOST_REQUESTS)
    .sort((a, b) => a.positions[0] - b.positions[0]);
}

/** To get or show several things is to list them. */
function forMany(meaning: Meaning): Meaning {
  const getting = meaning.find(({ action }) => action.name === "get");
  if (getting === undefined) return meaning;
  const others = meaning.filter(({ action }) => !/^(get|list)$/.test(action.name));
  const listing = { action: verbOf("list")!.action, sense: getting.sense };
  return [listing, { ...getting, sense: 0.7 * getting.sense }, ...others];
}

/** Whether a clause opens as a question does. */
export function isQuestion([first]: readonly string[]): boolean {
  return QUESTION.has(first) || INVERTED.has(first) || first === "any";
}

/** How surely a clause orders a change, from 0 to 1. */
export function writingIntent(clause: { requests: readonly Request[]; orders: number }): number {
  const orders = clause.requests.filter(({ action }) => action.effect !== "read");
  return Math.max(clause.orders, ...orders.map(({ force, sense }) => force * sense));
}

/** How surely a clause orders something without a known verb, as "tuck these away" does. */
export function unknownOrder(words: readonly string[], requests: readonly Request[]): number {
  const opening = openingOf(words);
  if (opening < 0 || requests.some(({ positions }) => positions[0] === opening)) return 0;
  const [first, second] = words.slice(opening);
  // In a language that is not known, nothing shows that a clause only reads.
  if (/[^ -~]/.test(words.join("")) && requests.length === 0) return 0.5;
  if (words.some((word) => QUESTION.has(word)) || INVERTED.has(first)) return 0;
  const plain = !STOPWORDS.has(first) && !/(ed|ing|[^s]s|\d)$/.test(first);
  if (plain && AFTER_VERB.has(second)) return 0.7;
  if (/\b(should|must|needs? to|has to|have to)\b/.test(words.slice(opening).join(" "))) {
    return 0.55;
  }
  return plain && second !== undefined && !words.some((word) => INVERTED.has(word)) ? 0.3 : 0;
}

/** The position of the word that would be a clause's verb, were it an order. */
export function openingOf(words: readonly string[]): number {
  return words.findIndex((word) => !POLITE.has(word) && !isAdverb(word));
}

/** Whether a word such as "permanently" stands before the verb. "Reply" and "apply" are verbs. */
export function isAdverb(word: string): boolean {
  return word.endsWith("ly") && verbOf(word) === undefined;
}

function forceOf(match: PhraseMatch, words: readonly string[], opening: number): number {
  const [start] = match.positions;
  const [word, before] = [words[start], words[start - 1]];
  const leads = start <= opening || opening < 0;
  // Text without spaces has no inflections and no articles to go by.
  if (/[^ -~]/.test(word)) return 0.9;
  // "Release 4.2 is broken" and "build failed" begin with a noun.
  const failed = /^(failed|broke|passed|finished)$/.test(words[start + 1] ?? "") &&
    words.length === start + 2;
  if (failed || (leads && isSubject(words, match.positions.at(-1)!))) return 0.25;
  const oftenNoun = match.positions.length === 1 && (verbOf(match.phrase)?.certainty ?? 1) === 1;
  if (!`${match.phrase} `.startsWith(`${word} `)) {
    if (word.endsWith("ing")) {
      return leads || /^(by|start|try|before|after)$/.test(before) ? 0.8 : 0.3;
    }
    const wished = !word.endsWith("s") && !BEFORE_NOUN.has(before) &&
      words.slice(0, start).some((earlier) => WISH.has(earlier));
    return wished ? 0.7 : 0.15;
  }
  if (leads) return oftenNoun && words.length === 1 ? 0.5 : 1;
  if (isCaused(words, start)) return oftenNoun ? 0.5 : 0.8;
  if (before === "to") return oftenNoun ? 0.65 : 0.9;
  if (/^an?$/.test(before) && DOING.has(words[start - 2])) return 0.8;
  if (BEFORE_NOUN.has(before)) return match.phrase.endsWith("new") ? 0.6 : 0.2;
  return oftenNoun ? 0.35 : 0.65;
}

/** Whether the verb at `start` is ordered through someone, as in "have the bot close it". */
function isCaused(words: readonly string[], start: number): boolean {
  return /^(have|let)$/.test(words[0]) && start > 1 && start < 5 && start < words.length - 1 &&
    !/^(i|we|you|they|there|any|a)$/.test(words[1]) && !BEFORE_NOUN.has(words[start - 1]);
}

function isSubject(words: readonly string[], position: number): boolean {
  const after = words.slice(position + 1, position + 5);
  const verb = after.findIndex((word) => STATING.has(word));
  return verb >= 0 && after.slice(0, verb).every((word) => !STOPWORDS.has(word)) &&
    verbOf(words[position])?.certainty !== 3 && !STOPWORDS.has(words[position]);
}

// "Who deleted it?" and "tell me what to delete" ask for an answer, not for the action.
function mood(words: readonly string[], start: number): number {
  // What is left of a negation here is no prohibition, as in "I can't merge", but no order either.
  if (/^(t|not|never|cannot)$/.test(words[start - 1] ?? "")) {
    return words.includes("unless") ? 1 : 0.15;
  }
  // "Give me a summary" and "send me the list" want the answer itself.
  if (HANDING.has(words[start]) && /^(me|us)$/.test(words[start + 1] ?? "")) return 0.3;
  // In "take a screenshot" and "run a search" the noun is the action.
  const noun = /^an?$/.test(words[start + 1] ?? "") ? verbOf(words[start + 2]) : undefined;
  if (
    LIGHT_VERBS.has(words[start]) && noun !== undefined && reads(noun) &&
    !/^(query|snapshot|dump|filter)$/.test(noun.word)
  ) return 0.2;
  const before = words.slice(0, start);
  if (/\bhow (do|can|should) (i|we)\b/.test(before.join(" "))) return 0.8;
  const asks = before.some((word) => QUESTION.has(word));
  return asks || (start > 0 && INVERTED.has(words[0]) && !isCaused(words, start)) ? 0.5 : 1;
}
