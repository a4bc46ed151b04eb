import { inCompound } from "../../language/name.ts";
import type { ActionRequest } from "../../language/requests.ts";
import { stem } from "../../language/words.ts";
import { fitOf, isSameAction } from "../catalog/action-match.ts";
import { type Catalog, coverage } from "../catalog/catalog.ts";
import type { IndexedTool } from "../catalog/indexed-tool.ts";
import { CERTAINTY, FIELD_WEIGHT, PROHIBITIONS } from "../tuning.ts";
import type { ProhibitionScope } from "./scope.ts";

/** How a tool's action matches a prohibited one: it is that action, or may be. */
export type ProhibitionMatch = "exact" | "loose";

const ADDING = /^(create|generate|comment|copy|schedule)$/;
const { sameObject, sameReadObject, minObjectIdf } = PROHIBITIONS;

/** How far a tool works on a prohibition's objects, from 0 to 1. */
export function objectFit(catalog: Catalog, scope: ProhibitionScope, entry: IndexedTool): number {
  // Adding a comment to an issue creates no issue.
  const creates = scope.requests.some(({ action }) => action.name === "create");
  if (creates && !scope.queryTerms.has(entry.head)) return 0;
  const weightOf = (term: string): number =>
    catalog.objectIdf(term) < minObjectIdf ? 0 : scope.queryTerms.get(term) ?? 0;
  const all = [entry, ...entry.operations];
  return Math.max(...all.map(({ objects }) => coverage(catalog, objects, weightOf) ?? 0));
}

/** How a tool's action matches a prohibition, if it does. `object` is its `objectFit`. */
export function matchProhibition(
  catalog: Catalog,
  scope: ProhibitionScope,
  entry: IndexedTool,
  object: number,
): ProhibitionMatch | undefined {
  const { part, requests, aboutCode, anyChange } = scope;
  if (aboutCode && entry.classification.exposure.runsCode) return "exact";
  const onObject = object > (entry.writes ? sameObject : sameReadObject);
  if (part.requests.length === 0) return onObject ? "loose" : undefined;
  const matches = requests.map((request) => matchRequest(catalog, request, entry, onObject));
  if (matches.includes("exact")) return "exact";
  const mayWrite = entry.writes || entry.classification.plainEffect !== undefined;
  if (scope.aboutExisting && onlyAdds(entry)) return undefined;
  return (mayWrite && anyChange) || matches.includes("loose") ? "loose" : undefined;
}

/** Whether a tool leaves what exists as it is. */
function onlyAdds({ operations, classification }: IndexedTool): boolean {
  const declared = operations.filter(({ declared }) => declared);
  return classification.effect !== "destructive" && declared.length > 0 &&
    declared.every(({ verb }) => ADDING.test(verb.action.name));
}

function matchRequest(
  catalog: Catalog,
  request: ActionRequest,
  entry: IndexedTool,
  onObject: boolean,
): ProhibitionMatch | undefined {
  const { writes, operations, definition: { name, nameText } } = entry;
  const { action, phrase, confidence } = request;
  if (!writes && action.effect !== "read") return undefined;
  // "Don't look at the billing pages" is about one thing; it never prohibits all reading.
  if (/^(get|list|search|check|analyze)$/.test(action.name)) {
    return !writes && onObject ? "loose" : undefined;
  }
  const sure = confidence > CERTAINTY.mainSense;
  const fits = operations.map((operation) => fitOf(request, operation));
  // To take a thing off a list is not to delete it, and to add to a thing is not to make one.
  const milder = action.name === "delete"
    ? nameText.includes(" from ")
    : action.name === "create" &&
      nameText.includes(" to ") && !onObject;
  if (milder && !fits.includes("verb")) return undefined;
  if (fits.some(isSameAction)) return sure ? "exact" : undefined;
  // The "merge" of "merge request" is no verb.
  const inNoun = inCompound(name.objects, name.objects.indexOf(phrase));
  const weight = inNoun
    ? 0
    : Math.max(...[phrase, action.name].map((one) => catalog.weight(entry, stem(one))));
  const broader = sure && fits.includes("broader") &&
    (weight >= FIELD_WEIGHT.parameter || onObject);
  const sets = action.name === "create" && name.verbs[0]?.word === "set";
  return writes && (broader || sets || weight === FIELD_WEIGHT.name) ? "loose" : undefined;
}
