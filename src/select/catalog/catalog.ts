import type { Action } from "../../language/actions.ts";
import { append, groupBy, maxBy, memoize, memoizeRecent } from "../../manifest/collections.ts";
import { INDEX } from "../tuning.ts";
import type { ServerTools } from "../types.ts";
import { type IndexedTool, indexTool, type Operation } from "./indexed-tool.ts";
import { indexWords, type Postings } from "./postings.ts";

/** An inverted index of all tools, by the stems of their words. */
export interface Catalog {
  /** The tools, counting through all servers. */
  entries: IndexedTool[];
  /** Each server's name, the position of its first tool, and its number of tools. */
  servers: { name: string; first: number; size: number }[];
  postings: Postings;
  /** The weight of a stem in a tool's definition, from 0 to 1. */
  weight(tool: IndexedTool, stem: string): number;
  /** The tools that have each stem among the objects of their name or operations. */
  objectPostings: Map<string, number[]>;
  /** The operations of each action, with their tools. */
  byAction: Map<Action, { index: number; operation: Operation }[]>;
  /** Inverse document frequency: near 0 when all tools have the stem, 1 when one has. */
  idf(stem: string): number;
  /** The same among the objects of the tools' names, where a shared prefix says nothing. */
  objectIdf(stem: string): number;
}

/** Indexes the tools of some servers. */
export function buildCatalog(servers: readonly ServerTools[]): Catalog {
  const entries: IndexedTool[] = [];
  const places = servers.map(({ server: name, tools }, server) => {
    for (const tool of tools) entries.push(indexTool(tool, entries.length, server));
    return { name, first: entries.length - tools.length, size: tools.length };
  });
  const postings = indexWords(entries);
  const objectPostings: Catalog["objectPostings"] = new Map();
  const byAction: Catalog["byAction"] = new Map();
  for (const { index, objects, operations } of entries) {
    const terms = new Set(objects);
    for (const operation of operations) {
      append(byAction, operation.verb.action, { index, operation });
      for (const term of operation.objects) terms.add(term);
    }
    for (const term of terms) append(objectPostings, term, index);
  }
  const size = entries.length + 2;
  const rarity = (frequency: number): number => 1 - Math.log(frequency) / Math.log(size);
  const idf = memoizeRecent((term) => {
    let frequency = 0;
    postings(term).forEach((weight) => frequency += Math.min(1, INDEX.frequencyScale * weight));
    return rarity(Math.max(1, frequency));
  });
  const objectIdf = memoizeRecent((term) => rarity(objectPostings.get(term)?.length ?? 1));
  const weight = ({ index }: IndexedTool, term: string): number => postings(term).get(index) ?? 0;
  return { entries, servers: places, postings, weight, objectPostings, byAction, idf, objectIdf };
}

/** The IDF-weighted mean of `weightOf` over some stems. Undefined when they are all common. */
export function coverage(
  catalog: Catalog,
  stems: readonly string[],
  weightOf: (stem: string) => number,
): number | undefined {
  let covered = 0;
  let total = 0;
  for (let at = 0; at < stems.length; at++) {
    const idf = catalog.objectIdf(stems[at]);
    covered += idf * weightOf(stems[at]);
    total += idf;
  }
  return total < INDEX.minObjectIdf ? undefined : covered / total;
}

/** Computes something once for each catalog, on first use. */
export function perCatalog<T>(work: (catalog: Catalog) => T): (catalog: Catalog) => T {
  return memoize(work, new WeakMap<Catalog, T>());
}

/** What each server is about, if a third of its names work on one thing: "event" for a calendar. */
export const subjectsOf = perCatalog(({ entries }): Map<number, string | undefined> =>
  new Map([...groupBy(entries, ({ server }) => server)].map(([server, peers]) => {
    const groups = [...groupBy(peers, ({ head }) => head)];
    const [subject, { length }] = maxBy(groups, ([, tools]) => tools.length)!;
    return [server, length >= Math.max(4, peers.length / 3) ? subject : undefined];
  }))
);
