import type { VNode } from "preact";
import { countChanges } from "../../../drift/order.ts";
import type { CheckResult } from "../../../policy/plan/types.ts";
import { baseNotes, placeOf, roleChanges, verdict } from "../../../report/check/wording.ts";
import { tally } from "../../../report/drift/groups.ts";
import { visible } from "../../../report/untrusted.ts";
import { ChangeList } from "../diff/change-list.tsx";
import { Card } from "../parts/card.tsx";
import { Badge, Outcome } from "../parts/marks.tsx";

/** What `check` found, with each server's drift. It stays as it is, whatever the user edits. */
export function CheckCards({ check }: { check: CheckResult }): VNode {
  const { status, problems, servers, base } = check;
  return (
    <>
      <Card title={<Outcome isClean={status === "passed"}>{verdict(check)}</Outcome>}>
        {problems.length > 0 && (
          <ul class="changes">
            {problems.map((problem, index) => (
              <li key={index}>
                <div class="name-list">
                  <Badge label={problem.severity} />
                </div>
                <div>
                  <p>{visible([placeOf(problem), problem.message].filter(Boolean).join(": "))}</p>
                  <p class="muted">{visible(problem.remedy)}</p>
                </div>
              </li>
            ))}
          </ul>
        )}
      </Card>
      {base && (
        <Card title={`Since ${visible(base.ref)}`}>
          <ul class="stack tight">
            {[
              ...baseNotes(base),
              ...base.roles.flatMap((diff) =>
                roleChanges(diff).flatMap(([lead, all]) =>
                  all.map((text) => `${diff.role} ${lead} ${text}`)
                )
              ),
            ].map((line) => <li key={line}>{visible(line)}</li>)}
          </ul>
        </Card>
      )}
      {servers.filter(({ changes }) => changes.length > 0).map(({ name, changes }) => (
        <Card
          key={name}
          title={`${visible(name)}: the lock → the server today`}
          aside={<p class="muted">{tally(countChanges(changes))}</p>}
        >
          <ChangeList changes={changes} />
        </Card>
      ))}
    </>
  );
}
