// Lines of a policy that would limit nothing, or less than they seem to, given the lock.
import type { ToolfitError } from "../../manifest/errors.ts";
import { matchesGlob } from "../../manifest/glob.ts";
import { isObject, type JsonPath } from "../../manifest/json.ts";
import { errorAt, placeOf } from "../parse.ts";
import { type Fault, quoted, suggest } from "../shape.ts";
import type { ArgumentRule, Policy } from "../types.ts";
import { declaredParameters, typesOf } from "./declared.ts";
import { idOf, matchesTool, parameterNames, splitPattern } from "./patterns.ts";
import type { RoleTool } from "./types.ts";

type CodedFault = Fault & { code: string };

/** The faults of one role, and of `effects` and `waivers`, which bear on every role. */
export function roleFaults(
  policy: Policy,
  name: string,
  tools: readonly RoleTool[],
  unlocked: readonly string[],
): ToolfitError[] {
  const role = policy.roles![name];
  const faults: CodedFault[] = [];
  // What a server will have once it is locked cannot be known.
  const isOpen = (pattern: string): boolean =>
    unlocked.some((server) => matchesGlob(splitPattern(pattern)[0], server));
  const matching = (pattern: string, path: JsonPath, inKey = false, exact = false): RoleTool[] => {
    const found = tools.filter((tool) =>
      exact ? idOf(tool) === pattern : matchesTool(pattern, tool)
    );
    if (found.length > 0 || isOpen(pattern)) return found;
    // The slip may be in the server's name, before a glob that is right.
    const elsewhere = Object.keys(policy.servers).map((one) => `${one}/${splitPattern(pattern)[1]}`)
      .filter((one) => !exact && tools.some((tool) => matchesTool(one, tool)));
    const valid = [...tools.map(idOf), ...elsewhere];
    const otherwise = exact ? "Name one locked tool, without *" : "Correct it, or remove it";
    const message = `${quoted(pattern)} matches no locked tool`;
    const remedy = suggest(pattern, valid, otherwise);
    faults.push({ code: "unmatched-pattern", path, inKey, message, remedy });
    return found;
  };
  for (const key of Object.keys(policy.effects ?? {})) matching(key, ["effects", key], true, true);
  for (const [index, { tool }] of (policy.waivers ?? []).entries()) {
    if (tool !== "*") matching(tool, ["waivers", index, "tool"], false, !tool.endsWith("/*"));
  }
  for (const key of ["allow", "ask", "deny"] as const) {
    role[key]?.forEach((pattern, index) => matching(pattern, ["roles", name, key, index]));
  }
  for (const [pattern, rules] of Object.entries(role.arguments ?? {})) {
    const path = ["roles", name, "arguments", pattern];
    const matched = matching(pattern, path, true);
    if (matched.length === 0) continue;
    if (!isOpen(pattern)) faults.push(...unknownParameters(rules, matched, path));
    if (Object.values(rules).some((rule) => isObject(rule) && rule.within !== undefined)) {
      faults.push(...matched.flatMap((tool) => uncoveredPaths(tool, path)));
    }
  }
  faults.push(...tools.flatMap(impossibleRules));
  return faults.map((fault) =>
    errorAt(fault, placeOf(policy, fault.path, fault.inKey), fault.code)
  );
}

function unknownParameters(
  rules: Record<string, ArgumentRule>,
  tools: readonly RoleTool[],
  path: JsonPath,
): CodedFault[] {
  const known = [
    ...new Set(tools.flatMap(({ locked }) => [...declaredParameters(locked.definition).keys()])),
  ];
  return Object.keys(rules).flatMap((key) =>
    parameterNames(key).filter((name) => !known.includes(name)).map((name) => ({
      code: "unknown-parameter",
      path: [...path, key],
      inKey: true,
      message: `No tool that matches ${quoted(path.at(-1))} has a parameter ${quoted(name)}`,
      remedy: suggest(name, known, known.length > 12 ? "Correct it, or remove it" : undefined),
    }))
  );
}

/** The parameters in which an admitted tool takes a path, and on which there is no rule. */
export function unruledPaths({ access, locked, parameters }: RoleTool): string[] {
  if (access === "denied") return [];
  return (locked.paths ?? []).filter((name) => !parameters.some((one) => one.name === name));
}

function uncoveredPaths(tool: RoleTool, path: JsonPath): CodedFault[] {
  return unruledPaths(tool).map(quoted).map((name) => ({
    code: "uncovered-path",
    path,
    inKey: true,
    message: `${quoted(idOf(tool))} takes a path in ${name}, which no rule covers`,
    remedy: `Add ${name} to the "within" rule, give it a rule of its own, or deny the tool`,
  }));
}

/** Rules that no call could meet. */
function impossibleRules(tool: RoleTool): CodedFault[] {
  return tool.parameters.flatMap(({ name, rules }) => {
    const { types, required } = declaredParameters(tool.locked.definition).get(name)!;
    const subject = `${quoted(name)} of ${quoted(idOf(tool))}`;
    const kind = (type: unknown): unknown => type === "integer" ? "number" : type;
    return rules.flatMap(({ rule, source: { path } }): CodedFault[] => {
      const fault = { code: "impossible-rule", path, inKey: true };
      if (rule === false && required) {
        const message = `Cannot forbid ${subject}: the tool requires it`;
        return [{ ...fault, message, remedy: "Limit its value, or deny the tool" }];
      }
      const ruled = typesOf(rule).map(kind);
      if (ruled.length * types.length === 0 || types.some((type) => ruled.includes(kind(type)))) {
        return [];
      }
      const has = quoted(types[0]);
      const message = `The rule is for the type ${ruled[0]}, but ${subject} has the type ${has}`;
      return [{ ...fault, message, remedy: 'Use keywords for that type, or "items" for a list' }];
    });
  });
}
