import { STOPWORDS } from "../../language/stopwords.ts";
import { beginningsOf, splitWords, stem } from "../../language/words.ts";
import { groupBy, memoizeRecent } from "../../manifest/collections.ts";
import { titleOf } from "../../manifest/tool.ts";
import { picksAction } from "../../risk/parameters.ts";
import { FIELD_WEIGHT, INDEX } from "../tuning.ts";
import type { IndexedTool } from "./indexed-tool.ts";

/** For a stem, the tools that have it, each with the weight of its best field. */
export type Postings = (term: string) => ReadonlyMap<number, number>;

// What a long text says after this is mostly examples, and finds no more tools.
const MAX_TEXT = 500;

/** The fields of a stop word. Those are much of any text, and must match nothing. */
const NONE: number[] = [];

/** Indexes some tools by their words. Only the words that are looked up get stemmed and scored. */
export function indexWords(entries: readonly IndexedTool[]): Postings {
  // A field is a text's weight, with the tools that have that text. Words point to it by position.
  const fields: { weight: number; tools: number[] }[] = [];
  const fieldsOf = new Map<string, number[]>();
  const addWords = (words: string[], weight: number, tools: number[]): number[] => {
    const field = fields.push({ weight, tools }) - 1;
    for (let at = 0; at < words.length; at++) {
      const known = fieldsOf.get(words[at]);
      if (known === undefined) fieldsOf.set(words[at], STOPWORDS.has(words[at]) ? NONE : [field]);
      else if (known !== NONE && known[known.length - 1] !== field) known.push(field);
    }
    return tools;
  };
  const add = (text: string, weight: number, tools: number[]): number[] =>
    text === "" ? tools : addWords(splitWords(text), weight, tools);
  // Servers repeat the same parameters in tool after tool.
  const withParameter = memoizeRecent((text) =>
    add(text.slice(0, 2000), FIELD_WEIGHT.parameter, [])
  );
  const withHelp = memoizeRecent((text) =>
    add(text.slice(0, 240), FIELD_WEIGHT.parameterDescription, [])
  );
  for (const { index, tool, definition: { name, sentence, description, parameters } } of entries) {
    const own = [index];
    // A word counts for less in a long text.
    const diluted = FIELD_WEIGHT.description *
      Math.min(1, (INDEX.usualLength / description.length) ** INDEX.lengthExponent);
    add(description.slice(0, MAX_TEXT).replace(sentence, ""), diluted, own);
    add(sentence, FIELD_WEIGHT.sentence, own);
    add(titleOf(tool).slice(0, 200), FIELD_WEIGHT.title, own);
    // Its parsed words differ from the written ones in `getuser` and `shut_down`.
    const written = splitWords(tool.name.slice(0, 400));
    const words = new Set([...written, ...name.objects, ...name.verbs.map(({ word }) => word)]);
    addWords([...words], FIELD_WEIGHT.name, own);
    for (const parameter of parameters) {
      withParameter(parameter.name).push(index);
      if (picksAction(parameter)) {
        add(parameter.values.join(" ").slice(0, 2000), FIELD_WEIGHT.action, own);
        add(parameter.description.slice(0, MAX_TEXT), diluted, own);
      } else {
        if (parameter.values.length > 0) withParameter(parameter.values.join(" ")).push(index);
        withHelp(parameter.description).push(index);
      }
    }
  }
  const vocabulary = groupBy(fieldsOf.keys(), (word) => word.slice(0, 2));
  return memoizeRecent((term) => {
    const weights = new Map<number, number>();
    for (const start of beginningsOf(term)) {
      for (const word of vocabulary.get(start.slice(0, 2)) ?? []) {
        if (!word.startsWith(start) || stem(word) !== term) continue;
        for (const field of fieldsOf.get(word)!) {
          const { weight, tools } = fields[field];
          for (const index of tools) {
            if (weight > (weights.get(index) ?? 0)) weights.set(index, weight);
          }
        }
      }
    }
    return weights;
  });
}
