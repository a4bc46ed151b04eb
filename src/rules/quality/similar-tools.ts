import { intersection, symmetricDifference } from "../../manifest/collections.ts";
import { descriptionOf, type Tool } from "../../manifest/tool.ts";
import type { Hit, Rule } from "../rule.ts";
import { quote } from "../wording.ts";

/** The share of their words that two descriptions must have in common. */
const ALIKE = 0.9;
/** How many earlier tools a word keeps as candidates, which bounds the work for each tool. */
const CANDIDATES_PER_WORD = 8;
const MAX_WORDS = 200;

interface Described {
  tool: Tool;
  /** Its words by their rank in the server, rarest first. Sets of strings would cost far more. */
  words: Uint32Array;
  /** The words of its first sentence, once they have been needed. */
  opening?: ReadonlySet<string>;
}

export const similarTools: Rule = {
  id: "similar-tools",
  severity: "note",
  category: "quality",
  summary: "Two tools have nearly the same description",
  explanation: "The model chooses by description. Two that share nine words in ten are paid for " +
    "twice and confused with each other, unless the words that differ are those that tell their " +
    "names apart.",
  remedy: "Keep one of them, or say in each description how it differs",
  server({ tools }) {
    const holders = new Map<number, Described[]>();
    const hits: Hit[] = [];
    for (const current of describe(tools.map(({ tool }) => tool))) {
      const { words } = current;
      // Two sets that are alike must share one of their few rarest words (prefix filtering).
      const rarest = words.subarray(0, words.length - Math.ceil(words.length * ALIKE) + 1);
      let twin: Described | undefined;
      for (const word of rarest) {
        twin ??= holders.get(word)?.find((other) => areConfusable(current, other));
      }
      if (twin !== undefined) {
        const message = `Is described almost exactly like ${quote(twin.tool.name)}`;
        hits.push({ tool: current.tool.name, path: ["description"], message });
        continue;
      }
      for (const word of rarest) {
        holders.set(word, [...(holders.get(word) ?? []).slice(1 - CANDIDATES_PER_WORD), current]);
      }
    }
    return hits;
  },
};

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9\x7f-\uffff]+/g)?.slice(0, MAX_WORDS) ?? [];
}

function describe(tools: readonly Tool[]): Described[] {
  const known = new Map<string, { uses: number; lastUser: number; rank: number }>();
  const wordsByTool = tools.map((tool, index) => {
    const words = [];
    for (const text of wordsOf(descriptionOf(tool))) {
      let word = known.get(text);
      if (word === undefined) known.set(text, word = { uses: 0, lastUser: -1, rank: 0 });
      if (word.lastUser === index) continue;
      word.lastUser = index;
      word.uses++;
      words.push(word);
    }
    return words;
  });
  [...known.values()].sort((a, b) => a.uses - b.uses).forEach((word, rank) => word.rank = rank);
  return tools.map((tool, index) => (
    { tool, words: new Uint32Array(wordsByTool[index].map(({ rank }) => rank)).sort() }
  ));
}

function countShared(a: Uint32Array, b: Uint32Array): number {
  let shared = 0;
  for (let inA = 0, inB = 0; inA < a.length; inA++) {
    while (inB < b.length && b[inB] < a[inA]) inB++;
    if (inB < b.length && b[inB] === a[inA]) shared++;
  }
  return shared;
}

function areConfusable(a: Described, b: Described): boolean {
  if (a.tool.name === b.tool.name) return false;
  const shared = countShared(a.words, b.words);
  if (shared < ALIKE * (a.words.length + b.words.length - shared)) return false;
  // Boilerplate can make long descriptions alike, but the model goes mostly by how they open.
  const [first, second] = [a, b].map((described) =>
    described.opening ??= new Set(wordsOf(descriptionOf(described.tool).split(/\.\s/, 1)[0]))
  );
  if (intersection(first, second).size < ALIKE * Math.max(first.size, second.size)) return false;
  const names = `${a.tool.name} ${b.tool.name}`.toLowerCase();
  return ![...symmetricDifference(first, second)].some((word) =>
    word.length > 2 && names.includes(word)
  );
}
