import type { ComponentChildren, VNode } from "preact";

interface Props {
  label?: string;
  look?: string;
  /** One that ends in `:` is over figures. */
  headings: readonly string[];
  children: ComponentChildren;
}

/** A table of these rows under plain headings. */
export function Table({ label, look, headings, children }: Props): VNode {
  const cells = headings.map((text) => (
    <th key={text} class={text.endsWith(":") ? "figure" : undefined}>{text.replace(/:$/, "")}</th>
  ));
  return (
    <table class={look} aria-label={label}>
      <thead>
        <tr>{cells}</tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** Lets a table that is wider than the screen be scrolled, with the keyboard too. */
export function Scroller(
  { label, children }: { label: string; children: ComponentChildren },
): VNode {
  return <div class="scroller" tabIndex={0} role="group" aria-label={label}>{children}</div>;
}
