import type { Request } from "../language/requests.ts";
import { STOPWORDS } from "../language/stopwords.ts";
import type { Ban, Clause } from "../language/task.ts";
import { stem } from "../language/words.ts";
import { groupBy } from "../manifest/collections.ts";
import type { Answer } from "./asking.ts";
import { type Catalog, coverage } from "./catalog.ts";
import { type Entry, type Operation, PROMINENCE } from "./entry.ts";
import { fitOf, isVery } from "./fit.ts";
import { matchClause } from "./match.ts";

/** A prohibition, applied to the tools. */
export interface AppliedBan {
  /** The task's own words. */
  phrase: string;
  /** What they were taken to mean. */
  meaning: string;
  /** The tools that it removes. */
  removed: number[];
  /** The tools that come near to what it forbids, and so need better evidence. */
  shadowed: number[];
}

/** A prohibition, read against the tools. */
interface Reading {
  part: Clause;
  /** It forbids every change, whatever else the task says. */
  absolute: boolean;
  /** The forbidden actions. */
  requests: Request[];
  /** The words that name their objects. */
  nouns: string[];
  /** How surely those mean each stem. */
  meant: Map<string, number>;
  /** Its verb, as "touch" or "change", covers every kind of write. */
  anyChange: boolean;
  /** It is about running code or commands. */
  aboutCode: boolean;
}

/** How a tool's action meets a prohibition: it is that action, may be, or is merely like it. */
type Breach = "exact" | "loose" | "near";

interface Suspect {
  index: number;
  entry: Entry;
  breach: Breach;
  /** How far the tool works on the prohibition's objects. */
  object: number;
}

const ANY_CHANGE = /^(touch|change|modify|alter|edit|write|mutate|fix|mess with|tamper with)$/;
const CODE = /\b(shell|scripts?|scripting|commands?|javascript|js|terminal|sql|eval|arbitrary)\b/;
// These stand where an object would, and narrow nothing.
const NO_OBJECT =
  /^(existing|new|second|extra|additional|duplicates?|actual|real|further|changes?|data|stuff|today|whatsoever|anyone|anybody|\w+ly)$/;
const SAME_OBJECT = 0.25;
// A tool that the rest of the task asks for this clearly may not be what the prohibition is about.
const CLEARLY_ASKED = 0.7;
const BEST_ANSWER = 0.95;
const PLAUSIBLY_ASKED = 0.45;

/** Works out which tools a prohibition removes, given those that the rest of the task asks for. */
export function applyBan(
  catalog: Catalog,
  ban: Ban,
  answers: ReadonlyMap<number, readonly Answer[]>,
): AppliedBan {
  const parts = ban.parts.map((part) =>
    applyPart(catalog, readPart(catalog, part, ban.absolute), answers)
  );
  const removed = new Set(parts.flatMap(({ removed }) => removed));
  const spared = [...new Set(parts.flatMap(({ spared }) => spared))].filter((index) =>
    !removed.has(index)
  );
  const names = spared.slice(0, 3).map((index) => catalog.entries[index].tool.name).join(", ");
  const others = spared.length > 3 ? ` and ${spared.length - 3} more` : "";
  const exceptions = spared.length === 0
    ? ""
    : `, except ${names}${others} for the rest of the task`;
  const meanings = new Set(parts.map(({ meaning }) => meaning));
  return {
    phrase: ban.text,
    meaning: `no tools that ${[...meanings].join(" or ")}${exceptions}`,
    removed: [...removed],
    shadowed: parts.flatMap(({ shadowed }) => shadowed),
  };
}

