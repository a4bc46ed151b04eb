import type { VNode } from "preact";
import { count } from "../../../report/layout.ts";
import { visible } from "../../../report/untrusted.ts";
import type { Row } from "../model/session.ts";
import { serverLabel } from "../model/source.ts";
import { RiskMark } from "../parts/marks.tsx";
import { usePage } from "../shell/page.ts";
import { ToolLink } from "../tool/tool-link.tsx";

export function ToolRow({ row, costliest }: { row: Row; costliest: number }): VNode {
  const { run: { sources }, toggle } = usePage();
  return (
    <tr class={row.selected ? "kept" : ""}>
      <td class="keep">
        <input
          type="checkbox"
          aria-label={`Keep ${visible(row.name)}`}
          checked={row.selected}
          onChange={() => toggle(row)}
        />
      </td>
      <th scope="row">
        <ToolLink row={row} />
      </th>
      {sources.length > 1 && <td class="server">{serverLabel(row.source, sources)}</td>}
      <td class="tokens">
        {count(row.tokens)}
        <span class="bar">
          <span style={{ width: `${100 * row.tokens / costliest}%` }} />
        </span>
      </td>
      <td>
        <RiskMark risk={row.risk} />
      </td>
      <td class="why">{visible(row.reasons[0] ?? "")}</td>
    </tr>
  );
}
