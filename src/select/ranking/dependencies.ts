import { STEPS } from "../../language/lexicon/steps.ts";
import { PhraseTable } from "../../language/phrases.ts";
import { stemsOf } from "../../language/stopwords.ts";
import { stem, wordSet } from "../../language/words.ts";
import { groupBy, memoizeRecent } from "../../manifest/collections.ts";
import { type Catalog, coverage, perCatalog } from "../catalog/catalog.ts";
import type { IndexedTool } from "../catalog/indexed-tool.ts";
import { DEPENDENCIES, FIELD_WEIGHT } from "../tuning.ts";
import { columns, type Features, raise } from "./features.ts";

/** A tool that another tool may need. */
interface Dependency {
  index: number;
  kind: "suppliesId" | "prerequisite";
  /** How strong the link is, from 0 to 1. */
  fit: number;
  reason: string;
}

/** How much the likely tools need each of the others. */
export interface DependencyFeatures {
  features: Pick<Features, Dependency["kind"] | "rank" | "otherClass">;
  /** The dependencies on each tool, their `fit` scaled by how likely the other tool is. */
  found: Map<number, Dependency[]>;
}

// Only the likeliest tools bring others with them, which also keeps the work linear.
const MAX_DEPENDENTS = 10;
const IDENTIFIERS = wordSet(
  "id ids iid gid uid uuid sid key slug number sha ref arn name path url",
);
// A stem in more names than this is a prefix or a server's whole subject, and links no tools.
const MAX_POSTINGS = 300;
const TOOL_NAME = /\b[a-z][a-z\d]{0,30}[A-Z_-][\w-]{1,80}/g;

const byName = perCatalog(({ entries }) => groupBy(entries, ({ tool }) => tool.name));
const steps = new PhraseTable(STEPS);
const dependenciesOf = perCatalog((catalog) =>
  memoizeRecent((dependent: number) =>
    [suppliers, mentioned, prerequisites]
      .flatMap((find) => find(catalog, catalog.entries[dependent]))
      .filter(({ index, fit }) => index !== dependent && fit > 0)
  )
);

/** Finds the tools that the likely ones need: to supply an id, or as an earlier step. */
export function dependencyFeatures(
  catalog: Catalog,
  probability: Float64Array,
): DependencyFeatures {
  const { entries } = catalog;
  const features = columns(entries, "suppliesId", "prerequisite", "rank", "otherClass");
  const order = [...probability.keys()].sort((a, b) => probability[b] - probability[a]);
  // These have a number for reads and one for writes.
  const [places, tops] = [[0, 0], new Float64Array(2)];
  for (const index of order) {
    features.rank[index] = Math.log(++places[+entries[index].writes]);
    raise(tops, +entries[index].writes, probability[index]);
  }
  for (const { index, writes } of entries) features.otherClass[index] = tops[+!writes];
  const found = order.slice(0, MAX_DEPENDENTS)
    .filter((index) => probability[index] >= DEPENDENCIES.minProbability)
    .flatMap((dependent) =>
      dependenciesOf(catalog)(dependent)
        .map((one) => ({ ...one, fit: one.fit * Math.sqrt(probability[dependent]) }))
    );
  for (const { kind, index, fit } of found) raise(features[kind], index, fit);
  return { features, found: groupBy(found, ({ index }) => index) };
}

/** The tools that can look up an id that a tool takes. */
function suppliers(catalog: Catalog, entry: IndexedTool): Dependency[] {
  const ids = entry.definition.parameters.filter(({ words, depth, required }) =>
    (depth === 0 || required) && IDENTIFIERS.has(words.at(-1)!)
  );
  return ids.slice(0, 12).flatMap(({ name, words, required }) => {
    const own = stemsOf(words.filter((word) => !IDENTIFIERS.has(word)));
    const stems = own.length > 0 ? own : entry.objects.slice(-1);
    const weight = required ? 1 : DEPENDENCIES.optionalIdFactor;
    const reason = `supplies ${name.slice(0, 40)}`;
    const expected = (term: string): number =>
      +(stems.includes(term) || entry.objects.includes(term));
    const peers = stems.map((term) => catalog.objectPostings.get(term) ?? [])
      .filter(({ length }) => length <= MAX_POSTINGS).flat();
    return peers.flatMap((index): Dependency | [] => {
      const { server, writes, objects, lists } = catalog.entries[index];
      if (server !== entry.server || (writes && !lists)) return [];
      const finds = lists ? 1 : DEPENDENCIES.getFactor;
      const fit = weight * finds * (coverage(catalog, objects, expected) ?? 0);
      return { index, kind: "suppliesId", fit, reason };
    });
  });
}

/** The tools that a tool's text names, as in "get the id from list_boards". */
function mentioned(catalog: Catalog, { tool, server, definition }: IndexedTool): Dependency[] {
  const texts = [definition, ...definition.parameters].map(({ description }) => description);
  const reason = `a step for ${tool.name}`;
  return (texts.join(" ").slice(0, 8000).match(TOOL_NAME) ?? [])
    .flatMap((name) => byName(catalog).get(name) ?? [])
    .filter((other) => other.server === server && !other.writes)
    .map(({ index }) => ({ index, kind: "prerequisite", fit: DEPENDENCIES.mentionFit, reason }));
}

/** The tools that the lexicon lists as steps for a tool. */
function prerequisites(catalog: Catalog, entry: IndexedTool): Dependency[] {
  const isNamed = (tool: IndexedTool, stems: readonly string[]): boolean =>
    stems.every((term) => catalog.weight(tool, term) === FIELD_WEIGHT.name);
  const reason = `a step for ${entry.tool.name}`;
  const verbs = entry.definition.name.verbs.map(({ word }) => word);
  const named = [...verbs.map(stem), ...entry.objects].slice(0, 6);
  // A name may have its words in any order.
  const implied = named.flatMap((first) => steps.beginningWith(first))
    .filter(({ stems }) => stems.every((term) => named.includes(term)))
    .flatMap(({ targets }) => targets);
  return [...new Set(implied)].map((phrase) => phrase.split(" ").map(stem)).flatMap((stems) =>
    [...catalog.postings(stems[0]).keys()].flatMap((index): Dependency[] => {
      const other = catalog.entries[index];
      if (other.server !== entry.server || !isNamed(other, stems)) return [];
      // A step that names no change, as "review" before a merge, only reads.
      const doesStep = other.operations.some(({ verb }) => stems.includes(stem(verb.word)));
      if (other.writes && !doesStep) return [];
      // `navigate` is the step, and `navigate_back` only might be.
      const expected = (term: string): number =>
        stems.includes(term) || catalog.weight(entry, term) > 0 ? 1 : DEPENDENCIES.otherStepFactor;
      const fit = coverage(catalog, other.objects, expected) ?? 1;
      return [{ index, kind: "prerequisite", fit, reason }];
    })
  );
}
