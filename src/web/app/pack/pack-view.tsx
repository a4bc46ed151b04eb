import type { VNode } from "preact";
import { IncompleteProblem } from "../parts/problem.tsx";
import { usePage } from "../shell/page.ts";
import { Notes } from "./notes.tsx";
import { Profiles } from "./profiles.tsx";
import { ServerTable } from "./server-table.tsx";
import { ToolTable } from "./tool-table.tsx";
import { Totals } from "./totals.tsx";
import { Treemap } from "./treemap.tsx";

export function PackView(): VNode {
  const { servers, rows, isAsSaved } = usePage().run;
  return (
    <>
      {servers.map(({ file, analysis }) => (
        <IncompleteProblem key={file} name={analysis.server} why={analysis.incomplete} />
      ))}
      <section class="card overview" aria-label="Totals">
        <Totals />
        {rows.length > 0 && <Treemap />}
      </section>
      {servers.length > 1 && <ServerTable />}
      <ToolTable />
      <Notes />
      {!isAsSaved && <Profiles />}
    </>
  );
}
