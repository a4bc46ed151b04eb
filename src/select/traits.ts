import { groupBy } from "../manifest/collections.ts";
import { type Catalog, coverage, perCatalog } from "./catalog.ts";
import type { Entry } from "./entry.ts";
import { type Columns, columns, TRAITS } from "./signals.ts";
import { findingPower, identifiersOf } from "./ties.ts";

const CALL_FIRST =
  /\b(?:call|use|run|invoke)(?:ed)? (?:this|it)(?: tool| function)? (?:first|before)|\b(?:required|must be called|always call\w*) (?:before|first)|\bstart here\b|\bfirst step\b/i;

/** What each tool is like among those of its server, whatever the task. */
export const traitsOf: (catalog: Catalog) => Columns<typeof TRAITS> = perCatalog((catalog) => {
  const { entries } = catalog;
  const traits = columns(TRAITS, entries.length);
  traits.bias.fill(1);
  for (const indexes of groupBy(entries.keys(), (index) => entries[index].server).values()) {
    const peers = indexes.map((index) => entries[index]);
    const wanted = tally(peers, (peer) => identifiersOf(peer).flatMap(({ stems }) => stems));
    const named = tally(peers, ({ objects }) => objects);
    const share = (count: number = 0): number => Math.sqrt(count / peers.length);
    const wordiness = peers.map(({ definition }) => Math.log(20 + definition.description.length));
    const usual = wordiness.reduce((a, b) => a + b) / peers.length;
    for (const [position, index] of indexes.entries()) {
      const entry = entries[index];
      const { operations, definition: { parameters, description } } = entry;
      const own = entry.objects.filter((term) => named.get(term)! < 0.7 * peers.length);
      const does = (action: RegExp): number =>
        Number(operations.some(({ verb, declared }) => declared && action.test(verb.action.name)));
      traits.size[index] = Math.log(peers.length);
      traits.hub[index] = findingPower(entry) *
        (coverage(catalog, own, (term) => share(wanted.get(term))) ?? 0);
      const searchesAll = !entry.writes && does(/^search$/) && own.every((term) => term === "post");
      traits.entry[index] = Number(searchesAll || CALL_FIRST.test(description));
      traits.searches[index] = does(/^search$/);
      traits.creates[index] = does(/^create$/);
      traits.updates[index] = does(/^(update|write)$/);
      traits.steers[index] = steers(entry) ? 1 / (1 + own.length) : 0;
      traits.removes[index] = does(/^(delete|clear|cancel|stop)$/);
      traits.length[index] = Math.min(4, own.length) / 4;
      traits.position[index] = position / peers.length;
      traits.wordy[index] = wordiness[position] - usual;
      traits.free[index] = Number(!parameters.some(({ required }) => required));
      traits.operations[index] = Math.log(1 + operations.filter(({ declared }) => declared).length);
    }
  }
  return traits;
});

/** Whether a tool only sets where or how the others work, as going to a page does. */
function steers({ operations: [main], objects }: Entry): boolean {
  if (main === undefined) return false;
  return /^(navigate|connect|emulate)$/.test(main.verb.action.name) ||
    /^(use|select|switch|resize|hover|scroll)$/.test(main.verb.word) ||
    (/^(start|stop)$/.test(main.verb.word) &&
      objects.some((term) => /^(trace|profil)$/.test(term))) ||
    (main.verb.word === "open" && objects.includes("url")) ||
    (main.verb.word === "set" &&
      objects.some((term) => /^(default|activ|current|context)$/.test(term)));
}

/** In how many of the tools each key turns up. */
function tally(entries: readonly Entry[], keysOf: (entry: Entry) => string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const entry of entries) {
    for (const key of new Set(keysOf(entry))) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}