function applyPart(
  catalog: Catalog,
  reading: Reading,
  answers: ReadonlyMap<number, readonly Answer[]>,
): { meaning: string; removed: number[]; spared: number[]; shadowed: number[] } {
  const suspects = catalog.entries.flatMap((entry, index): Suspect[] => {
    const object = objectFit(catalog, reading, entry);
    const breach = breachOf(reading, entry, object);
    return breach === undefined ? [] : [{ index, entry, breach, object }];
  });
  // An object that no such tool names, as in "don't delete the old ones", narrows nothing.
  const narrowed = !reading.aboutCode &&
    suspects.some(({ breach, object }) => breach !== "near" && object > SAME_OBJECT);
  const isCovered = ({ breach, object, entry }: Suspect): boolean =>
    breach !== "near" &&
    (narrowed
      ? object > SAME_OBJECT || entry.objects.length === 0
      : entry.writes || reading.nouns.length === 0);

  const [removed, spared, shadowed]: number[][] = [[], [], []];
  for (const suspect of suspects) {
    const asked = answers.get(suspect.index) ?? [];
    if (isCovered(suspect)) {
      (isSpared(reading, suspect, asked, narrowed) ? spared : removed).push(suspect.index);
    } else if (suspect.entry.writes && !asked.some((a) => a.preferred >= CLEARLY_ASKED)) {
      shadowed.push(suspect.index);
    }
  }
  return { meaning: describe(reading, narrowed), removed, spared, shadowed };
}

function readPart(catalog: Catalog, part: Clause, absolute: boolean): Reading {
  const verbs = new Set(part.requests.flatMap(({ positions }) => positions));
  const isNoun = (word: string, at: number): boolean =>
    !verbs.has(at) && !NO_OBJECT.test(word) && !STOPWORDS.has(word);
  const skipped = new Set([...part.words.keys()].filter((at) => !isNoun(part.words[at], at)));
  const requests = part.requests.filter(({ phrase }) => phrase !== "touch");
  return {
    part,
    absolute,
    requests,
    nouns: part.words.filter(isNoun),
    meant: matchClause(catalog, part, skipped).meant,
    anyChange: part.requests.some(({ phrase }) => ANY_CHANGE.test(phrase)),
    aboutCode: CODE.test(part.words.join(" ")) &&
      requests.every(({ action }) =>
        /^(run|execute|toggle|emulate|start|trigger)$/.test(action.name)
      ),
  };
}

function objectFit(catalog: Catalog, { meant }: Reading, entry: Entry): number {
  if (meant.size === 0) return 0;
  const means = (term: string): number => catalog.rarity(term) < 0.1 ? 0 : meant.get(term) ?? 0;
  const fits = [entry, ...entry.operations].map(({ objects }) =>
    coverage(catalog, objects, means) ?? 0
  );
  return Math.max(...fits);
}

function breachOf(reading: Reading, entry: Entry, object: number): Breach | undefined {
  const { part, requests, aboutCode, anyChange } = reading;
  if (aboutCode && entry.classification.exposure.runsCode) return "exact";
  if (part.requests.length === 0) return object > (entry.writes ? 0.3 : 0.7) ? "loose" : undefined;
  const breaches = requests.map((request) => breachBy(request, entry, object));
  if (breaches.includes("exact")) return "exact";
  if (breaches.includes("loose") || (anyChange && entry.writes)) return "loose";
  return breaches.includes("near") ? "near" : undefined;
}

function breachBy(request: Request, entry: Entry, object: number): Breach | undefined {
  const { action, phrase, sense } = request;
  if (!entry.writes && action.effect !== "read") return undefined;
  // "Don't look at the billing pages" is about one thing; it never forbids all reading.
  if (/^(get|list|search|check|analyze)$/.test(action.name)) {
    return !entry.writes && object > 0.6 ? "loose" : undefined;
  }
  const fits = entry.operations.map((operation) => fitOf(request, operation));
  // Taking a highlight off a page is no deletion.
  const mild = action.effect === "destructive" && entry.classification.inferred === "mutating";
  if (mild && !fits.includes("verb") && fits.includes("action")) {
    return object > SAME_OBJECT ? "loose" : "near";
  }
  // Adding to a thing is not making one.
  const adds = entry.operations.every(({ verb }) => verb.action !== action || verb.word === "add");
  if (fits.includes("action") && adds && object <= SAME_OBJECT && phrase !== "create") {
    return "near";
  }
  if (fits.some(isVery)) return sense > 0.8 ? "exact" : "loose";
  if (!entry.writes) return undefined;
  if (entry.operations.some((operation) => isSameOutward(request, operation))) return "exact";
  const said = Math.max(...[phrase, action.name].map((word) => entry.terms.get(stem(word)) ?? 0));
  if (fits.includes("broader") && (said >= PROMINENCE.sentence || object > SAME_OBJECT)) {
    return "loose";
  }
  if (said === PROMINENCE.name) return "loose";
  const alike = action.effect !== "mutating" && action.effect === entry.classification.effect;
  if (action.name === "create" && entry.definition.name.verbs[0]?.word === "set") return "loose";
  return alike || said > 0 || fits.includes("narrower") ? "near" : undefined;
}

