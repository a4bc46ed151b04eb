// A project's roles, with the user's edits.
import type { Lock } from "../../../policy/lock/types.ts";
import { parsePolicy } from "../../../policy/parse.ts";
import { type AccessEdit, setAccess } from "../../../policy/role/edit.ts";
import { resolveRole } from "../../../policy/role/resolve.ts";
import type { ResolvedRole, RoleTool } from "../../../policy/role/types.ts";
import { type Policy, POLICY_FILE } from "../../../policy/types.ts";
import type { RoleUsage } from "../../../policy/usage/types.ts";
import type { PageProject } from "../../data.ts";
import { byDanger } from "./sorting.ts";

/** A policy's text, and what it comes to. */
export interface Draft {
  text: string;
  policy: Policy;
  locks: readonly Lock[];
  roles: ResolvedRole[];
}

/** One tool, as each role has it. */
export interface GridRow {
  id: string;
  cells: RoleTool[];
}

/** Edits always start from the file, so that taking one back leaves no trace in the text. */
export function draftOf(
  { text: file, locks }: PageProject,
  edits: readonly AccessEdit[] = [],
): Draft {
  const text = edits.reduce((text, edit) => setAccess(text, locks, edit), file);
  const policy = parsePolicy(text, { file: POLICY_FILE });
  const roles = Object.keys(policy.roles ?? {}).map((name) => resolveRole(policy, locks, name));
  return { text, policy, locks, roles };
}

/** A row for each tool, the most dangerous first. */
export function gridOf({ roles }: Draft): GridRow[] {
  return (roles[0]?.tools ?? [])
    .map(({ server, name }, at) => ({
      id: `${server}/${name}`,
      cells: roles.map(({ tools }) => tools[at]),
    }))
    .sort((a, b) => byDanger(b.cells[0].locked, a.cells[0].locked));
}

/** The edits after a click on a cell. Each click allows a little more, and the last one nothing. */
export function withClick(
  project: PageProject,
  edits: readonly AccessEdit[],
  role: string,
  { server, name, access }: RoleTool,
): AccessEdit[] {
  const accessAfter = (edits: readonly AccessEdit[]): RoleTool["access"] =>
    draftOf(project, edits).roles.find((one) => one.name === role)!.tools
      .find((tool) => tool.server === server && tool.name === name)!.access;
  const canNarrow = (): boolean =>
    accessAfter([{ role, server, name, access: "narrowed" }]) === "narrowed";
  const next = access === "denied" && canNarrow()
    ? "narrowed"
    : ({ denied: "ask", narrowed: "ask", ask: "allowed", allowed: "denied" } as const)[access];
  const others = edits.filter((edit) =>
    edit.role !== role || edit.server !== server || edit.name !== name
  );
  return next === accessAfter([]) ? others : [...others, { role, server, name, access: next }];
}

/** How often one role called a tool. */
export interface ToolUse {
  role?: string;
  calls: number;
  refused: number;
}

/** The uses of each tool, by its row's id. */
export function usesByTool(usage: readonly RoleUsage[]): Map<string, ToolUse[]> {
  const uses = usage.flatMap(({ role, tools, refused }) => [
    ...tools.map(({ server, tool, calls }) => ({ server, tool, role, calls, refused: 0 })),
    ...refused.map(({ server, tool, calls }) => ({ server, tool, role, calls: 0, refused: calls })),
  ]);
  return Map.groupBy(uses, ({ server, tool }) => `${server}/${tool}`);
}
