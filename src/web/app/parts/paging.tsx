import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../../report/layout.ts";
import { Link } from "./buttons.tsx";

/**
 * The first of some items, and the button that shows them all. Drawing hundreds is felt.
 * An item that `isDangerous` is never held back.
 */
export function usePaging<Item>(
  items: readonly Item[],
  max: number,
  isDangerous?: (item: Item) => boolean,
): [shown: readonly Item[], button: VNode | false] {
  const [isOpen, setOpen] = useState(false);
  const first = items.filter((item, index) => index < max || isDangerous?.(item));
  // A few more are shown in place of the button.
  const isLong = items.length > first.length + max / 4;
  const label = isOpen ? "Show fewer" : `Show all ${count(items.length)}`;
  const button = isLong && <Link class="link more" onClick={() => setOpen(!isOpen)}>{label}</Link>;
  return [isLong && !isOpen ? first : items, button];
}
