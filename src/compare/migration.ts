import type { Analysis } from "../analysis/types.ts";
import { matchTools, type Terms, termsOf } from "../drift/match.ts";
import type { Manifest } from "../manifest/types.ts";
import type { Migration } from "./types.ts";

/** A tool list with its analysis. */
export interface Side {
  manifest: Manifest;
  analysis: Analysis;
}

const WEIGHTS = { name: 0.55, description: 0.3, parameters: 0.15 };
const LEAST_SIMILARITY = 0.36;

/** The likely counterpart of each of one server's tools in another. */
export function findCounterparts(from: Side, to: Side): Omit<Migration, "from" | "to"> {
  const [left, right] = [from, to].map(({ analysis }) =>
    [...Map.groupBy(analysis.tools, ({ name }) => name).values()].map(([tool]) => tool)
      .sort((a, b) => Number(b.selected) - Number(a.selected))
  );
  const matches = matchTools(
    withoutBrand(
      left.map(({ index }) => termsOf(from.manifest.tools[index])),
      from.manifest.server,
    ),
    withoutBrand(right.map(({ index }) => termsOf(to.manifest.tools[index])), to.manifest.server),
    WEIGHTS,
    // A tool that reads never stands in for one that writes, however alike their words.
    (match) =>
      match.similarity >= LEAST_SIMILARITY &&
      (left[match.left].effect === "read") === (right[match.right].effect === "read"),
  );
  const matched = new Set(matches.map((match) => match.left));
  return {
    counterparts: matches.sort((a, b) => a.left - b.left).map((match) => ({
      from: left[match.left].name,
      to: right[match.right].name,
      similarity: Math.round(match.similarity * 100) / 100,
    })),
    unmatched: left.filter((_, index) => !matched.has(index)).map(({ name }) => name),
  };
}

/** Drops the server's own name, and a prefix that all its tools share: the other has neither. */
function withoutBrand(tools: readonly Terms[], server: string): Terms[] {
  const brand = new Set(termsOf({ name: server }).name.slice(0, 1));
  const prefix = tools[0]?.name[0];
  if (tools.length > 3 && tools.every(({ name }) => name[0] === prefix)) brand.add(prefix);
  const strip = (terms: readonly string[]): string[] => terms.filter((term) => !brand.has(term));
  return tools.map((terms) => (
    { ...terms, name: strip(terms.name), description: strip(terms.description) }
  ));
}
