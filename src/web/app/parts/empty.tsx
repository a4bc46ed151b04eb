import type { ComponentChildren, VNode } from "preact";
import { Button } from "./buttons.tsx";

interface Props {
  title: string;
  children: ComponentChildren;
  onAdd?: () => void;
}

/** What a view says when it has nothing to show. */
export function Empty({ title, children, onAdd }: Props): VNode {
  return (
    <section class="card empty">
      <h2>{title}</h2>
      <p class="muted">{children}</p>
      {onAdd && <Button class="button primary" onClick={onAdd}>Add a tool list</Button>}
    </section>
  );
}
