import type { VNode } from "preact";
import { count } from "../../../report/layout.ts";
import { serverLabel } from "../model/source.ts";
import { Card } from "../parts/card.tsx";
import { Table } from "../parts/table.tsx";
import { usePage } from "../shell/page.ts";

/** Each server's totals, the costliest first. The treemap has no room to name a small one. */
export function ServerTable(): VNode {
  const { servers, sources } = usePage().run;
  const rows = servers.map(({ analysis }, at) => ({ ...analysis.summary, source: sources[at] }))
    .sort((a, b) => b.allTokens - a.allTokens);
  return (
    <Card title="Servers">
      <Table label="Servers" headings={["Server", "Tools kept:", "Tokens kept:"]}>
        {rows.map(({ source, selectedCount, allTools, selectedTokens, allTokens }) => (
          <tr key={source.file}>
            <th scope="row">{serverLabel(source, sources)}</th>
            <td class="figure">{count(selectedCount)} of {count(allTools)}</td>
            <td class="figure">{count(selectedTokens)} of {count(allTokens)}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
