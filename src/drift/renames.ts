import { canonicalTool } from "../manifest/fingerprint.ts";
import type { Tool } from "../manifest/tool.ts";
import { matchTools, termsOf } from "./match.ts";

// The name is what changed, so it counts least.
const WEIGHTS = { name: 0.2, description: 0.55, parameters: 0.25 };
const LEAST_SIMILARITY = 0.66;

/** The new name of each tool that is gone and has come back under another, by its old name. */
export function findRenames(gone: readonly Tool[], fresh: readonly Tool[]): Map<string, string> {
  const renames = new Map<string, string>();
  if (gone.length === 0 || fresh.length === 0) return renames;
  const [goneBodies, freshBodies] = [gone, fresh].map((tools) => Map.groupBy(tools, bodyOf));
  for (const [body, [tool, ...alike]] of goneBodies) {
    const twins = freshBodies.get(body) ?? [];
    if (alike.length === 0 && twins.length === 1 && saysSomething(tool)) {
      renames.set(tool.name, twins[0].name);
    }
  }
  const taken = new Set(renames.values());
  const left = gone.filter(({ name }) => !renames.has(name));
  const right = fresh.filter(({ name }) => !taken.has(name));
  const matches = matchTools(
    left.map(termsOf),
    right.map(termsOf),
    WEIGHTS,
    ({ similarity }) => similarity >= LEAST_SIMILARITY,
  );
  for (const match of matches) renames.set(left[match.left].name, right[match.right].name);
  return renames;
}

function bodyOf(tool: Tool): string {
  return canonicalTool({ ...tool, name: "" });
}

/** Two tools with no description and no parameters are equal without being the same tool. */
function saysSomething(tool: Tool): boolean {
  const { description, parameters } = termsOf(tool);
  return description.length + parameters.length > 0;
}
