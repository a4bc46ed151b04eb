import { listedOperations } from "../language/description.ts";
import { readName } from "../language/name.ts";
import { STOPWORDS } from "../language/stopwords.ts";
import { reads, type Verb } from "../language/verbs.ts";
import { splitWords, stem } from "../language/words.ts";
import { titleOf } from "../manifest/tool.ts";
import { type Definition, readDefinition } from "../risk/definition.ts";
import { picksAction } from "../risk/parameters.ts";
import type { ProfiledTool } from "../risk/types.ts";
import type { ServerTools } from "./types.ts";

/** One thing that a tool can be asked to do. */
export interface Operation {
  /** Its verb. */
  verb: Verb;
  /** The stems of what it is done to. */
  objects: string[];
  /** Whether the tool's name or `action` parameter says so, and not only its description. */
  declared: boolean;
}

/** A tool, as selection sees it. */
export interface Entry extends ProfiledTool {
  /** The position of its server. */
  server: number;
  /** Its definition, taken apart. */
  definition: Definition;
  /** Whether it does more than read. */
  writes: boolean;
  /** The stems of its name, verbs aside. */
  objects: string[];
  /** What it can be asked to do. */
  operations: Operation[];
  /** How prominent each stem is in its definition, from 0 to 1. */
  terms: Map<string, number>;
}

/** All tools, indexed by the stems of their words. */
export interface Catalog {
  /** The tools, counting through all servers. */
  entries: Entry[];
  /** The stems of each server's name. */
  servers: string[][];
  /** The tools that hold each stem. */
  holders: Map<string, number[]>;
  /** The stems that stand in some tool's name. */
  nameStems: Set<string>;
  /** How well a stem tells tools apart: near 0 when all hold it, 1 when one does. */
  rarity(stem: string): number;
}

/** How much a word counts in each part of a definition. */
const PROMINENCE = {
  name: 1,
  title: 0.8,
  action: 0.75,
  sentence: 0.65,
  description: 0.4,
  parameter: 0.33,
  value: 0.33,
  parameterDescription: 0.15,
};

/** The stems of a text's telling words. */
export function stemsOf(words: readonly string[]): string[] {
  return words.filter((word) => !STOPWORDS.has(word)).map(stem);
}

/** Indexes the tools of some servers. */
export function buildCatalog(servers: readonly ServerTools[]): Catalog {
  // Servers repeat the same parameter descriptions in tool after tool.
  const stemmed = new Map<string, string[]>();
  const stemsOfText = (text: string): string[] => {
    let stems = stemmed.get(text);
    if (stems === undefined) stemmed.set(text, stems = stemsOf(splitWords(text)));
    return stems;
  };
  const entries = servers.flatMap(({ tools }, server) =>
    tools.map((profiled) => readEntry(profiled, server, stemsOfText))
  );
  const holders = new Map<string, number[]>();
  const spread = new Map<string, number>();
  for (const [index, { terms }] of entries.entries()) {
    terms.forEach((prominence, term) => {
      const list = holders.get(term);
      if (list === undefined) holders.set(term, [index]);
      else list.push(index);
      spread.set(term, (spread.get(term) ?? 0) + Math.min(1, prominence * 1.5));
    });
  }
  const size = entries.length + 2;
  return {
    entries,
    servers: servers.map(({ server }) => stemsOfText(server)),
    holders,
    nameStems: new Set(entries.flatMap(({ objects }) => objects)),
    rarity: (term) => Math.log(size / Math.max(1, spread.get(term) ?? 1)) / Math.log(size),
  };
}

function readEntry(
  profiled: ProfiledTool,
  server: number,
  stemsOfText: (text: string) => string[],
): Entry {
  const definition = readDefinition(profiled.tool);
  const { name, sentence, description, parameters } = definition;
  const terms = new Map<string, number>();
  const add = (text: string, prominence: number): void => {
    for (const term of stemsOfText(text)) {
      if (prominence > (terms.get(term) ?? 0)) terms.set(term, prominence);
    }
  };
  // A word counts for less in a long text, and for more each time that it comes back.
  const body = stemsOfText(description);
  const diluted = PROMINENCE.description * Math.min(1, (30 / body.length) ** 0.35);
  for (const term of body) {
    const before = terms.get(term) ?? 0;
    terms.set(term, before === 0 ? diluted : before + (PROMINENCE.sentence - before) * 0.3);
  }
  add(sentence, PROMINENCE.sentence);
  add(titleOf(profiled.tool).slice(0, 200), PROMINENCE.title);
  add([...name.objects, ...name.verbs.map(({ word }) => word)].join(" "), PROMINENCE.name);
  add(profiled.tool.name.slice(0, 400), PROMINENCE.name);
  for (const parameter of parameters) {
    const depth = parameter.depth === 0 ? 1 : 0.7;
    const picks = picksAction(parameter);
    add(parameter.name.slice(0, 200), PROMINENCE.parameter * depth);
    add(
      parameter.values.join(" ").slice(0, 2000),
      picks ? PROMINENCE.action : PROMINENCE.value * depth,
    );
    if (picks) add(parameter.description.slice(0, 1500), diluted);
    else add(parameter.description.slice(0, 240), PROMINENCE.parameterDescription * depth);
  }
  const writes = profiled.classification.effect !== "read";
  const objects = [...new Set(stemsOf(name.objects))];
  const operations = operationsOf(definition, objects, writes);
  return { ...profiled, server, definition, writes, objects, operations, terms };
}

function operationsOf(definition: Definition, objects: string[], writes: boolean): Operation[] {
  const { name, statements, parameters, description } = definition;
  const offered = parameters.filter(picksAction).flatMap(({ values }) => values).slice(0, 100)
    .flatMap((value) => {
      const reading = readName(value);
      const all = [...new Set([...objects, ...stemsOf(reading.objects)])];
      return reading.verbs.map((verb) => ({ verb, objects: all, declared: true }));
    });
  const vague = offered.length === 0 && name.verbs.every(({ action }) => action.name === "manage");
  const described = [...statements, ...(vague && writes ? listedOperations(description) : [])];
  const rivals = name.rivals.filter(({ certainty }) => writes && certainty > 1);
  return [
    ...name.verbs.map((verb) => ({ verb, objects, declared: true })),
    ...offered,
    ...[...described.map(({ verb }) => verb), ...rivals]
      .map((verb) => ({ verb, objects, declared: false })),
  ].filter(({ verb }) => writes || reads(verb) || name.verbs[0] === verb);
}
