import type { Request } from "../language/requests.ts";
import type { Ban } from "../language/task.ts";
import type { Answer } from "./asking.ts";
import { describe, type Reading, readPart } from "./ban-reading.ts";
import { type Breach, breachOf, objectFit, SAME_OBJECT } from "./breach.ts";
import type { Catalog } from "./catalog.ts";
import { type Entry, PROMINENCE } from "./entry.ts";
import { isClearlyAsked, isSpared } from "./sparing.ts";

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

// An allowed tool that answers a request this nearly as well makes a forbidden one needless.
const AS_WELL = 0.9;

/** Works out which tools a prohibition removes, given those that the rest of the task asks for. */
export function applyBan(
  catalog: Catalog,
  ban: Ban,
  answers: ReadonlyMap<number, readonly Answer[]>,
): AppliedBan {
  const parts = ban.parts.map((part) => applyPart(catalog, readPart(catalog, part, ban), answers));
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
  const covered = new Set(
    suspects.filter((one) => isCovered(reading, one, narrowed)).map(({ index }) => index),
  );
  const allowed = bestAnswers(answers, covered);

  const [removed, spared, shadowed]: number[][] = [[], [], []];
  for (const suspect of suspects) {
    const { index, entry, breach } = suspect;
    const asked = answers.get(index) ?? [];
    if (covered.has(index)) {
      const own = asked.filter((one) => one.asked > AS_WELL * (allowed.get(one.request) ?? 0));
      (isSpared(reading, suspect, own, narrowed) ? spared : removed).push(index);
    } else if (
      entry.writes && !(reading.tentative && breach === "loose") &&
      !isClearlyAsked(asked)
    ) {
      shadowed.push(index);
    }
  }
  if (covered.size === 0 && !reading.tentative) {
    // A prohibition that fits no tool may have been misread, so its objects are all in doubt.
    for (const [index, { writes }] of catalog.entries.entries()) {
      const meant = reading.nouns.length === 0 || topic[index] > SAME_OBJECT;
      if (writes && meant && !isClearlyAsked(answers.get(index))) shadowed.push(index);
    }
  }
  return { meaning: describe(reading, narrowed), removed, spared, shadowed, topic };
}

/** Whether a prohibition takes in a tool. `narrowed`: only those that work on its objects. */
function isCovered(
  reading: Reading,
  { breach, object, entry }: Suspect,
  narrowed: boolean,
): boolean {
  const { tentative, meant, nouns } = reading;
  if (breach === "near") return false;
  if (tentative) {
    return narrowed
      ? meant.has(entry.objects.at(-1) ?? "")
      : breach === "exact" && nouns.length === 0;
  }
  if (narrowed) return object > SAME_OBJECT || takesAnyObject(reading, entry);
  return entry.writes || nouns.length === 0;
}

/** Whether a tool that names no object may work on a prohibition's. A click changes no cookie. */
function takesAnyObject({ anyChange, meant }: Reading, { objects, terms }: Entry): boolean {
  const speaksOf = ([term, weight]: [string, number]): boolean =>
    weight >= 0.8 && (terms.get(term) ?? 0) >= PROMINENCE.value;
  return objects.length === 0 && (!anyChange || [...meant].some(speaksOf));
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
