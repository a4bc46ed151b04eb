import { isEqualJson, isObject, type JsonObject, sortedJson } from "../../manifest/json.ts";
import { count } from "../../manifest/text.ts";
import { isWorse } from "../../risk/evidence.ts";
import { quoted } from "../shape.ts";
import type { ArgumentRule } from "../types.ts";
import { declaredParameters } from "./declared.ts";
import { idOf } from "./patterns.ts";
import type { ResolvedRole, RoleTool } from "./types.ts";

/** One thing that a role can do on one side of a change and not on the other. */
export interface RoleChange {
  kind: "tool" | "approval" | "effect" | "argument" | "resources" | "results";
  server?: string;
  tool?: string;
  parameter?: string;
  /** What it can do, in words that follow "can" or "can no longer". It quotes a server's names. */
  message: string;
}

/**
 * What a role gains and loses. Either side may be absent, for a role that is new or removed. A rule
 * that changed in a way that cannot be judged counts as both.
 */
export function diffRoles(
  before: ResolvedRole | undefined,
  after: ResolvedRole | undefined,
): { gains: RoleChange[]; losses: RoleChange[] } {
  return { gains: beyond(after, before), losses: beyond(before, after) };
}

/** What `role` can do that `other` cannot. */
function beyond(role: ResolvedRole | undefined, other: ResolvedRole | undefined): RoleChange[] {
  if (role === undefined) return [];
  const admitted = (one?: ResolvedRole): Map<string, RoleTool> =>
    new Map(
      one?.tools.filter(({ access }) => access !== "denied").map((tool) => [idOf(tool), tool]),
    );
  const theirs = admitted(other);
  const changes = [...admitted(role)].flatMap(([id, tool]) =>
    toolBeyond(id, tool, theirs.get(id)).map((change): RoleChange => (
      { server: tool.server, tool: tool.name, ...change }
    ))
  );
  for (const server of role.resources.filter((one) => !other?.resources.includes(one))) {
    changes.push({ kind: "resources", server, message: `read the resources of ${server}` });
  }
  const limit = other?.role.maxResultTokens ?? Infinity;
  if ((role.role.maxResultTokens ?? Infinity) > limit) {
    changes.push({ kind: "results", message: `get results of over ${count(limit)} tokens` });
  }
  return changes;
}

function toolBeyond(id: string, tool: RoleTool, other: RoleTool | undefined): RoleChange[] {
  if (other === undefined) {
    const how = { ask: ", with approval", narrowed: ", narrowed" }[tool.access as string] ?? "";
    return [{ kind: "tool", message: `call ${id} (${tool.effect}${how})` }];
  }
  const changes: RoleChange[] = [];
  if (other.access === "ask" && tool.access !== "ask") {
    changes.push({ kind: "approval", message: `call ${id} without approval` });
  }
  for (const { name: parameter, rules } of other.parameters) {
    if (!declaredParameters(tool.locked.definition).has(parameter)) continue;
    const ours = tool.parameters.find(({ name }) => name === parameter)?.rules ?? [];
    for (const { rule } of rules) {
      if (rule === true || ours.some((one) => implies(one.rule, rule))) continue;
      const outside = rule === false ? "" : ` outside ${quoted(rule)}`;
      const message = `call ${id} with ${quoted(parameter)}${outside}`;
      changes.push({ kind: "argument", parameter, message });
    }
  }
  // Where a rule fell, that is the news, and the class only follows from it.
  if (isWorse(tool.effect, other.effect) && !changes.some(({ kind }) => kind === "argument")) {
    changes.push({ kind: "effect", message: `call ${id} as ${tool.effect}, not ${other.effect}` });
  }
  return changes;
}

/** Whether all that passes `rule` surely passes `other`. */
function implies(rule: ArgumentRule, other: ArgumentRule): boolean {
  if (rule === false || other === true) return true;
  if (rule === true || other === false) return false;
  // These keywords take their meaning from their neighbours.
  const isLinked = Object.keys(other).some((key) =>
    /^(additional|unevaluated|if$|prefixItems)/.test(key)
  );
  if (isLinked || "prefixItems" in rule) return isEqualJson(rule, other);
  const values = (schema: JsonObject): unknown[] | undefined =>
    "const" in schema ? [schema.const] : schema.enum as unknown[] | undefined;
  return Object.entries(other).every(([keyword, wanted]) => {
    const have = rule[keyword];
    if (/^(description|title|\$comment|default|examples)$/.test(keyword)) return true;
    if (keyword === "const" || keyword === "enum") return isPart(values(rule), values(other)!);
    if (have === undefined) return false;
    if (keyword === "except") return isPart(other.except, rule.except!);
    if (keyword === "hosts") return isPart(rule.hosts, other.hosts!);
    if (keyword === "within") {
      return rule.within!.every((path) => other.within!.some((folder) => liesIn(path, folder)));
    }
    if (keyword === "items" && isObject(have) && isObject(wanted)) return implies(have, wanted);
    if (/^(max|exclusiveMax)/.test(keyword)) return (have as number) <= (wanted as number);
    if (/^(min|exclusiveMin)/.test(keyword)) return (have as number) >= (wanted as number);
    return isEqualJson(have, wanted);
  });
}

function isPart(some: readonly unknown[] | undefined, all: readonly unknown[]): boolean {
  const known = new Set(all.map(sortedJson));
  return some?.every((one) => known.has(sortedJson(one))) ?? false;
}

function liesIn(path: string, folder: string): boolean {
  const steps = (text: string): string[] =>
    [/^([/\\~]|\w:|file:)/.test(text) ? "/" : ".", ...text.split(/[/\\]/)]
      .filter((step, index) => index === 0 || (step !== "" && step !== "."));
  const [inner, outer] = [steps(path), steps(folder)];
  return outer.every((step, index) => inner[index] === step) &&
    !inner.slice(outer.length).includes("..") && (inner[1] === "~") === (outer[1] === "~");
}
