import type { Catalog } from "./catalog.ts";
import { type Columns, columns, type Tie, TIES } from "./signals.ts";
import { type Bond, bondsOf } from "./ties.ts";
import { traitsOf } from "./traits.ts";

/** What the likely tools say for the others. */
export interface Support {
  /** The strength of each tie. */
  signals: Columns<typeof TIES>;
  /** For each tool that has any, the strongest bond of each kind. */
  bonds: Map<number, Partial<Record<Tie, Bond>>>;
}

// Only the likeliest tools bring others with them, which also keeps the work linear.
const MOST_LEADERS = 16;
const LEAST_CHANCE = 0.03;
const USUAL_SIZE = Math.log(30);

/** Finds the tools that the likely ones need: to supply an id, or as a step taken for granted. */
export function findSupport(catalog: Catalog, chances: Float64Array): Support {
  const signals = columns(TIES, chances.length);
  const { size } = traitsOf(catalog);
  const bonds: Support["bonds"] = new Map();
  const leaders = [...chances.keys()].filter((index) => chances[index] >= LEAST_CHANCE)
    .sort((a, b) => chances[b] - chances[a]).slice(0, MOST_LEADERS);
  for (const leader of leaders) {
    for (const bond of bondsOf(catalog, leader)) {
      // A tie picks one tool out of its server, which says more where there are many.
      const strength = bond.fit * Math.sqrt(chances[leader]) *
        Math.max(0.7, size[leader] / USUAL_SIZE);
      if (strength <= signals[bond.tie][bond.index]) continue;
      signals[bond.tie][bond.index] = strength;
      if (!bonds.has(bond.index)) bonds.set(bond.index, {});
      bonds.get(bond.index)![bond.tie] = bond;
    }
  }
  return { signals, bonds };
}
