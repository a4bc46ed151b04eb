import type { VNode } from "preact";
import type { Migration } from "../../../compare/types.ts";
import { count, counted } from "../../../report/layout.ts";
import { Card } from "../parts/card.tsx";
import { NameList } from "../parts/name-list.tsx";
import { Name } from "../parts/name.tsx";
import { usePaging } from "../parts/paging.tsx";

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
        <table>
          <thead>
            <tr>
              <th>Tool</th>
              <th>Likely counterpart</th>
              <th class="figure">Alike</th>
            </tr>
          </thead>
          <tbody>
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
          </tbody>
        </table>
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
