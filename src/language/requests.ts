import { type Action, ACTIONS } from "./actions.ts";
import { CHINESE_VERBS } from "./lexicon/chinese.ts";
import { REQUESTS } from "./lexicon/requests.ts";
import { inCompound } from "./name.ts";
import { type PhraseMatch, PhraseTable } from "./phrases.ts";
import { STOPWORDS } from "./stopwords.ts";
import { inflectedVerbOf, reads, verbOf } from "./verbs.ts";
import { isPlural, stem, wordSet } from "./words.ts";

/** An action that some words of a task may be asking for. */
export interface ActionRequest {
  action: Action;
  /** The verb or phrase, in its plain form. */
  phrase: string;
  /** The positions of its words. */
  positions: number[];
  /** The positions of its object's words. */
  object: number[];
  /** How surely the phrase means this action, from 0 to 1. */
  confidence: number;
  /** How surely it is an imperative, as in "close it", and no description, as in "closed issues". */
  imperative: number;
}

type Senses = { action: Action; confidence: number }[];
type SenseMatch = PhraseMatch & { senses: Senses };

// How surely a verb is an imperative, by its form and place. One that opens its clause scores 1.
const IMPERATIVE = { unspaced: 0.9, later: 0.65, asked: 0.5, inflected: 0.3, noun: 0.2 };
// How surely a phrase means an action, where it is not that action's own verb, which scores 1.
const CONFIDENCE = { paraphrase: 0.9, laterSense: 0.75, getForPlural: 0.7 };
const MAX_REQUESTS = 24;
const MAX_OBJECT_WORDS = 4;
const POLITE = wordSet(`please kindly then also just now first next finally afterwards and so can
  could would will you i we d ll want need like to help me us let lets s go ahead try quickly must
  should how do re otherwise instead afterward maybe`);
const BEFORE_NOUN = wordSet(`the a an any its my our your their his her each every this that these
  those last latest recent previous next first new old of on in for from with about which what whose
  some all no same current failed open s`);
const BEFORE_OBJECT = wordSet(`me us a an the my our your their its this that these those all any
  every each some new up out down off it them details of`);
const QUESTION = wordSet("who what why which when where whether how");
const AUXILIARIES = wordSet("is are was were did does has have");
const GIVING_VERBS = wordSet("give tell get let send grab pull bring walk show say");
const LIGHT_VERBS = wordSet("take do make run perform grab have give");

const BY_NAME = new Map(ACTIONS.map((action) => [action.name, action]));
const paraphrases = new PhraseTable(REQUESTS + CHINESE_VERBS);
let verbs: PhraseTable | undefined;

/** The verbs and paraphrases that begin at one position, each with the actions that it may mean. */
function sensesAt(stems: readonly string[], start: number): SenseMatch[] {
  verbs ??= new PhraseTable(
    ACTIONS.map(({ name, verbs }) => `${verbs.match(/[a-z]+/g)!.join(", ")} > ${name}`).join("\n"),
  );
  const find = (table: PhraseTable, first: number): SenseMatch[] =>
    table.matchesAt(stems, start).map((match) => ({ ...match, senses: sensesOf(match, first) }));
  return [...find(verbs, 1), ...find(paraphrases, CONFIDENCE.paraphrase)];
}

function sensesOf({ targets }: PhraseMatch, first: number): Senses {
  return targets.map((name, at) => ({
    action: BY_NAME.get(name)!,
    confidence: at ? CONFIDENCE.laterSense : first,
  }));
}

/** To "rebook" or "relabel" is to do again what the rest of the word says. */
function repeatedAt(words: readonly string[], start: number): SenseMatch[] {
  const word = words[start];
  const verb = word.startsWith("re") && inflectedVerbOf(word.slice(2).replace(/ed$/, "ing"));
  if (!verb || reads(verb)) return [];
  return sensesAt([stem(verb.word)], 0)
    .map((match) => ({ ...match, phrase: `re${match.phrase}`, positions: [start] }));
}

/** Every action that the words of a clause could ask for. */
export function findRequests(words: readonly string[], stems: readonly string[]): ActionRequest[] {
  const opening = verbPosition(words);
  const found: ActionRequest[] = [];
  for (let start = 0; start < words.length; start++) {
    if (inCompound(words, start) && (start !== opening || words[start] === "pull")) continue;
    const known = sensesAt(stems, start);
    for (const match of known.length > 0 ? known : repeatedAt(words, start)) {
      const { phrase, positions, senses } = match;
      const score = imperativeScore(match, words, opening);
      const [read, write] = [
        Math.max(score, IMPERATIVE.inflected),
        score * moodFactor(words, start),
      ];
      const last = positions.at(-1)!;
      const object = objectAfter(words, last - start >= positions.length ? start : last)
        .filter((position) => !positions.includes(position));
      const many = object.length > 0 && isPlural(words[object.at(-1)!]);
      for (const { action, confidence } of many ? forPlural(senses) : senses) {
        const imperative = action.effect === "read" ? read : write;
        found.push({ action, phrase, positions, object, confidence, imperative });
      }
    }
  }
  // A clause makes few requests. The bound keeps a long list of verbs cheap.
  return found.sort((a, b) => b.imperative - a.imperative).slice(0, MAX_REQUESTS)
    .sort((a, b) => a.positions[0] - b.positions[0]);
}

