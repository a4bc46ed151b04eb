import { checkArgument, TEXT } from "../manifest/arguments.ts";
import { type Location, ToolfitError } from "../manifest/errors.ts";
import { matchesGlob } from "../manifest/glob.ts";
import { isObject, type JsonObject, type JsonPath } from "../manifest/json.ts";
import {
  type JsoncNode,
  locate,
  nodeAt,
  parseJsonc,
  parseJsoncTree,
  positionAt,
} from "../manifest/jsonc.ts";
import { shapesOf } from "../schema/check-keywords.ts";
import { checkSchema } from "../schema/check.ts";
import { CHECKED_FORMATS } from "../schema/validate.ts";
import { parsePattern } from "../schema/validate-pattern.ts";
import { walkSchema } from "../schema/walk.ts";
import { assertMerged, assertReadable } from "./files.ts";
import { policyShape } from "./schema.ts";
import { type Fault, faultIn, quoted, suggest } from "./shape.ts";
import type { Policy, ServerEntry } from "./types.ts";

/** How to read a policy. */
export interface PolicyOptions {
  /** The file's name, for errors. */
  file?: string;
  /** The ids of the rules that a waiver may name. Without them, one that names none waives none. */
  rules?: readonly string[];
}

const OWN_KEYWORDS = ["within", "except", "hosts"];
const sources = new WeakMap<Policy, { text: string; file?: string }>();

/**
 * Reads `toolfit.json`. What depends on the lock is checked when a role is resolved.
 *
 * @throws {ToolfitError} `invalid-json`, `invalid-policy`, `policy-conflict` or `newer-policy`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { parsePolicy } from "@toolfit/toolfit";
 *
 * const text = '{ "version": 1, "servers": {}, "roles": { "reader": { "risks": "low" } } }';
 * assert.throws(() => parsePolicy(text), { column: 55, remedy: 'Did you mean "risk"?' });
 * ```
 */
export function parsePolicy(text: string, { file, rules }: PolicyOptions = {}): Policy {
  checkArgument("the text to parse", text, TEXT);
  assertMerged(text, "policy-conflict", "Resolve the conflict by hand", file);
  const policy = parseJsonc(text, file) as Policy;
  assertReadable(policy, "policy", () => locate(text, ["version"], file));
  const twice = repeatedKey(parseJsoncTree(text, file));
  if (twice !== undefined) {
    const message = `The key ${quoted(twice.value)} is written twice`;
    const remedy = "Join the two, since only the last would count";
    throw errorAt({ message, remedy }, { file, ...positionAt(text, twice.offset) });
  }
  const fault = firstFault(policy, rules);
  if (fault !== undefined) throw errorAt(fault, placeIn({ text, file }, fault.path, fault.inKey));
  sources.set(policy, { text, file });
  return policy;
}

/** Holds a policy that a program built to the same checks as one that was parsed. */
export function assertPolicy(policy: Policy): void {
  const fault = sources.has(policy) ? undefined : firstFault(policy);
  if (fault !== undefined) throw errorAt(fault, {});
}

/** Where a value, or with `inKey` its key, stands in the file. Empty unless it was parsed. */
export function placeOf(policy: Policy, path: JsonPath, inKey?: boolean): Location {
  const source = sources.get(policy);
  return source === undefined ? {} : placeIn(source, path, inKey);
}

/** The error for a fault of a policy. */
export function errorAt(
  fault: Pick<Fault, "message" | "remedy">,
  place: Location,
  code = "invalid-policy",
): ToolfitError {
  return new ToolfitError(fault.message, { code, remedy: fault.remedy, ...place });
}

function placeIn(
  { text, file }: { text: string; file?: string },
  path: JsonPath,
  inKey?: boolean,
): Location {
  const property = inKey ? nodeAt(parseJsoncTree(text), path)?.parent : undefined;
  return property ? { file, ...positionAt(text, property.offset) } : locate(text, path, file);
}

function repeatedKey(node: JsoncNode): JsoncNode | undefined {
  const seen = new Set<string>();
  for (const child of node.children ?? []) {
    const key = node.type === "object" ? child.children![0] : undefined;
    if (key !== undefined && seen.size === seen.add(key.value).size) return key;
    const inner = repeatedKey(child);
    if (inner !== undefined) return inner;
  }
}

function firstFault(policy: Policy, rules?: readonly string[]): Fault | undefined {
  return faultIn(policy, policyShape) ?? faultsOfMeaning(policy, rules).next().value;
}

