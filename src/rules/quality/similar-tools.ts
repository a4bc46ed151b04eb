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
  words: ReadonlySet<string>;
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
    const described = tools.map(({ tool }) => ({ tool, words: wordsOf(descriptionOf(tool)) }));
    const uses = new Map<string, number>();
    for (const { words } of described) {
      words.forEach((word) => uses.set(word, (uses.get(word) ?? 0) + 1));
    }
    const holders = new Map<string, Described[]>();
    const hits: Hit[] = [];
    for (const current of described) {
      // Two sets that are alike must share one of their few rarest words (prefix filtering).
      const { size } = current.words;
      const rarest = rarestOf(current.words, size - Math.ceil(size * ALIKE) + 1, uses);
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

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[a-z0-9\x7f-\uffff]+/g)?.slice(0, MAX_WORDS));
}

/** The `count` words with the fewest uses, found without sorting the others. */
function rarestOf(words: ReadonlySet<string>, count: number, uses: Map<string, number>): string[] {
  const all = [...words];
  const counts = all.map((word) => uses.get(word)!);
  const most = new Uint32Array(counts).sort()[count - 1];
  return all.filter((_, at) => counts[at] <= most)
    .sort((a, b) => uses.get(a)! - uses.get(b)! || (a < b ? -1 : 1)).slice(0, count);
}

function areConfusable(a: Described, b: Described): boolean {
  if (a.tool.name === b.tool.name) return false;
  if (Math.min(a.words.size, b.words.size) < ALIKE * Math.max(a.words.size, b.words.size)) {
    return false;
  }
  let shared = 0;
  a.words.forEach((word) => shared += Number(b.words.has(word)));
  if (shared < ALIKE * (a.words.size + b.words.size - shared)) return false;
  // Boilerplate can make long descriptions alike, but the model goes mostly by how they open.
  const [first, second] = [a, b].map((described) =>
    described.opening ??= wordsOf(descriptionOf(described.tool).split(/\.\s/, 1)[0])
  );
  if (intersection(first, second).size < ALIKE * Math.max(first.size, second.size)) return false;
  const names = `${a.tool.name} ${b.tool.name}`.toLowerCase();
  return ![...symmetricDifference(first, second)].some((word) =>
    word.length > 2 && names.includes(word)
  );
}
