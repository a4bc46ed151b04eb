import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { descriptionOf } from "../../../manifest/tool.ts";
import type { ResolvedRole, RoleTool } from "../../../policy/role/types.ts";
import { count, counted } from "../../../report/layout.ts";
import { visible } from "../../../report/untrusted.ts";
import {
  type Draft,
  gridOf,
  type GridRow,
  type ToolUse,
  usesByTool,
  withClick,
} from "../model/roles.ts";
import { filtered } from "../model/sorting.ts";
import { Button } from "../parts/buttons.tsx";
import { Card } from "../parts/card.tsx";
import { Filter } from "../parts/fields.tsx";
import { RiskMark } from "../parts/marks.tsx";
import { Name } from "../parts/names.tsx";
import { usePaging } from "../parts/paging.tsx";
import { Scroller } from "../parts/table.tsx";
import { usePage } from "../shell/page.ts";

const FIRST_ROWS = 60;

/** Tools down, roles across. `saved` is the policy as the file has it. */
export function RoleGrid({ draft, saved }: { draft: Draft; saved: Draft }): VNode {
  const { data, preferences: { roleQuery = "" }, prefer } = usePage();
  const { usage } = data.project!;
  const before = useMemo(() => new Map(gridOf(saved).map(({ id, cells }) => [id, cells])), [saved]);
  const uses = useMemo(() => usesByTool(usage ?? []), [usage]);
  const [rows, more] = usePaging(
    filtered(gridOf(draft), roleQuery, textsOf),
    FIRST_ROWS,
    isDangerous,
  );
  const filter = (
    <div class="filters">
      <Filter value={roleQuery} onChange={(roleQuery) => prefer({ roleQuery })} />
    </div>
  );
  return (
    <Card title="What each role may call" aside={filter}>
      <p class="hint">
        Click a cell to change it: denied, narrowed where a tool can be, ask, allowed.
      </p>
      <Scroller label="Tools and roles">
        <table class="grid" style={{ "--roles": draft.roles.length }}>
          <thead>
            <tr>
              <th>Tool</th>
              {draft.roles.map((role) => <RoleHeading key={role.name} role={role} />)}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ id, cells }) => (
              <tr key={id}>
                <th scope="row">
                  <Name of={id} />
                  <small>
                    <RiskMark risk={cells[0].locked.risk} />
                    {usage && ` · ${callsText(uses.get(id) ?? [])}`}
                  </small>
                </th>
                {cells.map((tool, at) => (
                  <Cell
                    key={at}
                    role={draft.roles[at].name}
                    tool={tool}
                    saved={before.get(id)![at]}
                    uses={uses.get(id)}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {rows.length === 0 && <p class="muted">No tool matches.</p>}
      {more}
    </Card>
  );
}

function Cell(
  { role, tool, saved, uses = [] }: {
    role: string;
    tool: RoleTool;
    saved: RoleTool;
    uses?: ToolUse[];
  },
): VNode {
  const { data, change } = usePage();
  const own = uses.filter((use) => use.role === role);
  const edit = (): void =>
    change((now) => ({
      ...now,
      roleEdits: withClick(data.project!, now.roleEdits ?? [], role, tool),
    }));
  return (
    <td>
      <Button
        class={`cell ${tool.access} ${saved.access === tool.access ? "" : "edited"}`}
        onClick={edit}
      >
        <span class="for-readers">{visible(`${tool.server}/${tool.name} in ${role}: `)}</span>
        <strong>{tool.access}</strong> <small>{visible(ruleText(tool))}</small>
        {own.length > 0 && <small>{callsText(own)}</small>}
      </Button>
    </td>
  );
}

function textsOf({ id, cells: [{ locked }] }: GridRow): string[] {
  return [id, locked.risk, locked.effect, descriptionOf(locked.definition)];
}

function isDangerous({ cells }: GridRow): boolean {
  return cells.some(({ access, risk }) => access !== "denied" && risk === "high");
}

function RoleHeading({ role: { name, tools, tokens } }: { role: ResolvedRole }): VNode {
  const allowed = tools.filter(({ access }) => access !== "denied");
  return (
    <th scope="col">
      <strong>{visible(name)}</strong>
      <small>{counted(allowed.length, "tool")}, {counted(tokens, "token")}</small>
    </th>
  );
}

/** The line that decides, and the parameters that have rules. */
function ruleText({ server, name, access, rule, parameters }: RoleTool): string {
  const names = parameters.map(({ name }) => name).join(", ");
  const decides = access === "denied" && rule.key === "risk"
    ? `over ${rule.text}`
    : rule.text.replace(` "${server}/${name}"`, ", by name");
  return names === "" ? decides : `${decides}; limits on ${names}`;
}

function callsText(uses: readonly ToolUse[]): string {
  const sum = (key: "calls" | "refused"): number => uses.reduce((all, use) => all + use[key], 0);
  const calls = sum("calls") === 0 ? "never called" : counted(sum("calls"), "call");
  return sum("refused") === 0 ? calls : `${calls}, ${count(sum("refused"))} refused`;
}
