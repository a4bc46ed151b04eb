import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../../report/layout.ts";

/** The first of some items, and the button that shows them all. Drawing hundreds is felt. */
export function usePaging<Item>(
  items: readonly Item[],
  most: number,
): [shown: readonly Item[], button: VNode | false] {
  const [isOpen, setOpen] = useState(false);
  const button = items.length > most && (
    <button
      type="button"
      class="link more"
      onClick={() => setOpen(!isOpen)}
    >
      {isOpen ? `Show only the first ${most}` : `Show all ${count(items.length)}`}
    </button>
  );
  return [isOpen ? items : items.slice(0, most), button];
}