/** To post is to send, and to deploy is to publish. */
function isSameOutward({ action }: Request, { verb }: Operation): boolean {
  return action.effect === "external" && verb.action.effect === "external" &&
    action.via.includes(verb.action.name);
}

/** Whether the rest of the task needs a tool that the prohibition would otherwise remove. */
function isSpared(
  { part, absolute, requests, nouns, meant, aboutCode, anyChange }: Reading,
  { entry, breach }: Suspect,
  answers: readonly Answer[],
  narrowed: boolean,
): boolean {
  if (absolute || (aboutCode && breach === "exact")) return false;
  // "Delete the stale branches, but not main" forbids only some of what the tool can do.
  const own = new Set(entry.objects);
  const related = entry.objects.some((term) => (meant.get(term) ?? 0) >= 0.8);
  const reworded = related && nouns.length === 1;
  const partial =
    part.words.some((word) => /^(else|others?|rest|ones|that|which|with)$/.test(word)) ||
    part.literals.length > 0 || (!reworded && nouns.some((noun) => !own.has(stem(noun))));
  return answers.some(({ request, operation, fit, preferred }) => {
    if (request.force * request.sense < 0.5) return false;
    const forbidding = requests.filter((one) =>
      one.action === operation.verb.action || isSameOutward(one, operation)
    );
    if (forbidding.length === 0) {
      // Another of its operations is asked for; a mere reading does not outweigh "change nothing".
      if (request.action.effect === "read" && anyChange && !partial) return false;
      const unrelated = breach === "loose" && !narrowed && partial;
      const direct = operation.declared || breach === "loose";
      // A tool that would only stand in for the one asked for is needed only where none is better.
      const clearly = isVery(fit) ? CLEARLY_ASKED : BEST_ANSWER;
      return direct && preferred >= (unrelated && anyChange ? PLAUSIBLY_ASKED : clearly);
    }
    if (preferred < (breach === "loose" ? PLAUSIBLY_ASKED : CLEARLY_ASKED)) return false;
    // "Remove the label, but don't delete it" tells two verbs of one action apart.
    const toldApart = fit === "verb" && forbidding.every(({ phrase }) => phrase !== request.phrase);
    // An order that is only guessed at does not outweigh a prohibition of the same action.
    const sure = !related || request.sense >= (request.action.effect === "destructive" ? 0.9 : 1);
    const very = isVery(fit);
    return toldApart || (very && (breach === "loose" || (partial && sure)));
  });
}

function describe(reading: Reading, narrowed: boolean): string {
  const { requests, nouns, anyChange, aboutCode } = reading;
  // Of the phrases that start at one word, the longest is the user's verb: "kick off", not "kick".
  const verbs = [...groupBy(requests, ({ positions }) => positions[0]).values()]
    .map((senses) => senses.reduce((a, b) => b.positions.length > a.positions.length ? b : a))
    .map(({ phrase }) => phrase.replace("_", "things").replace(/ (an?|the)$/, ""));
  const all = [...new Set(anyChange && verbs.length === 0 ? ["change"] : verbs)];
  const what = all.length === 0 ? "work on" : all.join(", ").replace(/, (?=[^,]*$)/, " or ");
  const object = narrowed || all.length === 0 ? nouns.join(" ") : anyChange ? "anything" : "";
  return aboutCode ? "run code or commands" : `${what} ${object}`.trim();
}
