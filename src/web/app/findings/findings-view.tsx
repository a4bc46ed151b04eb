import type { VNode } from "preact";
import { groupFindings, tally } from "../../../report/findings.ts";
import { visible } from "../../../report/untrusted.ts";
import { serverLabel } from "../model/source.ts";
import {
  findingsIn,
  type RowActions,
  rowsNamed,
  type SourcedFinding,
  type Study,
} from "../model/study.ts";
import { Empty } from "../parts/empty.tsx";
import { Name } from "../parts/name.tsx";
import { FindingCard } from "./finding-card.tsx";

interface Props extends RowActions {
  study: Study;
}

export function FindingsView({ study, onOpen }: Props): VNode {
  const findings = findingsIn(study);
  if (findings.length === 0) {
    return (
      <Empty title="No findings">No rule found anything in these tools or in their pack.</Empty>
    );
  }
  function subject({ tool, server, source }: SourcedFinding): VNode {
    const row = rowsNamed(study, tool, server).find((row) => row.source === (source ?? row.source));
    const isNamed = server !== undefined && (study.sources.length > 1 || row === undefined);
    return (
      <p class="name-list">
        {row && (
          <button type="button" class="link" onClick={() => onOpen(row)}>
            <Name of={tool} />
          </button>
        )}
        {isNamed && (
          <span class="muted">
            {source ? serverLabel(source, study.sources) : visible(server)}
          </span>
        )}
        {row?.selected && <span class="badge">in the pack</span>}
      </p>
    );
  }
  return (
    <>
      <h2 class="headline">{tally(findings)}</h2>
      <div class="findings">
        {groupFindings(findings).map((group) => {
          const [{ rule, severity, waived }] = group;
          return <FindingCard key={`${rule} ${severity} ${waived}`} {...{ group, subject }} />;
        })}
      </div>
    </>
  );
}
