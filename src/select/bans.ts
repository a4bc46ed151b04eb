import type { Request } from "../language/requests.ts";
import type { Ban } from "../language/task.ts";
import { stem } from "../language/words.ts";
import type { Answer } from "./asking.ts";
import { describe, type Reading, readPart } from "./ban-reading.ts";
import { amountsTo, type Breach, breachOf, objectFit, SAME_OBJECT } from "./breach.ts";
import type { Catalog } from "./catalog.ts";
import type { Entry } from "./entry.ts";
import { isVery } from "./fit.ts";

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
  /** How far each tool works on the things that it speaks of, from 0 to 1. */
  topic: number[];
}

interface Suspect {
  index: number;
  entry: Entry;
  breach: Breach;
  /** How far the tool works on the prohibition's objects. */
  object: number;
}

// A tool that the rest of the task asks for this clearly may not be what the prohibition is about.
const CLEARLY_ASKED = 0.7;
const BEST_ANSWER = 0.95;
const PLAUSIBLY_ASKED = 0.45;
const AS_WELL = 0.9;

/** Works out which tools a prohibition removes, given those that the rest of the task asks for. */
export function applyBan(
  catalog: Catalog,
  ban: Ban,
  answers: ReadonlyMap<number, readonly Answer[]>,
): AppliedBan {
  const parts = ban.parts.map((part) =>
    applyPart(catalog, readPart(catalog, part, ban), answers)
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
    topic: catalog.entries.map((_, index) => Math.max(...parts.map(({ topic }) => topic[index]))),
  };
}

function applyPart(
  catalog: Catalog,
  reading: Reading,
  answers: ReadonlyMap<number, readonly Answer[]>,
): { meaning: string; removed: number[]; spared: number[]; shadowed: number[]; topic: number[] } {
  const topic = catalog.entries.map((entry) => objectFit(catalog, reading, entry));
  const suspects = catalog.entries.flatMap((entry, index): Suspect[] => {
    const object = topic[index];
    const breach = breachOf(reading, entry, object);
    return breach === undefined ? [] : [{ index, entry, breach, object }];
  });
  // An object that no such tool names, as in "don't delete the old ones", narrows nothing.
  const narrowed = !reading.aboutCode &&
    suspects.some(({ breach, object }) => breach !== "near" && object > SAME_OBJECT);
  const isCovered = ({ breach, object, entry }: Suspect): boolean =>
    breach !== "near" &&
    (narrowed
      ? object > SAME_OBJECT || takesAnyObject(reading, entry)
      : reading.tentative
      ? breach === "exact"
      : entry.writes || reading.nouns.length === 0);
  const covered = new Set(suspects.filter(isCovered).map(({ index }) => index));
  const allowed = bestAnswers(answers, covered);

  const [removed, spared, shadowed]: number[][] = [[], [], []];
  for (const suspect of suspects) {
    const { index, entry, breach } = suspect;
    const asked = answers.get(index) ?? [];
    if (covered.has(index)) {
      // What an allowed tool does as well is no reason to keep a forbidden one.
      const own = asked.filter((one) => one.asked > AS_WELL * (allowed.get(one.request) ?? 0));
      (isSpared(reading, suspect, own, narrowed) ? spared : removed).push(index);
    } else if (
      entry.writes && !(reading.tentative && breach === "loose") &&
      !asked.some(({ preferred }) => preferred >= CLEARLY_ASKED)
    ) {
      shadowed.push(index);
    }
  }
  return { meaning: describe(reading, narrowed), removed, spared, shadowed, topic };
}

/** Whether a tool that names no object may work on a prohibition's. A click changes no cookie. */
function takesAnyObject({ anyChange, meant }: Reading, { objects, terms }: Entry): boolean {
  return objects.length === 0 && (!anyChange || [...meant.keys()].some((term) => terms.has(term)));
}

/** How well each request is answered by the tools that are not `covered`. */
function bestAnswers(
  answers: ReadonlyMap<number, readonly Answer[]>,
  covered: ReadonlySet<number>,
): Map<Request, number> {
  const best = new Map<Request, number>();
  for (const [index, own] of answers) {
    if (covered.has(index)) continue;
    for (const { request, asked, misdirected } of own) {
      if (!misdirected) best.set(request, Math.max(best.get(request) ?? 0, asked));
    }
  }
  return best;
}

/** Whether the rest of the task needs a tool that the prohibition would otherwise remove. */
function isSpared(
  { part, absolute, tentative, requests, nouns, meant, aboutCode, anyChange }: Reading,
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
    part.words.some((word) => /^(else|others?|rest|ones|that|which|with|both)$/.test(word)) ||
    part.literals.length > 0 || (!reworded && nouns.some((noun) => !own.has(stem(noun))));
  return answers.some(({ request, operation, fit, preferred, misdirected }) => {
    if (misdirected || request.force * request.sense < (breach === "exact" ? 0.7 : 0.5)) {
      return false;
    }
    if (tentative) return preferred >= PLAUSIBLY_ASKED;
    const forbidding = requests.filter((one) =>
      one.action === operation.verb.action || amountsTo(one, operation)
    );
    if (forbidding.length === 0) {
      // Another of its operations is asked for; a mere reading does not outweigh "change nothing".
      if (request.action.effect === "read" && anyChange && !partial) return false;
      const makesNew = request.action.name === "create" && part.words.includes("existing");
      const unrelated = breach === "loose" && (makesNew || (!narrowed && partial));
      const direct = operation.declared || breach === "loose";
      // A tool that would only stand in for the one asked for is needed only where none is better.
      const clearly = isVery(fit) ? CLEARLY_ASKED : BEST_ANSWER;
      return direct && preferred >= (unrelated && anyChange ? PLAUSIBLY_ASKED : clearly);
    }
    if (preferred < (breach === "loose" ? PLAUSIBLY_ASKED : CLEARLY_ASKED)) return false;
    // Closing is not editing, though one tool may be the only way to do either.
    if (fit === "broader") return preferred >= BEST_ANSWER && request.sense >= 0.9;
    // "Remove the label, but don't delete it" tells two verbs of one action apart.
    const detaches = isVery(fit) && entry.definition.named.includes(" from ");
    const toldApart = (fit === "verb" || detaches) &&
      forbidding.every(({ phrase, action }) =>
        phrase !== operation.verb.word && phrase !== request.phrase &&
        action.effect === request.action.effect
      );
    // An order that is only guessed at does not outweigh a prohibition of the same action.
    const sure = !related || request.sense >= (request.action.effect === "destructive" ? 0.9 : 1);
    const very = isVery(fit);
    return toldApart || (very && (breach === "loose" || (partial && sure)));
  });
}
