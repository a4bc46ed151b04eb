import type { VNode } from "preact";
import { adviceOf, labelOf } from "../../../report/findings.ts";
import { visible } from "../../../report/untrusted.ts";
import { RULES } from "../../../rules/list.ts";
import type { Finding } from "../../../rules/types.ts";
import { subjectOf } from "../model/marks.ts";
import { rowsNamed, type SourcedFinding } from "../model/session.ts";
import { serverLabel } from "../model/source.ts";
import { Link } from "../parts/buttons.tsx";
import { Badge } from "../parts/marks.tsx";
import { Name } from "../parts/names.tsx";
import { usePaging } from "../parts/paging.tsx";
import { usePage } from "../shell/page.ts";
import { ToolLink } from "../tool/tool-link.tsx";

interface Props {
  /** The findings of one rule at one severity. */
  group: readonly Finding[];
  /** Whether to say what each is about. */
  withSubjects?: boolean;
}

export function FindingCard({ group, withSubjects }: Props): VNode {
  const [first] = group;
  const [findings, more] = usePaging(
    group,
    3,
    ({ severity, waived }) => severity !== "note" && !waived,
  );
  return (
    <article class="card finding">
      <p class="name-list">
        <Badge label={labelOf(first)} />
        <span class="muted">
          <Name of={first.rule} />
        </span>
      </p>
      <h3>{RULES.find(({ id }) => id === first.rule)?.summary ?? first.rule}</h3>
      <ul>
        {findings.map((finding, index) => (
          <li key={index}>
            {withSubjects && <Subject finding={finding} />}
            <p>{visible(finding.message)}</p>
            {finding.path && <p class="hint">{visible(finding.path)}</p>}
          </li>
        ))}
      </ul>
      {more}
      <p class="remedy">{visible(adviceOf(first))}</p>
    </article>
  );
}

function Subject({ finding }: { finding: SourcedFinding }): VNode {
  const { run, open } = usePage();
  const { tool, server, source, path } = finding;
  const named = rowsNamed(run, tool, server).filter((row) => row.source === (source ?? row.source));
  const row = subjectOf(finding, named, ({ source, index }) => source.manifest.tools[index]);
  return (
    <p class="name-list">
      {row && <ToolLink row={row} finding={finding} />}
      {source && tool === "" && path === "/instructions" && (
        <Link onClick={() => open(source.file, finding)}>Instructions</Link>
      )}
      {server !== undefined && (run.sources.length > 1 || row === undefined) && (
        <span class="muted">{source ? serverLabel(source, run.sources) : visible(server)}</span>
      )}
      {row?.selected && <span class="badge">in the pack</span>}
    </p>
  );
}
