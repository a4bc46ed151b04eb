import type { VNode } from "preact";
import type { Replay } from "../../../drift/types.ts";
import { tally } from "../../../report/drift/groups.ts";
import { headline, outcomeOf, remarks } from "../../../report/drift/replay.ts";
import { visible } from "../../../report/untrusted.ts";
import { ChangeList } from "../diff/change-list.tsx";
import { Card } from "../parts/card.tsx";
import { Outcome } from "../parts/marks.tsx";

/** `lists` names what was saved, and what is there today. */
export function ReplayResult(
  { result, lists }: { result: Replay; lists: readonly (string | undefined)[] },
): VNode {
  const [saved, today] = lists.map((name) => name && visible(name));
  const isClean = outcomeOf(result) === "pass";
  const title = <Outcome isClean={isClean}>{visible(result.server)}: {headline(result)}</Outcome>;
  return (
    <Card title={title} aside={<p class="muted">{tally(result.summary)}</p>}>
      <p class="muted">Saved: {saved}{today && `. Today: ${today}`}</p>
      <ChangeList changes={result.changes} />
      {remarks(result, (names) => visible(names.join(", ")), visible).map((remark) => (
        <p key={remark} class="muted">{remark}</p>
      ))}
    </Card>
  );
}
