import type { VNode } from "preact";
import { visible } from "../../../report/untrusted.ts";
import type { PastComparison } from "../model/history.ts";
import { Button, Link } from "../parts/buttons.tsx";
import { Card } from "../parts/card.tsx";

interface Props {
  history: readonly PastComparison[];
  onShow: (past: PastComparison) => void;
  onClear: () => void;
}

export function History({ history, onShow, onClear }: Props): VNode | null {
  if (history.length === 0) return null;
  return (
    <Card
      title="Past comparisons"
      aside={<Button onClick={onClear}>Clear them</Button>}
    >
      <ul class="stack tight">
        {history.map((past) => (
          <li key={past.time} class="name-list">
            <Link onClick={() => onShow(past)}>
              {visible(past.comparison.sources.map(({ label }) => label).join(" → "))}
            </Link>
            <span class="muted">
              {new Date(past.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
            </span>
          </li>
        ))}
      </ul>
      <p class="hint">They are kept in this browser only.</p>
    </Card>
  );
}
