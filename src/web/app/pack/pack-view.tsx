import type { VNode } from "preact";
import type { Choices } from "../model/choices.ts";
import type { RowActions, Study } from "../model/study.ts";
import { Problem } from "../parts/problem.tsx";
import { Notes } from "./notes.tsx";
import { Profiles } from "./profiles.tsx";
import { ToolTable } from "./tool-table.tsx";
import { Totals } from "./totals.tsx";
import { Treemap } from "./treemap.tsx";

interface Props extends RowActions {
  study: Study;
  onChoose: (change: Choices) => void;
}

export function PackView({ study, onChoose, ...actions }: Props): VNode {
  return (
    <>
      {study.result.servers.map(({ server, incomplete }, index) =>
        incomplete !== undefined && (
          <Problem key={index} cause={`${server}: The tool list is incomplete: ${incomplete}`} />
        )
      )}
      <section class="card overview" aria-label="Totals">
        <Totals study={study} />
        {study.rows.length > 0 && <Treemap study={study} {...actions} />}
      </section>
      <ToolTable study={study} {...actions} />
      <Notes study={study} {...actions} />
      {!study.isAsSaved && <Profiles study={study} onChoose={onChoose} />}
    </>
  );
}
