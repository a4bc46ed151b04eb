import type { Catalog } from "../catalog/catalog.ts";
import { type Feature, FEATURES, type Features } from "./features.ts";

/** One logistic regression for read tools and one for write tools: each feature's weight. */
export type Model = Record<"reading" | "writing", Partial<Record<Feature, number>>>;

/** For each tool, the probability that it is needed. A missing feature counts as 0. */
export function predict(
  { entries }: Catalog,
  features: Partial<Features>,
  { reading, writing }: Model,
): Float64Array {
  const odds = new Float64Array(entries.length);
  for (const name of FEATURES) {
    const [column = [], read = 0, write = 0] = [features[name], reading[name], writing[name]];
    for (let at = 0; at < column.length; at++) {
      if (column[at] !== 0) odds[at] += column[at] * (entries[at].writes ? write : read);
    }
  }
  return odds.map((value) => 1 / (1 + Math.exp(-value)));
}
