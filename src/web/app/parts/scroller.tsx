import type { ComponentChildren, VNode } from "preact";

/** Lets a table that is wider than the screen be scrolled, with the keyboard too. */
export function Scroller(
  { label, children }: { label: string; children: ComponentChildren },
): VNode {
  return <div class="scroller" tabIndex={0} role="group" aria-label={label}>{children}</div>;
}
