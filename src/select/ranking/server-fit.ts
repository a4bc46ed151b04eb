import { stemsOf } from "../../language/stopwords.ts";
import { splitWords, wordSet } from "../../language/words.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { ClauseMatch } from "../catalog/term-match.ts";
import { SERVERS } from "../tuning.ts";
import { maxOf, raise } from "./features.ts";

// These occur in many servers' names and identify none of them.
const FILLER = wordSet("mcp server tool api offici local remot");

/** For each tool, how well its server matches the task relative to the best server, from 0 to 1. */
export function serverFit(catalog: Catalog, matches: readonly ClauseMatch[]): Float64Array {
  const { entries, servers } = catalog;
  if (servers.length === 1) return new Float64Array(entries.length).fill(1);
  const byClause = matches.map(({ concepts }) => {
    const sums = new Float64Array(servers.length);
    for (const scores of concepts.values()) {
      const bests = new Float64Array(servers.length);
      scores.forEach((score, index) => raise(bests, entries[index].server, score));
      bests.forEach((score, server) => sums[server] += score ** 2);
    }
    return sums;
  });
  const totals = servers.map((_, server) => byClause.reduce((sum, sums) => sum + sums[server], 0));
  const best = maxOf(totals);
  const fits = Float64Array.from(totals, (total) => best === 0 ? 1 : total / best);
  // A task may span servers, so one that matches a single clause well also counts.
  for (const sums of byClause) {
    const top = Math.max(maxOf(sums), SERVERS.minClauseTop);
    sums.forEach((sum, server) => raise(fits, server, SERVERS.oneClauseFactor * (sum / top) ** 2));
  }
  const said = new Set(matches.flatMap(({ clause: { stems } }) => {
    // "GitHub" is split into two words.
    return stems.flatMap((term, at) => at === 0 ? [term] : [term, stems[at - 1] + term]);
  }));
  const named = servers.map(({ name }) =>
    stemsOf(splitWords(name.slice(0, 200))).some((term) => said.has(term) && !FILLER.has(term))
  );
  const others = named.includes(true) ? SERVERS.unnamedFactor : 1;
  return Float64Array.from(entries, ({ server }) => named[server] ? 1 : others * fits[server]);
}
