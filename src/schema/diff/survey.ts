import { isObject } from "../../manifest/json.ts";
import { forEachChild } from "../walk.ts";
import type { Place } from "./place.ts";
import { checksOnly, DEFINITION_KEYWORDS, TEXT_KEYWORDS, viewOf } from "./view.ts";

/** What is known of a schema as a whole. */
export interface Survey {
  /** Every description, title, comment and example in it. */
  texts: Set<string>;
  /** Its definitions, by pointer. */
  definitions: Map<string, Place>;
  /** The schemas that validation can reach from the root. */
  reached: Set<Place>;
  /** It has references that are not followed here, so any part may be used in any way. */
  opaque: boolean;
  /** It has keywords that dialects read differently. */
  dialectal: boolean;
}

const DYNAMIC = ["$dynamicRef", "$recursiveRef"];

// What draft-06, draft-07, 2019-09 and 2020-12 do not all read alike.
const DIALECTAL = [
  "additionalItems",
  "dependencies",
  "dependentRequired",
  "dependentSchemas",
  "if",
  "maxContains",
  "minContains",
  "prefixItems",
  "unevaluatedItems",
  "unevaluatedProperties",
];

export function surveyOf(root: Place): Survey {
  const survey: Survey = {
    texts: new Set(),
    definitions: new Map(),
    reached: explore(root, new Set(), false),
    opaque: false,
    dialectal: false,
  };
  for (const place of explore(root, new Set(), true)) {
    for (const text of textsOf(place)) survey.texts.add(text);
    for (const keyword of DEFINITION_KEYWORDS) {
      for (const definition of place.child(keyword)?.members().values() ?? []) {
        survey.definitions.set(definition.pointer, definition);
      }
    }
    const has = (keyword: string): boolean => place.child(keyword) !== undefined;
    const reference = place.child("$ref");
    const isLost = reference !== undefined && reference.target() === undefined;
    const isRebased = place !== root && has("$id");
    survey.opaque ||= isLost || isRebased || DYNAMIC.some(has);
    survey.dialectal ||= DIALECTAL.some(has) || Array.isArray(place.child("items")?.value) ||
      (reference !== undefined && !checksOnly(viewOf(place), "$ref"));
  }
  return survey;
}

/** The schemas under `start` or referred to from there that are not yet in `seen`, each once. */
export function explore(start: Place, seen: Set<Place>, definitions: boolean): Set<Place> {
  const found = new Set<Place>();
  const add = (place?: Place): void => {
    if (place === undefined || seen.has(place)) return;
    seen.add(place);
    found.add(place);
  };
  add(start);
  // A set's iterator takes in what is added meanwhile, so a long chain needs no recursion.
  for (const place of found) {
    if (Array.isArray(place.value)) place.members().forEach(add);
    if (!isObject(place.value)) continue;
    add(place.child("$ref")?.target());
    forEachChild(place.value, (_child, keyword, member) => {
      if (!definitions && DEFINITION_KEYWORDS.includes(keyword)) return;
      add(place.at(member === undefined ? [keyword] : [keyword, String(member)]));
    });
  }
  return found;
}

export function textsOf(schema: Place): string[] {
  return TEXT_KEYWORDS.flatMap((keyword) => schema.child(keyword)?.canonical ?? []);
}
