import { type ActionRequest, isAdverb } from "../../language/requests.ts";
import { STOPWORDS } from "../../language/stopwords.ts";
import type { Clause, ParsedProhibition } from "../../language/task.ts";
import { wordSet } from "../../language/words.ts";
import { groupBy, maxBy } from "../../manifest/collections.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { matchClause } from "../catalog/term-match.ts";

/** What one part of a prohibition covers, in the terms of the index. */
export interface ProhibitionScope extends Pick<ParsedProhibition, "absolute" | "tentative"> {
  part: Clause;
  /** The prohibited actions. */
  requests: ActionRequest[];
  /** The words that name their objects. */
  nouns: string[];
  /** The weight of each term that those words expand to. */
  queryTerms: Map<string, number>;
  /** Its verb, as "touch" or "change", covers every kind of write. */
  anyChange: boolean;
  /** It is about changing certain things that exist, as in "leave the old ones alone". */
  aboutExisting: boolean;
  /** It is about running code or commands. */
  aboutCode: boolean;
}

const ANY_CHANGE =
  /^(touch|change|modify|alter|edit|write|mutate|fix|affect|disturb|(mess|tamper|fiddle|tinker|meddle|play) with)$/;
const CODE = /\b(shell|scripts?|scripting|commands?|javascript|js|terminal|sql|eval|arbitrary)\b/;
const RUNS = /^(run|execute|toggle|emulate|start|trigger)$/;
// These stand where an object would, and narrow nothing.
const NO_OBJECT = wordSet(`existing new second extra additional duplicate duplicates actual real
  further change changes data stuff today whatsoever anyone anybody fresh permanent itself`);

/** Sorts the words of a part into prohibited actions and their objects. */
export function scopeOf(
  catalog: Catalog,
  part: Clause,
  { absolute, tentative }: ParsedProhibition,
): ProhibitionScope {
  const verbs = new Set(part.requests.flatMap(({ positions }) => positions));
  const isNoun = (word: string, at: number): boolean =>
    !verbs.has(at) && !NO_OBJECT.has(word) && !isAdverb(word) && !STOPWORDS.has(word);
  const skipped = new Set([...part.words.keys()].filter((at) => !isNoun(part.words[at], at)));
  const requests = part.requests.filter(({ phrase }) => phrase !== "touch");
  const anyChange = part.requests.some(({ phrase }) => ANY_CHANGE.test(phrase));
  const { queryTerms } = matchClause(catalog, part, skipped);
  return {
    part,
    absolute,
    tentative,
    requests,
    nouns: part.words.filter(isNoun),
    queryTerms,
    anyChange,
    aboutExisting: anyChange &&
      /\b(existing|current|old|its|their|s|itself|inside)\b/.test(part.words.join(" ")),
    aboutCode: CODE.test(part.words.join(" ")) &&
      requests.every(({ action }) => RUNS.test(action.name)),
  };
}

/** What the prohibited tools do, in the task's own verbs. `narrowed`: only to its objects. */
export function describe(scope: ProhibitionScope, narrowed: boolean): string {
  const { requests, nouns, anyChange, aboutCode } = scope;
  // Of the phrases that start at one word, the longest is the user's verb: "kick off", not "kick".
  const verbs = [...groupBy(requests, ({ positions }) => positions[0]).values()]
    .map((senses) => maxBy(senses, ({ positions }) => positions.length)!)
    .map(({ phrase }) => phrase.replace("_", "things").replace(/ (an?|the)$/, ""));
  const all = [...new Set(anyChange && verbs.length === 0 ? ["change"] : verbs)];
  const what = all.length === 0 ? "work on" : all.join(", ").replace(/, (?=[^,]*$)/, " or ");
  const { words } = scope.part;
  const before = words[words.indexOf(nouns[0]) - 1] ?? "";
  const span = words.slice(words.indexOf(nouns[0]), words.lastIndexOf(nouns.at(-1)!) + 1);
  const things = [...before.match(/^(to|on|from|in|into)$/g) ?? [], ...span]
    .filter((word) => nouns.includes(word) || /^(or|of|to|on|from|in|into)$/.test(word)).join(" ");
  const object = narrowed || all.length === 0 ? things : anyChange ? "anything" : "";
  return aboutCode ? "run code or commands" : `${what} ${object}`.trim();
}
