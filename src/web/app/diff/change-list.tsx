import type { VNode } from "preact";
import { isAttack } from "../../../drift/order.ts";
import type { Change } from "../../../drift/types.ts";
import { type ChangeGroup, groupChanges } from "../../../report/drift/groups.ts";
import { visible } from "../../../report/untrusted.ts";
import { Badge } from "../parts/marks.tsx";
import { NameList } from "../parts/names.tsx";
import { usePaging } from "../parts/paging.tsx";
import { Segments } from "./segments.tsx";
import { ValueDiff } from "./value-diff.tsx";

/** Changes, most dangerous first, with one entry for each cause however many tools have it. */
export function ChangeList({ changes }: { changes: readonly Change[] }): VNode | null {
  const [groups, more] = usePaging(entriesOf(changes), 25, ({ change }) => isDangerous(change));
  if (groups.length === 0) return null;
  return (
    <>
      <ul class="changes">
        {groups.map((group, index) => <Entry key={index} {...group} />)}
      </ul>
      {more}
    </>
  );
}

function Entry({ change, tools, dangers }: ChangeGroup): VNode {
  const example = tools.length > 1 ? change.tool : undefined;
  return (
    <li>
      <div class="name-list">
        {badgesOf(change).map((label) => <Badge key={label} label={label} />)}
      </div>
      <div class="stack tight">
        {tools.length > 0 && <NameList names={tools} max={isDangerous(change) ? Infinity : 5} />}
        <p>{visible(change.message)}</p>
        {isOfText(change)
          ? (
            <p class="words">
              <Segments of={change.words!} />
            </p>
          )
          : <ValueDiff change={change} of={example} isWhole={isAttack(change)} />}
        {dangers.map(({ danger, tools: some }) => (
          <p key={danger.message} class="danger">
            {visible(danger.message)} {some.length < tools.length && <NameList names={some} />}
          </p>
        ))}
      </div>
    </li>
  );
}

function badgesOf(change: Change): string[] {
  const { kind, verdict, also, risk } = change;
  const danger = isAttack(change) ? "poisoned" : risk === "high" && "high risk";
  return [danger, kind === "added" ? "added" : verdict, also].filter((label) =>
    typeof label === "string"
  );
}

function isDangerous({ verdict, also, risk, dangers = [] }: Change): boolean {
  return verdict === "risky" || also === "risky" || risk === "high" || dangers.length > 0;
}

/** One diff stands for a whole entry, so tools whose values differ get an entry each. */
function entriesOf(changes: readonly Change[]): ChangeGroup[] {
  const places = new Map(changes.map((change, place) => [change, place]));
  const alike = Map.groupBy(
    changes,
    (change) =>
      isOfText(change)
        ? badgesOf(change).join()
        : JSON.stringify([change.before, change.after, badgesOf(change)]),
  );
  return [...alike.values()].flatMap((some) => groupChanges(some, true))
    .sort((a, b) => places.get(a.change)! - places.get(b.change)!);
}

function isOfText({ words = [], after }: Change): boolean {
  return words.length > 0 && typeof after !== "object";
}
