// The policy lines that follow from a role's calls. A person decides: an agent can ask for anything.
import { groupBy } from "../../manifest/collections.ts";
import { count, counted } from "../../manifest/text.ts";
import { idOf, patternOf } from "../role/patterns.ts";
import type { ResolvedRole, RoleTool } from "../role/types.ts";
import type { RoleUsage, Suggestion } from "./types.ts";

/** A result above this many tokens crowds out much of an agent's other work. */
const LARGE_RESULT = 10_000;

type Calls = Pick<RoleUsage, "tools" | "refused" | "searchesInVain">;

/** The allowed tools that no call named, let through or not. */
export function unusedTools({ tools, refused }: Calls, role: ResolvedRole): RoleTool[] {
  const named = new Set([...tools, ...refused].map(({ server, tool }) => `${server}/${tool}`));
  return role.tools.filter((tool) => tool.access !== "denied" && !named.has(idOf(tool)));
}

/** What to change in the role as it is now. A `deny` or an argument rule is never questioned. */
export function suggestionsFor(calls: Calls, role: ResolvedRole): Suggestion[] {
  const asked = new Set([
    ...calls.refused.map(({ server, tool }) => `${server}/${tool}`),
    // The runners-up of a search are no reason to widen a role.
    ...calls.searchesInVain.flatMap(({ outside }) => outside.slice(0, 1)),
  ]);
  const askedWhole = (tool: RoleTool): boolean =>
    calls.refused.some(({ server, tool: name, rule }) =>
      `${server}/${name}` === idOf(tool) && rule === tool.rule.text
    );
  const wanted = role.tools.filter((tool) =>
    tool.access === "narrowed"
      ? askedWhole(tool)
      : tool.access === "denied" && tool.rule.key !== "deny" && asked.has(idOf(tool))
  );
  const onlyReads = (tool: RoleTool): boolean => tool.access === "denied" && tool.risk === "low";
  // With no call let through, the logs say nothing of what the work needs.
  const unused = calls.tools.length === 0 ? [] : unusedTools(calls, role);
  const idle = [...groupBy(unused, ({ server }) => server)].flatMap(([server, own]) =>
    role.tools.some((tool) =>
        tool.server === server &&
        (tool.access === "denied" ? wanted.includes(tool) : !own.includes(tool))
      )
      ? own.map(patternOf)
      : [`${server}/*`]
  );
  const saved = count(unused.reduce((sum, { tokens }) => sum + tokens, 0));
  const list = (key: "allow" | "ask" | "deny", added: string[], why: string): Suggestion[] =>
    added.length === 0 ? [] : [{ key, value: [...role.role[key] ?? [], ...added], why }];
  const largest = calls.tools.reduce((most, row) => Math.max(most, row.maxResultTokens), 0);
  const limit: Suggestion = {
    key: "maxResultTokens",
    value: LARGE_RESULT,
    why: `a result had about ${count(largest)} tokens`,
  };
  return [
    ...list("allow", wanted.filter(onlyReads).map(patternOf), "wanted, and of low risk"),
    ...list(
      "ask",
      wanted.filter((tool) => !onlyReads(tool)).map(patternOf),
      "wanted, and of more risk: the user approves each call",
    ),
    ...list("deny", idle, `never used: ${counted(unused.length, "tool")}, ${saved} tokens`),
    ...role.role.maxResultTokens === undefined && largest > LARGE_RESULT ? [limit] : [],
  ];
}