function* faultsOfMeaning(policy: Policy, rules?: readonly string[]): Generator<Fault, undefined> {
  const [servers, roles] = [Object.keys(policy.servers), Object.keys(policy.roles ?? {})];
  const unknown = (path: JsonPath, kind: string, word: string, valid: readonly string[]): Fault => (
    { path, message: `There is no ${kind} ${quoted(word)}`, remedy: suggest(word, valid) }
  );
  for (const name of servers) yield* serverFaults(policy.servers[name], ["servers", name]);
  for (const [client, role] of Object.entries(policy.clients ?? {})) {
    if (!roles.includes(role)) yield unknown(["clients", client], "role", role, roles);
  }
  for (const [index, name] of (policy.unmanaged ?? []).entries()) {
    if (!servers.includes(name)) continue;
    const message = `${quoted(name)} is under both "servers" and "unmanaged"`;
    yield { path: ["unmanaged", index], message, remedy: "Remove it from one of them" };
  }
  for (const [index, { rule }] of (policy.waivers ?? []).entries()) {
    if (rules?.includes(rule) === false) {
      yield unknown(["waivers", index, "rule"], "rule", rule, rules);
    }
  }
  for (const [name, role] of Object.entries(policy.roles ?? {})) {
    for (const [index, server] of (role.resources ?? []).entries()) {
      if (servers.some((one) => matchesGlob(server, one))) continue;
      yield unknown(["roles", name, "resources", index], "server", server, servers);
    }
    for (const [pattern, byName] of Object.entries(role.arguments ?? {})) {
      for (const [key, rule] of Object.entries(byName)) {
        if (isObject(rule)) yield* ruleFaults(rule, ["roles", name, "arguments", pattern, key]);
      }
    }
  }
}

function* serverFaults(entry: ServerEntry, path: JsonPath): Generator<Fault> {
  const isLocal = entry.command !== undefined;
  if (!isLocal && entry.url === undefined) {
    const message = `The server ${quoted(path[1])} has no "command" and no "url"`;
    yield { path, inKey: true, message, remedy: "Add one of them" };
  }
  const kind = isLocal ? "command" : "url";
  const foreign = isLocal ? ["url", "headers"] : ["args", "env", "cwd", "sandbox"];
  if (entry.type !== undefined && (entry.type === "stdio") !== isLocal) foreign.push("type");
  for (const key of foreign.filter((key) => (entry as JsonObject)[key] !== undefined)) {
    const message = `This "${key}" does not fit a server with a "${kind}"`;
    yield { path: [...path, key], inKey: true, message, remedy: "Remove it" };
  }
}

/** JSON Schema ignores a keyword that it does not know, which here would drop a limit. */
function ruleFaults(rule: JsonObject, path: JsonPath): Fault[] {
  const standard = [...new Set([...shapesOf(2020).keys(), "const", "default"])]
    .filter((keyword) => !/^\$(?!comment)|^definitions$/.test(keyword));
  const faults: Fault[] = [];
  walkSchema(rule, (schema, inner) => {
    const valid = inner.length === 0 ? [...OWN_KEYWORDS, ...standard] : standard;
    const add = (key: string, message: string, remedy: string, inKey?: true): void =>
      void faults.push({ path: [...path, ...inner, key], inKey, message, remedy });
    for (const key of Object.keys(schema).filter((key) => !valid.includes(key))) {
      const remedy = OWN_KEYWORDS.includes(key)
        ? "Move it to the top of the rule, where it also applies to each item of a list"
        : suggest(
          key,
          valid,
          "Use within, except, hosts or a keyword of JSON Schema, without $ref",
        );
      add(key, `Cannot use the keyword ${quoted(key)} here`, remedy, true);
    }
    const { format, pattern } = schema;
    if (typeof format === "string" && !CHECKED_FORMATS.includes(format)) {
      const remedy = suggest(format, CHECKED_FORMATS, 'Use "pattern" or "hosts"');
      add("format", `Cannot check the format ${quoted(format)}`, remedy);
    }
    if (typeof pattern === "string" && parsePattern(pattern) === undefined) {
      add(
        "pattern",
        `Cannot use ${quoted(pattern)} as a regular expression`,
        "Correct or simplify it",
      );
    }
  });
  const remedy = "Write the rule as a JSON Schema of draft 2020-12";
  const invalid = checkSchema(rule, 2020).map(({ path: inner, message }) => (
    { path: [...path, ...inner], message, remedy }
  ));
  return [...faults, ...invalid];
}
