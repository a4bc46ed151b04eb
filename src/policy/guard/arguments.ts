import { matchesGlob } from "../../manifest/glob.ts";
import { isObject, type JsonObject, own, withPlainNumbers } from "../../manifest/json.ts";
import { validate } from "../../schema/validate.ts";
import { type Declared, declaredParameters, typesOf, withTypes } from "../role/declared.ts";
import type { ParameterRules, PolicyRule, RoleTool } from "../role/types.ts";
import { hasType, quoted } from "../shape.ts";
import type { ArgumentRule } from "../types.ts";
import { checkPath, type PathContext, type PathFault, toFileUrl } from "./paths.ts";
import type { Reason } from "./reasons.ts";

/** Why arguments do not pass. */
interface Violation {
  reason: Reason;
  /** What is wrong, in words that follow the parameter's name. */
  problem: string;
  parameter?: string;
  rule?: PolicyRule;
}

type Checked<T = unknown> = { value: T } | Violation;
type Keywords = Exclude<ArgumentRule, boolean>;

const DEFAULT_PORTS: Record<string, string> = {
  "http:": "80",
  "https:": "443",
  "ws:": "80",
  "wss:": "443",
};

/** Checks a call's arguments against its tool's rules, and gives the ones to forward. */
export function checkArguments(
  tool: RoleTool,
  given: JsonObject,
  context: PathContext,
): Checked<JsonObject> {
  if (tool.parameters.length === 0) return { value: given };
  const declared = declaredParameters(tool.locked.definition);
  // A server may know another name for a ruled parameter.
  const undeclared = Object.keys(given).find((name) => !declared.has(name));
  if (undeclared !== undefined) {
    const [{ source: rule }] = tool.parameters[0].rules;
    const problem = "is not a parameter of this tool";
    return { reason: "undeclared-parameter", parameter: undeclared, problem, rule };
  }
  const forwarded = new Map(Object.entries(given));
  for (const { name, rules, required } of tool.parameters) {
    let value = own(given, name);
    if (value === undefined && required) {
      const problem = "is required";
      return { reason: "missing-parameter", parameter: name, problem, rule: rules[0].source };
    }
    // The server would start its default path from a folder of its own.
    const fills = rules.some(({ rule }) => isPathRule(rule)) && !rules.some(({ rule }) => !rule);
    if (value === undefined && fills) value = declared.get(name)!.defaultValue;
    if (value === undefined) continue;
    const checked = checkValue(value, rules, declared.get(name)!, context);
    if (!("value" in checked)) return { ...checked, parameter: name };
    forwarded.set(name, checked.value);
  }
  return { value: Object.fromEntries(forwarded) };
}

/** Checks one value against all the rules on its parameter. */
export function checkValue(
  value: unknown,
  rules: ParameterRules["rules"],
  declared: Declared,
  context: PathContext,
): Checked {
  const forbidding = rules.find(({ rule }) => rule === false);
  if (forbidding !== undefined) {
    return { reason: "forbidden-parameter", problem: "is not allowed", rule: forbidding.source };
  }
  const limits = rules.flatMap(({ rule, source }) => isObject(rule) ? [{ rule, source }] : []);
  for (const { rule, source } of limits) {
    const plain = withPlainNumbers(value);
    const types = [declared.types, typesOf(rule)]
      .find((list) => list.length > 0 && !list.some((type) => hasType(plain, type)));
    if (types !== undefined) {
      const problem = `must have the type ${quoted(types[0])}`;
      return { reason: "wrong-type", problem, rule: source };
    }
    if (!isPathRule(rule) && rule.hosts === undefined) continue;
    const items: unknown[] = Array.isArray(value) ? value : [value];
    // To many servers, an empty list means everything.
    if (items.length === 0 || !items.every((item) => typeof item === "string")) {
      return { reason: "wrong-type", problem: "must hold one or more strings", rule: source };
    }
    const passed: string[] = [];
    for (const item of items) {
      const checked = checkItem(item, rule, declared, context);
      if (!("value" in checked)) return { ...checked, rule: source };
      passed.push(checked.value);
    }
    value = Array.isArray(value) ? passed : passed[0];
  }
  // Last, so that they see the very value that is forwarded.
  for (const { rule, source } of limits) {
    const { within: _within, except: _except, hosts: _hosts, ...schema } = rule;
    if (Object.keys(schema).length === 0) continue;
    // Two long ids that differ only in their last digits are read as the same number.
    const isTooLong = [schema, value].every((part) => holdsLongNumber(withPlainNumbers(part)));
    const { problems, unchecked } = isTooLong
      ? { problems: [], unchecked: "numbers this long cannot be compared exactly" }
      : validate(withPlainNumbers(value), withTypes(schema));
    if (problems.length === 0 && unchecked === undefined) continue;
    const problem = problems.length > 0
      ? `must fit ${JSON.stringify(schema)}`
      : `could not be checked: ${unchecked}`;
    return { reason: "value-not-allowed", problem, rule: source };
  }
  return { value };
}

function holdsLongNumber(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(holdsLongNumber);
}

/** Whether a rule needs to know the disk. */
export function isPathRule(rule: ArgumentRule): boolean {
  return isObject(rule) && (rule.within ?? rule.except) !== undefined;
}

function checkItem(
  item: string,
  rule: Keywords,
  { takesUrl }: Declared,
  context: PathContext,
): Checked<string> {
  const isUrl = /^(https?|wss?):/i.test(item);
  // With both kinds of keyword, a parameter takes a URL or a path.
  if (rule.hosts !== undefined && (isUrl || rule.within === undefined)) {
    const url = URL.canParse(item) ? new URL(item) : undefined;
    // The parsed form is forwarded, so that no other parser can find another host in it.
    if (url !== undefined && rule.hosts.some((host) => isOn(url, host))) return { value: url.href };
    const problem = `must be a URL on one of these hosts: ${rule.hosts.join(", ")}`;
    return { reason: "host-not-allowed", problem };
  }
  const checked = checkPath(item, rule, context);
  if ("path" in checked) {
    return { value: takesUrl && /^file:/i.test(item) ? toFileUrl(checked.path) : checked.path };
  }
  const problems: Record<PathFault, string> = {
    "bad-path": "cannot be checked as a path",
    "outside-folders": `is not within ${rule.within?.map(quoted).join(" or ") ?? "this machine"}`,
    "excepted-path": `is left out by "except" (${rule.except?.map(quoted).join(", ")})`,
    "protected-path": "is or holds the policy, the lock, a client's config or .git",
    "private-path": "keeps the clients' earlier configs, with their credentials",
  };
  return { reason: checked.fault, problem: `is ${quoted(item)}, which ${problems[checked.fault]}` };
}

function isOn(url: URL, pattern: string): boolean {
  const [, wild = "", name, port] = /^(\*\.?)?(.*?)(?::(\d+))?$/.exec(pattern)!;
  const usual = own(DEFAULT_PORTS, url.protocol);
  if (usual === undefined || (port !== undefined && port !== (url.port || usual))) return false;
  // Parsed too, so that capitals and other alphabets are spelled as in the URL.
  const host = URL.canParse(`http://${name}`) ? new URL(`http://${name}`).hostname : name;
  return matchesGlob(wild + host, url.hostname.replace(/\.$/, ""));
}
