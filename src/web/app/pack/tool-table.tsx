import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { descriptionOf } from "../../../manifest/tool.ts";
import type { PageAnalysis, Row } from "../model/session.ts";
import { type Column, filtered, nextSorting, sorted } from "../model/sorting.ts";
import { Card } from "../parts/card.tsx";
import { Filter, Radios } from "../parts/fields.tsx";
import { usePaging } from "../parts/paging.tsx";
import { usePage } from "../shell/page.ts";
import { ToolRow } from "./tool-row.tsx";

const FIRST_ROWS = 20;

const SCOPES: Record<string, (row: Row) => boolean> = {
  "All": () => true,
  "In the pack": ({ selected }) => selected,
  "Left out": ({ selected }) => !selected,
};

export function ToolTable(): VNode {
  const { run, preferences: { query = "", scope = "All", sorting }, prefer } = usePage();
  const matching = sorted(filtered(useSteadyRows(run, scope), query, textsOf), sorting);
  const [rows, more] = usePaging(
    matching,
    FIRST_ROWS,
    ({ selected, risk }) => selected && risk === "high",
  );
  const costliest = run.rows.reduce((most, { tokens }) => Math.max(most, tokens), 1);

  const heading = (column: Column, title: string): VNode => (
    <th class={column} aria-sort={sorting?.column === column ? sorting.direction : undefined}>
      <button
        type="button"
        onClick={() =>
          prefer({ sorting: nextSorting(sorting, column) })}
      >
        {title}
      </button>
    </th>
  );
  const filters = (
    <div class="filters">
      <Filter value={query} onChange={(query) => prefer({ query })} />
      <div class="segments" role="radiogroup" aria-label="Show">
        <Radios
          name="scope"
          values={Object.keys(SCOPES)}
          value={scope}
          onChange={(scope) => prefer({ scope })}
        />
      </div>
    </div>
  );
  return (
    <Card title="Tools" aside={filters}>
      <table class="tools" aria-label="Tools">
        <thead>
          <tr>
            <th class="keep">
              <span class="for-readers">In the pack</span>
            </th>
            {heading("name", "Tool")}
            {run.sources.length > 1 && heading("server", "Server")}
            {heading("tokens", "Tokens")}
            {heading("risk", "Risk")}
            <th class="why">Why</th>
          </tr>
        </thead>
        <tbody>
          {/* Keyed by place, since a new task brings mostly other tools, and rows are slow to make. */}
          {rows.map((row, place) => <ToolRow key={place} row={row} costliest={costliest} />)}
        </tbody>
      </table>
      {rows.length === 0 && <p class="muted">No tool matches.</p>}
      {more}
    </Card>
  );
}

function textsOf({ name, risk, effect, index, source: { manifest } }: Row): string[] {
  return [name, manifest.server, risk, effect, descriptionOf(manifest.tools[index])];
}

/** A tick must not move or remove the row under the pointer, so only other choices change the rows. */
function useSteadyRows({ rows, sources, options }: PageAnalysis, scope: string): Row[] {
  const { include: _include, exclude: _exclude, ...others } = options;
  const listed = useMemo(
    () => ({ order: rows.map(({ id }) => id), seen: new Set<string>() }),
    [sources, scope, JSON.stringify(others)],
  );
  for (const { id } of rows.filter(SCOPES[scope])) listed.seen.add(id);
  const current = new Map(rows.map((row) => [row.id, row]));
  return listed.order.filter((id) => listed.seen.has(id)).map((id) => current.get(id)!);
}
