import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../../report/layout.ts";

/** The first of some items, and the button that shows them all. Drawing hundreds is felt. */
export function usePaging<Item>(
  items: readonly Item[],
  most: number,
): [shown: readonly Item[], button: VNode | false] {
  const [isOpen, setOpen] = useState(false);
  // A few more are shown in place of the button.
  const isLong = items.length > most * 1.25;
  const button = isLong && (
    <button
      type="button"
      class="link more"
      onClick={() => setOpen(!isOpen)}
    >
      {isOpen ? `Show only the first ${most}` : `Show all ${count(items.length)}`}
    </button>
  );
  return [isLong && !isOpen ? items.slice(0, most) : items, button];
}
