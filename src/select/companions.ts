import { STEPS } from "../language/lexicon/steps.ts";
import { rowsOf, sidesOf } from "../language/phrases.ts";
import { stem, wordSet } from "../language/words.ts";
import { type Catalog, type Entry, stemsOf } from "./catalog.ts";
import { coverage } from "./match.ts";

/** The ways in which a tool can be needed for the sake of another. */
export const TIES = ["supplies", "sameObject", "kin", "step", "mentioned", "entry"] as const;

/** One such way. */
export type Tie = (typeof TIES)[number];

/** What the likely tools say for another tool: each tie's strength, from 0 to 1, and its reason. */
export type Support = Partial<Record<Tie, { strength: number; reason: string }>>;

// Only the likeliest tools bring others with them, which also keeps the work linear.
const MOST_LEADERS = 16;
const LEAST_CHANCE = 0.04;
const IDENTIFIERS = wordSet(
  "id ids iid gid uid uuid sid key slug number sha ref arn name path url",
);
const CALL_FIRST =
  /\b(?:call|use|run|invoke)(?:ed)? (?:this|it)(?: tool)? (?:first|before)|\b(?:required|must be called|always call\w*) (?:before|first)|\bstart here\b|\bfirst step\b/i;

let steps: [string[][], string[][]][] | undefined;

/** Finds the tools that the likely ones need: to supply an id, or as a step taken for granted. */
export function findSupport(catalog: Catalog, chances: readonly number[]): Support[] {
  const { entries } = catalog;
  const support = entries.map((): Support => ({}));
  const leaders = [...entries.keys()].filter((index) => chances[index] >= LEAST_CHANCE)
    .sort((a, b) => chances[b] - chances[a]).slice(0, MOST_LEADERS);
  const peers = Map.groupBy(entries.keys(), (index) => entries[index].server);
  const served = new Set<number>();
  for (const leader of leaders) {
    const entry = entries[leader];
    const others = peers.get(entry.server)!.filter((index) => index !== leader);
    const credit = (index: number, tie: Tie, fit: number, reason: string): void => {
      const strength = fit * Math.sqrt(chances[leader]);
      if (strength > (support[index][tie]?.strength ?? 0)) {
        support[index][tie] = { strength, reason };
      }
    };
    const { name } = entry.tool;
    const needs = identifiersOf(entry);
    const mentions = mentionsOf(entry);
    const implied = stepsAfter(entry);
    for (const index of others) {
      const other = entries[index];
      const finds = findingPower(other);
      for (const { parameter, stems, weight } of finds > 0 ? needs : []) {
        const fit = Math.max(
          ...other.operations.map(({ objects }) => overlap(catalog, stems, objects, entry.objects)),
          overlap(catalog, stems, other.objects, entry.objects),
        );
        if (fit > 0) credit(index, "supplies", fit * finds * weight, `supplies ${parameter}`);
      }
      const shared = overlap(catalog, entry.objects, other.objects, []);
      if (shared > 0) credit(index, "sameObject", shared, `goes with ${name}`);
      const kin = Math.max(
        0,
        ...other.objects.map((term) => catalog.rarity(term) * (entry.terms.get(term) ?? 0)),
      );
      if (kin > 0) credit(index, "kin", kin, `goes with ${name}`);
      if (mentions.has(other.tool.name)) {
        credit(index, "mentioned", mentions.size ** -0.5, `named by ${name}`);
      }
      if (implied.some((stems) => says(other, stems))) {
        credit(index, "step", 1, `a step for ${name}`);
      }
      if (!served.has(entry.server) && isEntryPoint(catalog, other)) {
        credit(index, "entry", 1, "a starting point");
      }
    }
    served.add(entry.server);
  }
  return support;
}

/** The things that a tool must be given by id, and that another tool may have to find first. */
export function identifiersOf(
  entry: Entry,
): { parameter: string; stems: string[]; weight: number }[] {
  return entry.definition.parameters
    .filter(({ words, depth, required }) =>
      (depth === 0 || required) && IDENTIFIERS.has(words.at(-1)!)
    )
    .slice(0, 12)
    .map(({ name, words, required }) => {
      const stems = stemsOf(words.filter((word) => !IDENTIFIERS.has(word)));
      const readable = /^(name|path|url)$/.test(words.at(-1)!);
      return {
        parameter: name.slice(0, 40),
        stems: stems.length > 0 ? stems : entry.objects,
        weight: (required ? 1 : 0.6) * (readable ? 0.7 : 1),
      };
    });
}

/** How well a tool finds things without being told their ids. */
export function findingPower({ writes, operations, tool }: Entry): number {
  if (writes) return 0;
  if (operations.some(({ verb }) => /^(list|search)$/.test(verb.action.name))) return 1;
  return tool.name.endsWith("s") ? 0.9 : 0.4;
}

/** How far two sets of stems are about the same thing. `context` may stand in the second freely. */
function overlap(catalog: Catalog, wanted: string[], offered: string[], context: string[]): number {
  if (!wanted.some((term) => offered.includes(term))) return 0;
  const found = coverage(catalog, wanted, (term) => Number(offered.includes(term))) ?? 0;
  const expected = (term: string): number =>
    Number(wanted.includes(term) || context.includes(term));
  return Math.sqrt(found) * (coverage(catalog, offered, expected) ?? 0);
}

/** The words of a definition that could be other tools' names. */
function mentionsOf({ definition: { description, parameters }, tool }: Entry): Set<string> {
  const text = [description, ...parameters.slice(0, 50).map((p) => p.description.slice(0, 400))];
  const names = text.join(" ").match(/\b[a-zA-Z]{1,40}(?:[_-]\w{1,60}|[A-Z][a-z]{1,40}){1,8}/g) ??
    [];
  const separator = /[_-]/.exec(tool.name)?.[0] ?? "";
  return new Set(names.filter((name) => name !== tool.name && name.includes(separator)));
}

function stepsAfter(entry: Entry): string[][] {
  const toStems = (phrases: string[]): string[][] => phrases.map((p) => p.split(" ").map(stem));
  steps ??= rowsOf(STEPS).map(sidesOf).map(([left, right]) => [toStems(left), toStems(right)]);
  return steps.flatMap(([left, right]) => left.some((stems) => says(entry, stems)) ? right : []);
}

function says({ terms }: Entry, stems: readonly string[]): boolean {
  return stems.every((term) => terms.get(term) === 1);
}

/** A search over everything, or a tool that says that it comes first. */
function isEntryPoint(catalog: Catalog, entry: Entry): boolean {
  const { writes, operations, objects, definition } = entry;
  const general = !writes && operations.some(({ verb }) => verb.action.name === "search") &&
    objects.every((term) => term === "post" || catalog.rarity(term) < 0.15);
  return general || CALL_FIRST.test(definition.description);
}
