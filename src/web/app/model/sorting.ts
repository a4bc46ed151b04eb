// The order and the filter of the tables of tools.
import { EFFECTS, RISKS } from "../../../manifest/types.ts";
import type { ToolClass } from "../../../pack/types.ts";
import type { Row } from "./session.ts";

type Order = (a: Row, b: Row) => number;

const alphabetical = new Intl.Collator("en", { numeric: true }).compare;

/** Orders classes by risk, and then by effect. */
export function byDanger(a: ToolClass, b: ToolClass): number {
  return RISKS.indexOf(a.risk) - RISKS.indexOf(b.risk) ||
    EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect);
}

const ORDERS = {
  name: (a, b) => alphabetical(a.name, b.name),
  server: (a, b) => alphabetical(a.source.manifest.server, b.source.manifest.server),
  tokens: (a, b) => a.tokens - b.tokens,
  risk: byDanger,
} satisfies Record<string, Order>;

export type Column = keyof typeof ORDERS;

export interface Sorting {
  column: Column;
  direction: "ascending" | "descending";
}

/** A column's natural direction, then the other, and then back to relevance. */
export function nextSorting(sorting: Sorting | undefined, column: Column): Sorting | undefined {
  const [first, second] = column === "tokens" || column === "risk"
    ? ["descending", "ascending"] as const
    : ["ascending", "descending"] as const;
  if (sorting?.column !== column) return { column, direction: first };
  return sorting.direction === first ? { column, direction: second } : undefined;
}

export function sorted(rows: readonly Row[], sorting: Sorting | undefined): readonly Row[] {
  if (sorting === undefined) return rows;
  const sign = sorting.direction === "ascending" ? 1 : -1;
  return rows.toSorted((a, b) => sign * ORDERS[sorting.column](a, b));
}

/** The items that have every word of a query in one of their texts. */
export function filtered<Item>(
  items: readonly Item[],
  query: string,
  textsOf: (item: Item) => string[],
): readonly Item[] {
  const words = query.toLowerCase().match(/\S+/g);
  if (words === null) return items;
  return items.filter((item) => {
    const text = textsOf(item).join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
