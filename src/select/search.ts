import { append, memoizeRecent } from "../manifest/collections.ts";
import { buildCatalog } from "./catalog/catalog.ts";
import { dependencyFeatures } from "./ranking/dependencies.ts";
import { rankTools } from "./ranking/rank.ts";
import { MODEL } from "./ranking/weights.ts";
import type { ServerTools } from "./types.ts";

/** Which tools a search may return. */
export interface SearchOptions {
  /** Only those of this server. */
  server?: string;
  /** Only those that this admits. */
  admits(index: number): boolean;
}

/** What a search found. Indexes count through all servers' tools in order. */
export interface Matches {
  /** The admitted tools that match, the best first, with those that supply their ids. */
  found: number[];
  /** The tools that are not admitted, and match better than any that is. */
  outside: number[];
}

// A tool is returned when its worth reaches its price. After a change, run `deno task score`.
const WORTH = {
  exponent: 4, // on its relevance as a share of the best tool's
  probability: 2, // for the probability that the query needs it
  supplies: 0.4, // for supplying an id to one of the best tools
};
const PRICE = { usual: 0.16, tokens: 200 }; // it grows with the root of a tool's size
const MIN_RELEVANCE = 0.2; // below this, the best tool is no match
const LEADERS = 3;
const MAX_FOUND = 10;
const MAX_TOKENS = 6000; // of one result, its first tool and named tools aside

/** Prepares to search some servers' tools. `aliases` gives each a second name. */
export function createSearch(
  servers: readonly ServerTools[],
  aliases: readonly string[],
): (query: string, options: SearchOptions) => Matches {
  const all = servers.flatMap(({ server, tools }) => tools.map((tool) => ({ ...tool, server })));
  const byName = new Map<string, number[]>();
  for (const [index, { server, tool: { name } }] of all.entries()) {
    for (const one of new Set([name, `${server}/${name}`, aliases[index]])) {
      append(byName, one.toLowerCase(), index);
    }
  }
  // A server by itself has an index of its own, in which its subject is a common word.
  const indexOf = memoizeRecent((only: string) => ({
    catalog: buildCatalog(servers.filter(({ server }) => only === "" || server === only)),
    first: Math.max(0, all.findIndex(({ server }) => server === only)),
  }));

  /** The tools that a query names, and whether it says nothing else. */
  function namedIn(query: string): { named: number[]; only: boolean } {
    const toolsNamed = (word: string): number[] =>
      // A client puts a prefix of its own before a name.
      byName.get(word.toLowerCase()) ??
        [...aliases.keys()].filter((index) => word.endsWith(aliases[index]));
    const isName = (word: string): boolean => /\w[_./-]\w|__|[a-z][A-Z]/.test(word);
    const whole = query.trim();
    const words = byName.has(whole.toLowerCase()) ? [whole] : whole.match(/[^\s,`'"()]+/g) ?? [];
    const lists = words.slice(0, 50)
      .map((word) => isName(word) || words.length === 1 ? toolsNamed(word) : []);
    return { named: lists.flat(), only: words.every(isName) && lists.every((list) => list.length) };
  }

  return (query, { server = "", admits }) => {
    const { catalog, first } = indexOf(server);
    const { named, only } = namedIn(query);
    const scored = only ? undefined : rankTools(catalog, query, MODEL).scored;
    const best = scored?.reduce((best, { relevance }) => Math.max(best, relevance), 0) ?? 0;
    const ranks = best >= MIN_RELEVANCE;
    const shares = Float64Array.from(
      catalog.entries,
      (_, at) => ranks ? (scored![at].relevance / best) ** WORTH.exponent : 0,
    );
    // A tool that is named on one server is still found when the search is kept to another.
    const here = named.filter((index) => shares[index - first] !== undefined);
    const exact = [...new Set(here.length > 0 || !only ? here : named)];
    for (const index of here) shares[index - first] = 1;

    const share = (index: number): number => exact.includes(index) ? 2 : shares[index - first];
    const byShare = (a: number, b: number): number => share(b) - share(a);
    const indexes = Array.from(shares, (_, at) => at + first);
    const strong = indexes.filter((index) => share(index) >= PRICE.usual).sort(byShare);
    const leaders = new Float64Array(shares.length);
    for (const index of strong.slice(0, LEADERS).filter(admits)) {
      leaders[index - first] = shares[index - first] ** 2;
    }
    const { suppliesId } = dependencyFeatures(catalog, leaders).features;
    const worthOf = (index: number): number =>
      share(index) + WORTH.supplies * (suppliesId[index - first] ?? 0) +
      (ranks ? WORTH.probability * scored![index - first].probability : 0);
    const priceOf = (index: number): number =>
      PRICE.usual * Math.sqrt(all[index].tokens / PRICE.tokens);
    const worthy = [...new Set([...exact, ...indexes])]
      .filter((index) => share(index) >= 1 || worthOf(index) >= priceOf(index)).sort(byShare);

    const admitted = worthy.filter(admits);
    const closest = admitted.length > 0 ? share(admitted[0]) : 0;
    const outside = worthy.filter((index) => share(index) > closest).slice(0, MAX_FOUND);
    // The likely neighbours of a refused tool are not what was asked for.
    if (outside.length > 0 && closest < PRICE.usual) return { found: [], outside };
    const found = admitted.filter((index, at) => at === 0 || exact.includes(index));
    let room = MAX_TOKENS;
    for (const index of admitted.slice(found.length).sort((a, b) => worthOf(b) - worthOf(a))) {
      if (found.length >= MAX_FOUND || all[index].tokens > room) continue;
      room -= all[index].tokens;
      found.push(index);
    }
    return { found, outside };
  };
}
