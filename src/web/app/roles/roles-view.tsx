import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { describeError } from "../../../manifest/errors.ts";
import { draftOf } from "../model/roles.ts";
import { Empty } from "../parts/empty.tsx";
import { ErrorProblem, Problem } from "../parts/problem.tsx";
import { usePage } from "../shell/page.ts";
import { CheckCards } from "./check-result.tsx";
import { PolicyDiff } from "./policy-diff.tsx";
import { RoleGrid } from "./role-grid.tsx";
import { Trials } from "./trials.tsx";

/** What each role of a project may do. A click changes a draft of the policy, and never the file. */
export function RolesView(): VNode {
  const { data, workspace: { roleEdits } } = usePage();
  const project = data.project!;
  const saved = useMemo(() => draftOf(project), []);
  const draft = useMemo(() => draftOf(project, roleEdits), [roleEdits]);
  const faults = new Map(
    draft.roles.flatMap(({ faults }) => faults.map((one) => [describeError(one), one])),
  );
  const unlocked = draft.roles[0]?.unlocked ?? [];
  return (
    <>
      {project.check && <CheckCards check={project.check} />}
      {draft.roles.length === 0 && (
        <Empty title="The policy has no role">Add one with toolfit init --role NAME.</Empty>
      )}
      {!project.check && unlocked.length > 0 && (
        <Problem
          cause={`Not locked as the policy states it, and so not served: ${unlocked.join(", ")}`}
          remedy="Run toolfit sync"
        />
      )}
      {draft.roles.length > 0 && (
        <div class="roles">
          <RoleGrid draft={draft} saved={saved} />
          <div class="stack">
            {[...faults].map(([key, error]) => <ErrorProblem key={key} error={error} />)}
            <PolicyDiff draft={draft} saved={saved} />
            <Trials draft={draft} root={project.root} />
          </div>
        </div>
      )}
    </>
  );
}
