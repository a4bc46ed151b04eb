import { readName, splitObjects } from "../../language/name.ts";
import { stemsOf } from "../../language/stopwords.ts";
import { reads, type Verb, verbOf } from "../../language/verbs.ts";
import { isPlural } from "../../language/words.ts";
import { definitionOf } from "../../risk/classify.ts";
import type { Definition } from "../../risk/definition.ts";
import { picksAction } from "../../risk/parameters.ts";
import type { ProfiledTool } from "../../risk/types.ts";

/** One thing that a tool can be asked to do. */
export interface Operation {
  verb: Verb;
  /** The stems of what it is done to. */
  objects: string[];
  /** Whether the tool's name or `action` parameter says so, and not only its description. */
  declared: boolean;
}

/** A tool, as selection sees it. */
export interface IndexedTool extends Omit<ProfiledTool, "tokens"> {
  /** Its position, counting through all servers. */
  index: number;
  /** The position of its server. */
  server: number;
  definition: Definition;
  /** Whether a task would want it to make a change, and not to get information. */
  writes: boolean;
  /** Whether it writes, and has another action that only reads. */
  alsoReads: boolean;
  /** The stems of its name, verbs aside. */
  objects: string[];
  /** The last of those, which says what it works on, or the empty string. */
  head: string;
  /** Whether it finds things, and so their ids. One that gets a single thing needs its id. */
  lists: boolean;
  operations: Operation[];
}

/** Reads what a tool does, and to what. */
export function indexTool(profiled: ProfiledTool, index: number, server: number): IndexedTool {
  const definition = definitionOf(profiled);
  const { effect, basis, inferred, plainEffect, exposure } = profiled.classification;
  // A search that only a hint or an option makes a write is limited as one, but wanted as a search.
  const raised = effect === "mutating" &&
    ((basis === "annotation" && inferred === "read") || plainEffect === "read");
  const writes = effect !== "read" && !raised;
  const [own, rest] = splitObjects(definition.name.objects.filter((word) => !/^v?\d+$/.test(word)));
  const objects = [...new Set(stemsOf([...rest, ...own]))];
  const operations = operationsOf(definition, objects, writes, exposure.runsCode);
  const declared = operations.filter((one) => one.declared);
  const alsoReads = writes && declared.length > 1 && declared.some(({ verb }) => reads(verb));
  const lists = (!writes && isPlural(own.at(-1) ?? "")) || ((!writes || alsoReads) &&
    operations.some(({ verb: { action } }) => action.name === "list" || action.name === "search"));
  const { tool, classification } = profiled;
  const head = objects.at(-1) ?? "";
  return {
    tool,
    classification,
    index,
    server,
    definition,
    writes,
    alsoReads,
    objects,
    head,
    lists,
    operations,
  };
}

function operationsOf(
  { name, verbPhrases, parameters }: Definition,
  objects: string[],
  writes: boolean,
  runsCode: boolean,
): Operation[] {
  const operations = name.verbs.map((verb) => ({ verb, objects, declared: true }));
  for (
    const value of parameters.filter(picksAction).flatMap(({ values }) => values).slice(0, 100)
  ) {
    const parsed = readName(value);
    const all = [...new Set([...objects, ...stemsOf(parsed.objects)])];
    for (const verb of parsed.verbs) operations.push({ verb, objects: all, declared: true });
  }
  const implied = verbPhrases.map(({ verb }) => verb);
  for (const verb of new Set(runsCode ? [...implied, verbOf("execute")!] : implied)) {
    if (!name.verbs.includes(verb)) operations.push({ verb, objects, declared: false });
  }
  return writes
    ? operations
    : operations.filter(({ verb }) => reads(verb) || name.verbs[0] === verb);
}
