import { splitWords, stem } from "../language/words.ts";
import { isObject } from "../manifest/json.ts";
import { descriptionOf, inputSchemaOf, type Tool } from "../manifest/tool.ts";

/** Two tools that are alike, by their places in their lists. */
export interface Match {
  left: number;
  right: number;
  /** From 0 to 1. */
  similarity: number;
}

/** How much each part of a definition counts toward likeness. They sum to 1. */
export interface Weights {
  name: number;
  description: number;
  parameters: number;
}

/** A tool's words in each part. */
export type Terms = Record<keyof Weights, readonly string[]>;

type Vector = Map<string, number>;

// Each tool is compared with a bounded number of others, found through its rarest words.
const MOST_CANDIDATES = 48;
const MOST_TERMS = 60;
const READ_CHARACTERS = 600;

/** The stemmed words of a tool's name, the start of its description, and its parameters' names. */
export function termsOf(tool: Tool): Terms {
  const { properties } = inputSchemaOf(tool);
  const words = (text: string): string[] =>
    [...new Set(splitWords(text.slice(0, READ_CHARACTERS)).map(stem))].slice(0, MOST_TERMS);
  return {
    name: words(tool.name),
    description: words(descriptionOf(tool)),
    parameters: words(isObject(properties) ? Object.keys(properties).join(" ") : ""),
  };
}

/** Pairs tools one to one, the most alike first, where `accept` takes the pair. */
export function matchTools(
  left: readonly Terms[],
  right: readonly Terms[],
  weights: Weights,
  accept: (match: Match) => boolean,
): Match[] {
  const vectors = vectorsOf([...left, ...right], weights);
  const rightVectors = vectors.slice(left.length);
  const holders = new Map<string, number[]>();
  rightVectors.forEach((vector, index) => {
    for (const term of vector.keys()) {
      if (!holders.get(term)?.push(index)) holders.set(term, [index]);
    }
  });
  const matches = vectors.slice(0, left.length).flatMap((vector, index) =>
    candidatesFor(vector, holders)
      .map((other) => ({ left: index, right: other, similarity: dot(vector, rightVectors[other]) }))
      .filter(accept)
  );
  const [takenLeft, takenRight] = [new Set<number>(), new Set<number>()];
  return matches.sort((a, b) => b.similarity - a.similarity).filter((match) => {
    if (takenLeft.has(match.left) || takenRight.has(match.right)) return false;
    takenLeft.add(match.left);
    takenRight.add(match.right);
    return true;
  });
}

/** Vectors whose dot product is the weighted sum of each part's cosine, rare words counting most. */
function vectorsOf(all: readonly Terms[], weights: Weights): Vector[] {
  const vectors = all.map((): Vector => new Map());
  for (const part of ["name", "description", "parameters"] as const) {
    const uses = new Map<string, number>();
    for (const terms of all) {
      for (const term of terms[part]) uses.set(term, (uses.get(term) ?? 0) + 1);
    }
    all.forEach((terms, index) => {
      // The constant keeps a short list from counting the words that two tools share as common.
      const rarities = terms[part].map((term) => Math.log(1 + (all.length + 8) / uses.get(term)!));
      const scale = Math.sqrt(weights[part]) / Math.hypot(...rarities);
      terms[part].forEach((term, at) => vectors[index].set(part[0] + term, rarities[at] * scale));
    });
  }
  return vectors;
}

function candidatesFor(vector: Vector, holders: Map<string, number[]>): number[] {
  const lists = [...vector.keys()].map((term) => holders.get(term) ?? []);
  const candidates = new Set<number>();
  for (const list of lists.sort((a, b) => a.length - b.length)) {
    for (const index of list) {
      if (candidates.add(index).size === MOST_CANDIDATES) return [...candidates];
    }
  }
  return [...candidates];
}

function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (const [term, weight] of a) sum += weight * (b.get(term) ?? 0);
  return sum;
}
