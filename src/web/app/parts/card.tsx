import type { ComponentChildren, VNode } from "preact";

interface Props {
  title: ComponentChildren;
  /** What stands across from the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** One section of a view. */
export function Card({ title, aside, children }: Props): VNode {
  return (
    <section class="card">
      <div class="card-head">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
