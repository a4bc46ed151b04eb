import type { ComponentChildren, VNode } from "preact";

/** Values beside their labels. One that is `false` is left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(of).map(([label, value]) =>
        value !== false && (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        )
      )}
    </dl>
  );
}
