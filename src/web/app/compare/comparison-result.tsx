import type { VNode } from "preact";
import type { Comparison } from "../../../compare/types.ts";
import { tally } from "../../../report/drift/groups.ts";
import { visible } from "../../../report/untrusted.ts";
import { ChangeList } from "../diff/change-list.tsx";
import { Card } from "../parts/card.tsx";
import { IncompleteProblem } from "../parts/problem.tsx";
import { Counterparts } from "./counterparts.tsx";
import { SideBySide } from "./side-by-side.tsx";

export function ComparisonResult({ comparison }: { comparison: Comparison }): VNode {
  const { sources, history, migrations } = comparison;
  const route = ({ from, to }: { from: number; to: number }): string =>
    visible(`${sources[from].label} → ${sources[to].label}`);
  return (
    <>
      {sources.map(({ label, incomplete }) => (
        <IncompleteProblem key={label} name={label} why={incomplete} />
      ))}
      <SideBySide comparison={comparison} />
      {history.map((step) => (
        <Card
          key={step.to}
          title={route(step)}
          aside={<p class="muted">{tally(step.summary) || "No change"}</p>}
        >
          <ChangeList changes={step.changes} />
        </Card>
      ))}
      {migrations.map((migration) => (
        <Counterparts key={migration.to} title={route(migration)} migration={migration} />
      ))}
    </>
  );
}
