// Changing one tool's access in the text of a policy.
import { appendValue, removeValue, setValue } from "../edit.ts";
import type { Lock } from "../lock/types.ts";
import { parsePolicy } from "../parse.ts";
import { idOf, matchesTool, patternOf } from "./patterns.ts";
import { resolveRole } from "./resolve.ts";
import type { ResolvedRole, RoleTool } from "./types.ts";

/** What a role is to make of one tool. */
export interface AccessEdit extends Pick<RoleTool, "server" | "name" | "access"> {
  role: string;
}

/** Each list with the access that it gives, the one that wins first. */
const LISTS = [["deny", "denied"], ["ask", "ask"], ["allow", "allowed"]] as const;

/**
 * The policy with one tool's access changed, and no other's. A pattern that stands in the way is
 * replaced by the other tools that it matches. A tool is `narrowed` only where `risk` does that.
 */
export function setAccess(text: string, locks: readonly Lock[], edit: AccessEdit): string {
  const { role, access } = edit;
  const resolved = (): ResolvedRole => resolveRole(parsePolicy(text), locks, role);
  const isEdited = (tool: RoleTool): boolean => idOf(tool) === idOf(edit);
  const wanted = LISTS.findIndex(([, given]) => given === access);
  const { role: lists, tools } = resolved();
  for (const [rank, [key]] of LISTS.entries()) {
    const path = ["roles", role, key];
    const patterns = lists[key] ?? [];
    const inTheWay = patterns.filter((pattern) =>
      pattern === patternOf(edit)
        ? rank !== wanted
        : (wanted < 0 || rank < wanted) && matchesTool(pattern, edit)
    );
    const others = tools.filter((tool) =>
      !isEdited(tool) && inTheWay.some((pattern) => matchesTool(pattern, tool))
    ).map(patternOf).filter((pattern) => !patterns.includes(pattern));
    for (const pattern of others) text = appendValue(text, path, pattern);
    for (const [index, pattern] of [...patterns.entries()].reverse()) {
      if (inTheWay.includes(pattern)) text = removeValue(text, [...path, index]);
    }
    if (others.length === 0) continue;
    // The list may have outgrown its line. Writing it anew would drop any comment inside it.
    const laidOut = setValue(text, path, parsePolicy(text).roles![role][key]);
    if (countComments(laidOut) === countComments(text)) text = laidOut;
  }
  if (wanted < 0 || resolved().tools.find(isEdited)?.access === access) return text;
  return appendValue(text, ["roles", role, LISTS[wanted][0]], patternOf(edit));
}

/** Patterns look like comments too, but both texts have the same. */
function countComments(text: string): number {
  return text.split(/\/[/*]/).length;
}
