import type { VNode } from "preact";
import { noteRows } from "../../../report/analysis/parts.ts";
import { visible } from "../../../report/untrusted.ts";
import type { NearMiss } from "../../../select/types.ts";
import { rowsNamed } from "../model/session.ts";
import { Link } from "../parts/buttons.tsx";
import { Card } from "../parts/card.tsx";
import { usePaging } from "../parts/paging.tsx";
import { usePage } from "../shell/page.ts";
import { ToolLink } from "../tool/tool-link.tsx";

const MAX_NAMED = 6;

/** What the selection understood, held back and missed. */
export function Notes(): VNode | null {
  const { heldBack, runnersUp, ...rest } = usePage().run.result.selection;
  const remarks = noteRows({ ...rest, heldBack: [], runnersUp: [] }, MAX_NAMED);
  if (remarks.length + heldBack.length + runnersUp.length === 0) return null;
  return (
    <Card title="Worth a second look">
      <dl class="facts">
        {remarks.map(({ label, text }) => (
          <div key={text}>
            <dt>{label}</dt>
            <dd>{visible(text)}</dd>
          </div>
        ))}
        <NearMisses title="Held back" misses={heldBack} />
        <NearMisses title="Runners-up" misses={runnersUp} />
      </dl>
    </Card>
  );
}

/** Tools that were left out though the task may need them, each a click from being kept. */
function NearMisses({ title, misses }: { title: string; misses: NearMiss[] }): VNode | null {
  const [listed, more] = usePaging(misses, 5);
  if (misses.length === 0) return null;
  return (
    <div>
      <dt>{title}</dt>
      <dd>{listed.map((miss, place) => <Miss key={place} {...miss} />)}{more}</dd>
    </div>
  );
}

function Miss({ tool, server, reason }: NearMiss): VNode {
  const { run, toggle } = usePage();
  // Of lists that share a server name, one may have kept its tool of this name.
  const named = rowsNamed(run, tool, server);
  const row = named.find((row) => !row.selected && row.reasons.includes(reason)) ?? named[0];
  return (
    <p class="miss">
      <ToolLink row={row} />
      <span class="muted">{visible(reason)}</span>
      <Link aria-label={`Keep it: ${visible(tool)}`} onClick={() => toggle(row)}>Keep it</Link>
    </p>
  );
}
