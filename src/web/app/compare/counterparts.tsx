import type { VNode } from "preact";
import type { Migration } from "../../../compare/types.ts";
import { count, counted } from "../../../report/layout.ts";
import { Card } from "../parts/card.tsx";
import { Name, NameList } from "../parts/names.tsx";
import { usePaging } from "../parts/paging.tsx";
import { Table } from "../parts/table.tsx";

/** What a move from one server to another would take. */
export function Counterparts({ title, migration }: { title: string; migration: Migration }): VNode {
  const { counterparts, unmatched } = migration;
  const [pairs, more] = usePaging(counterparts, 12);
  const all = counted(counterparts.length + unmatched.length, "tool");
  return (
    <Card
      title={title}
      aside={<p class="muted">Likely counterparts for {count(counterparts.length)} of {all}</p>}
    >
      {pairs.length > 0 && (
        <Table headings={["Tool", "Likely counterpart", "Alike:"]}>
          {pairs.map(({ from, to, similarity }) => (
            <tr key={from}>
              <td>
                <Name of={from} />
              </td>
              <td>
                <Name of={to} />
              </td>
              <td class="figure">{Math.round(similarity * 100)}%</td>
            </tr>
          ))}
        </Table>
      )}
      {more}
      {unmatched.length > 0 && (
        <p class="muted">
          None for <NameList names={unmatched} />
        </p>
      )}
    </Card>
  );
}
