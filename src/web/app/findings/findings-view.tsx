import type { VNode } from "preact";
import { groupFindings, tally } from "../../../report/findings.ts";
import { findingsIn } from "../model/session.ts";
import { labelOf } from "../model/source.ts";
import { Empty } from "../parts/empty.tsx";
import { usePage } from "../shell/page.ts";
import { FindingCard } from "./finding-card.tsx";

export function FindingsView(): VNode {
  const { run, workspace: { sources } } = usePage();
  const findings = findingsIn(run);
  const unticked = sources.filter((one) => !run.sources.includes(one));
  return (
    <>
      {findings.length > 0
        ? <h2 class="headline">{tally(findings)}</h2>
        : (
          <Empty title="No findings">
            No rule found anything in the ticked lists or in their pack.
          </Empty>
        )}
      {unticked.length > 0 && (
        <p class="muted">
          Not ticked, and so not checked: {unticked.map((one) => labelOf(one, sources)).join(", ")}.
        </p>
      )}
      <div class="findings">
        {groupFindings(findings).map((group) => {
          const [{ rule, severity, waived }] = group;
          return <FindingCard key={`${rule} ${severity} ${waived}`} group={group} withSubjects />;
        })}
      </div>
    </>
  );
}
