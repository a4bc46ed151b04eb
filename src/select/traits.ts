import type { Catalog } from "./catalog.ts";
import { findingPower, identifiersOf } from "./companions.ts";
import { coverage } from "./match.ts";

export function traitsOf(catalog: Catalog): Record<string, number>[] {
  const { entries } = catalog;
  const wanted = new Map<string, number>();
  const named = new Map<string, number>();
  for (const entry of entries) {
    for (const term of new Set(identifiersOf(entry).flatMap(({ stems }) => stems))) {
      wanted.set(term, (wanted.get(term) ?? 0) + 1);
    }
    for (const term of entry.objects) named.set(term, (named.get(term) ?? 0) + 1);
  }
  const n = entries.length;
  return entries.map((entry, index) => {
    const has = (re: RegExp) =>
      +entry.operations.some(({ verb, declared }) => declared && re.test(verb.action.name));
    const own = entry.objects.filter((t) => catalog.rarity(t) > 0.1);
    return {
      size: Math.log(n),
      hub: findingPower(entry) *
        (coverage(catalog, own, (t) => Math.sqrt((wanted.get(t) ?? 0) / n)) ?? 0),
      core: coverage(catalog, own, (t) => Math.sqrt(((named.get(t) ?? 1) - 1) / n)) ?? 0.5,
      finds: findingPower(entry),
      searches: has(/^search$/),
      creates: has(/^create$/),
      updates: has(/^(update|write)$/),
      high: +(entry.classification.risk === "high"),
      length: Math.min(4, own.length) / 4,
      position: index / n,
      free: +!entry.definition.parameters.some((p) => p.required),
      params: Math.log(1 + entry.definition.parameters.length) / 3,
      ops: Math.log(1 + entry.operations.filter((o) => o.declared).length),
    };
  });
}
