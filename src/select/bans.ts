import type { Request } from "../language/requests.ts";
import type { Ban } from "../language/task.ts";
import { STOPWORDS } from "../language/stopwords.ts";
import { stem } from "../language/words.ts";
import type { Catalog, Entry } from "./catalog.ts";
import { fitOf } from "./fit.ts";
import { coverage, matchClause } from "./match.ts";
import type { Relevance } from "./relevance.ts";

/** A prohibition, applied to the tools. */
export interface AppliedBan {
  /** The task's own words. */
  phrase: string;
  /** What they were taken to mean. */
  meaning: string;
  /** The tools that it removes. */
  removed: number[];
}

const ANY_CHANGE = /^(touch|change|modify|alter|edit|write|mutate|fix)$/;
const CODE = /\b(shell|scripts?|scripting|commands?|javascript|js|terminal|sql|eval|arbitrary)\b/;
// These stand where an object would, and narrow nothing.
const NO_OBJECT = /^(existing|new|actual|real|further|changes?|data|stuff|today|whatsoever|\w+ly)$/;
// A tool that the rest of the task asks for this clearly is not what the prohibition is about.
const CLEARLY_ASKED = 0.72;

/** Works out which tools a prohibition removes, given what the rest of the task asks for. */
export function applyBan(catalog: Catalog, ban: Ban, relevance: readonly Relevance[]): AppliedBan {
  const verbs = new Set(ban.requests.flatMap(({ positions }) => positions));
  const skipped = new Set(
    [...ban.words.keys()].filter((at) =>
      verbs.has(at) || NO_OBJECT.test(ban.words[at]) || STOPWORDS.has(ban.words[at])
    ),
  );
  const nouns = ban.words.filter((_word, at) => !skipped.has(at));
  const { meant } = matchClause(catalog, ban, skipped);
  const anyChange = ban.requests.some(({ phrase }) => ANY_CHANGE.test(phrase));
  const requests = ban.requests.filter(({ phrase }) => phrase !== "touch");
  const aboutCode = CODE.test(ban.words.join(" ")) &&
    requests.every(({ action }) =>
      /^(run|execute|toggle|emulate|start|trigger)$/.test(action.name)
    );

  const objectFit = ({ objects, operations }: Entry): number => {
    const stems = [objects, ...operations.map((operation) => operation.objects)];
    const means = (term: string): number => catalog.rarity(term) < 0.1 ? 0 : meant.get(term) ?? 0;
    return Math.max(...stems.map((some) => coverage(catalog, some, means) ?? 0));
  };
  const actionFit = (entry: Entry): number => {
    if (aboutCode && entry.classification.exposure.runsCode) return 1;
    if (ban.requests.length === 0) return objectFit(entry) > (entry.writes ? 0.3 : 0.7) ? 0.5 : 0;
    const named = Math.max(0, ...requests.map((request) => forbids(request, entry, objectFit)));
    return Math.max(named, anyChange && entry.writes ? 0.5 : 0);
  };
  const hit = catalog.entries
    .map((entry, index) => ({ entry, index, action: actionFit(entry) }))
    .filter(({ action }) => action > 0)
    .map((found) => ({ ...found, object: objectFit(found.entry) }));
  // An object that no such tool names, as in "don't delete the old ones", narrows nothing.
  const narrowed = !aboutCode && hit.some(({ object }) => object > 0.25);
  const covered = hit.filter(({ object, entry }) =>
    narrowed ? object > 0.25 || entry.objects.length === 0 : entry.writes || nouns.length === 0
  );

  const isSpared = ({ index, action, object }: (typeof hit)[number]): boolean => {
    const { preferred, outright, asked } = relevance[index];
    if (ban.absolute || (aboutCode && action === 1)) return false;
    if (action === 1) {
      return outright >= CLEARLY_ASKED && (nouns.length > 0 || asked > 0.5) && asked > object * 0.6;
    }
    const unrelated = !narrowed && (nouns.length > 0 || ban.words.includes("else"));
    return preferred >= (unrelated ? 0.4 : CLEARLY_ASKED);
  };
  const spared = covered.filter(isSpared);
  const actions = anyChange ? ["change"] : mainActions(requests);
  const what = aboutCode ? "run code or commands" : actions.join(" or ") || "work on";
  const objects = aboutCode
    ? ""
    : narrowed || actions.length === 0
    ? `"${nouns.join(" ")}"`
    : "anything";
  const kept = spared.slice(0, 3).map(({ entry }) => entry.tool.name).join(", ");
  return {
    phrase: ban.text,
    meaning: `no tools that ${what} ${objects}`.trim() +
      (spared.length > 0
        ? `, but for what the task asks for (${kept}${spared.length > 3 ? ", ..." : ""})`
        : ""),
    removed: covered.filter((found) => !isSpared(found)).map(({ index }) => index),
  };
}

/** 1 when a tool has the forbidden action, 0.5 when it has a broader one that covers it. */
function forbids(request: Request, entry: Entry, objectFit: (entry: Entry) => number): number {
  if (!entry.writes && request.action.effect !== "read") return 0;
  // "Don't look at the billing pages" is about one thing; it never forbids all reading.
  const general = /^(get|list|search|check|analyze)$/.test(request.action.name);
  const fits = entry.operations.map((operation) => fitOf(request, operation));
  if (general) return !entry.writes && objectFit(entry) > 0.6 ? 0.5 : 0;
  if (fits.includes("verb") || fits.includes("action")) return request.sense > 0.8 ? 1 : 0.5;
  if (!entry.writes) return 0;
  const mentions = entry.terms.has(stem(request.phrase)) ||
    entry.terms.has(stem(request.action.name));
  if (fits.includes("broader") && (mentions || objectFit(entry) > 0.25)) return 0.5;
  return (entry.terms.get(stem(request.phrase)) ?? 0) >= 0.65 ? 0.5 : 0;
}

/** The likeliest action of each forbidden verb. */
function mainActions(requests: readonly Request[]): string[] {
  const groups = Map.groupBy(requests, ({ positions }) => positions[0]).values();
  const likeliest = [...groups].map((group) => group.reduce((a, b) => b.sense > a.sense ? b : a));
  return [...new Set(likeliest.map(({ action }) => action.name))];
}