/** The positions of the noun phrase after a verb: "open tickets" in "close the open tickets". */
function objectAfter(words: readonly string[], verb: number): number[] {
  let start = verb + 1;
  while (BEFORE_OBJECT.has(words[start])) start++;
  const next = words.slice(start, start + MAX_OBJECT_WORDS);
  const end = next.findIndex((word) => STOPWORDS.has(word) || /^(named|called|titled)$/.test(word));
  return next.slice(0, end < 0 ? undefined : end).map((_, at) => start + at);
}

/** To get or show several things is to list them. */
function forPlural(senses: Senses): Senses {
  const getting = senses.find(({ action }) => action.name === "get");
  if (getting === undefined) return senses;
  const others = senses.filter(({ action }) => !/^(get|list)$/.test(action.name));
  const listing = { action: verbOf("list")!.action, confidence: getting.confidence };
  return [
    listing,
    { ...getting, confidence: CONFIDENCE.getForPlural * getting.confidence },
    ...others,
  ];
}

/** Whether a clause opens as a question does. */
export function isQuestion([first]: readonly string[]): boolean {
  return QUESTION.has(first) || AUXILIARIES.has(first) || first === "any";
}

/** How surely a request is both an imperative and about its action. */
export function certaintyOf({ imperative, confidence }: ActionRequest): number {
  return imperative * confidence;
}

/** How surely a clause asks for a change, from 0 to 1. */
export function writeIntentOf(
  { words, requests }: { words: string[]; requests: ActionRequest[] },
): number {
  const opening = verbPosition(words);
  // "Tuck these away" is an order, though its verb is not known.
  const unknown = !STOPWORDS.has(words[opening]) && BEFORE_OBJECT.has(words[opening + 1]) &&
    requests.every(({ positions }) => positions[0] !== opening);
  const writes = requests.filter(({ action }) => action.effect !== "read");
  return Math.max(unknown ? IMPERATIVE.later : 0, ...writes.map(certaintyOf));
}

/** The position of the word that would be a clause's verb, if it were an imperative. */
export function verbPosition(words: readonly string[]): number {
  return words.findIndex((word) => !POLITE.has(word) && !isAdverb(word));
}

/** Whether a word such as "permanently" stands before the verb. "Reply" and "apply" are verbs. */
export function isAdverb(word: string): boolean {
  return word.endsWith("ly") && verbOf(word) === undefined;
}

function imperativeScore(match: PhraseMatch, words: readonly string[], opening: number): number {
  const [start] = match.positions;
  // Text without spaces has no inflections and no articles to go by.
  if (/[^ -~]/.test(words[start])) return IMPERATIVE.unspaced;
  if (!`${match.phrase} `.startsWith(`${words[start]} `)) {
    return /^(by|start|try)$/.test(words[start - 1]) ? IMPERATIVE.later : IMPERATIVE.inflected;
  }
  if (start <= opening) return 1;
  if (LIGHT_VERBS.has(words[start - 2]) && /^an?$/.test(words[start - 1])) return IMPERATIVE.later;
  if (BEFORE_NOUN.has(words[start - 1])) return IMPERATIVE.noun;
  const oftenNoun = verbOf(match.phrase)?.certainty === 1 && words[start - 1] !== "to";
  return oftenNoun ? IMPERATIVE.inflected : IMPERATIVE.later;
}

/** How far the words around a verb leave it a request for a change. */
function moodFactor(words: readonly string[], start: number): number {
  const [word, next, second] = words.slice(start);
  // "I can't merge" is no prohibition, but no request either.
  const negated = /^(t|not|never|cannot)$/.test(words[start - 1]) && !words.includes("unless");
  // "Send me the list" and "take a screenshot" want an answer.
  const wantsAnswer = (GIVING_VERBS.has(word) && /^(me|us)$/.test(next)) ||
    (LIGHT_VERBS.has(word) && verbOf(second)?.action.name === "screenshot");
  if (negated || wantsAnswer) return IMPERATIVE.noun;
  const before = words.slice(0, start);
  return isQuestion(before) || before.some((one) => QUESTION.has(one)) ? IMPERATIVE.asked : 1;
}
