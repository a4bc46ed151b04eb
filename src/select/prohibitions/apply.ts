import type { ParsedProhibition } from "../../language/task.ts";
import type { RequestMatch } from "../catalog/action-match.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { IndexedTool } from "../catalog/indexed-tool.ts";
import { FIELD_WEIGHT, PROHIBITIONS, QUERY_WEIGHT } from "../tuning.ts";
import { isException } from "./exceptions.ts";
import { matchProhibition, objectFit, type ProhibitionMatch } from "./match.ts";
import { describe, type ProhibitionScope, scopeOf } from "./scope.ts";

/** A prohibition, applied to the tools. */
export interface AppliedProhibition {
  /** The task's own words. */
  phrase: string;
  /** What they were taken to mean. */
  meaning: string;
  /** The tools that it removes. */
  removed: number[];
}

interface MatchedTool {
  index: number;
  entry: IndexedTool;
  match: ProhibitionMatch;
  /** Whether the tool works on the prohibition's objects. */
  sameObject: boolean;
}

/** What the rest of the task requests of each tool. */
type MatchesByTool = ReadonlyMap<number, readonly RequestMatch[]>;

/** Finds the tools that each prohibition removes. A tentative one that removes none is dropped. */
export function applyProhibitions(
  catalog: Catalog,
  prohibitions: readonly ParsedProhibition[],
  wanted: MatchesByTool,
): AppliedProhibition[] {
  return prohibitions.flatMap((prohibition) => {
    const scopes = prohibition.parts.map((part) => scopeOf(catalog, part, prohibition));
    const parts = scopes.map((scope) => applyPart(catalog, scope, wanted));
    const removed = new Set(parts.flatMap(({ removed }) => removed));
    if (removed.size === 0 && prohibition.tentative) return [];
    const kept = [...new Set(parts.flatMap(({ kept }) => kept))].filter((at) => !removed.has(at));
    const names = kept.slice(0, 3).map((index) => catalog.entries[index].tool.name).join(", ");
    const others = kept.length > 3 ? ` and ${kept.length - 3} more` : "";
    const exceptions = kept.length > 0 ? `, except ${names}${others} for the rest of the task` : "";
    const meanings = new Set(parts.map(({ meaning }) => meaning));
    return {
      phrase: prohibition.text,
      meaning: `no tools that ${[...meanings].join(" or ")}${exceptions}`,
      removed: [...removed],
    };
  });
}

function applyPart(
  catalog: Catalog,
  scope: ProhibitionScope,
  wanted: MatchesByTool,
): { meaning: string; removed: number[]; kept: number[] } {
  const matched = catalog.entries.flatMap((entry, index): MatchedTool[] => {
    const object = objectFit(catalog, scope, entry);
    const match = matchProhibition(catalog, scope, entry, object);
    return match ? [{ index, entry, match, sameObject: object > PROHIBITIONS.sameObject }] : [];
  });
  // An object that no matched tool names, as in "don't delete the old ones", narrows nothing.
  const narrowed = !scope.aboutCode && matched.some(({ sameObject }) => sameObject);
  const [removed, kept]: number[][] = [[], []];
  for (
    const { index, entry, match } of matched.filter((one) =>
      isCovered(catalog, scope, one, narrowed)
    )
  ) {
    const stays = isException({ scope, entry, match, narrowed }, wanted.get(index) ?? []);
    (stays ? kept : removed).push(index);
  }
  return { meaning: describe(scope, narrowed), removed, kept };
}

/** Whether a prohibition covers a tool. `narrowed`: it covers only those on its objects. */
function isCovered(
  catalog: Catalog,
  scope: ProhibitionScope,
  tool: MatchedTool,
  narrowed: boolean,
): boolean {
  const { tentative, queryTerms, nouns, anyChange } = scope;
  const { match, entry: { objects, head, writes } } = tool;
  if (!narrowed) {
    return tentative ? match === "exact" && nouns.length === 0 : writes || nouns.length === 0;
  }
  if (tentative) return queryTerms.has(head);
  if (tool.sameObject) return true;
  // A tool that names no object may work on any. But a click changes no cookie.
  const isMentioned = ([term, weight]: [string, number]): boolean =>
    weight >= QUERY_WEIGHT.synonym && catalog.weight(tool.entry, term) >= FIELD_WEIGHT.parameter;
  return objects.length === 0 && (!anyChange || [...queryTerms].some(isMentioned));
}
