// Nothing here classifies, counts tokens or runs a rule: all that is pinned in the lock.
import { appOpeners, isAppOnly } from "../../manifest/apps.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { matchesGlob } from "../../manifest/glob.ts";
import { own } from "../../manifest/json.ts";
import type { Class } from "../../risk/narrowing.ts";
import { riskOf } from "../../risk/evidence.ts";
import { checkValue } from "../guard/arguments.ts";
import { NO_DISK } from "../guard/paths.ts";
import { isCurrent, lockOf } from "../lock/start.ts";
import type { Lock, LockedTool } from "../lock/types.ts";
import { assertPolicy } from "../parse.ts";
import { quoted, suggest } from "../shape.ts";
import type { Policy, Role } from "../types.ts";
import { declaredParameters } from "./declared.ts";
import { roleFaults } from "./faults.ts";
import { isAtMost, listedDefinition, narrowingRules } from "./listing.ts";
import { matchesTool, parameterNames, splitPattern } from "./patterns.ts";
import type { ParameterRules, PolicyRule, ResolvedRole, RoleTool } from "./types.ts";

const ACCESS = { deny: "denied", ask: "ask", allow: "allowed" } as const;
const CHARACTERS_PER_TOKEN = 4;

/**
 * Works out what a role may do. Faults of the policy are returned, so that all can be shown.
 *
 * @throws {ToolfitError} `unknown-role`.
 */
export function resolveRole(policy: Policy, locks: readonly Lock[], name: string): ResolvedRole {
  assertPolicy(policy);
  const role = own(policy.roles, name);
  if (role === undefined) {
    const roles = Object.keys(policy.roles ?? {});
    throw new ToolfitError(`The policy has no role ${quoted(name)}`, {
      code: "unknown-role",
      remedy: roles.length === 0 ? 'Add it under "roles"' : suggest(name, roles),
    });
  }
  const all = Object.keys(policy.servers);
  const locked = all.flatMap((server) => lockOf(locks, server) ?? []);
  const tools = locked.flatMap((lock) => resolveTools(policy, name, lock));
  const admitted = tools.filter(({ access }) => access !== "denied");
  const resources = all.filter((server) => role.resources?.some((one) => matchesGlob(one, server)));
  const servers = all.filter((server) =>
    resources.includes(server) || admitted.some((tool) => tool.server === server)
  );
  const unlocked = all.filter((server) =>
    !locked.some((lock) => lock.server === server && isCurrent(lock, policy.servers[server]))
  );
  const findings = locked.filter(({ server }) => servers.includes(server))
    .flatMap(({ server, findings }) => findings.map((finding) => ({ ...finding, server })))
    .filter(({ server, tool, rule }) =>
      (tool === "" || admitted.some((one) => one.server === server && one.name === tool)) &&
      !policy.waivers?.some((waiver) =>
        waiver.rule === rule && ["*", `${server}/*`, `${server}/${tool}`].includes(waiver.tool)
      )
    );
  const tokens = admitted.reduce((sum, tool) => sum + tool.tokens, 0);
  const faults = roleFaults(policy, name, tools, unlocked);
  return { name, role, tools, servers, resources, tokens, unlocked, findings, faults };
}

/** The servers that a role starts, and those that it may start once they are locked. */
export function serversToStart({ role, servers, unlocked }: ResolvedRole): string[] {
  const named = [...role.allow ?? [], ...role.ask ?? []].map((pattern) => splitPattern(pattern)[0]);
  const mayUse = (server: string): boolean =>
    role.risk !== undefined ||
    [...named, ...role.resources ?? []].some((glob) => matchesGlob(glob, server));
  return [...new Set([...servers, ...unlocked.filter(mayUse)])];
}

function resolveTools(policy: Policy, role: string, { server, tools }: Lock): RoleTool[] {
  const resolved = tools.map((tool) => resolveTool(policy, role, server, tool));
  for (const [index, openers] of appOpeners(tools.map(({ definition }) => definition))) {
    if (openers.length === 0) continue;
    const hasApp = openers.some((opener) => resolved[opener].access !== "denied");
    resolved[index] = resolveTool(policy, role, server, tools[index], hasApp);
  }
  return resolved;
}

/** `hasApp` says, of a tool that only an app may call, whether the role can open that app. */
function resolveTool(
  policy: Policy,
  roleName: string,
  server: string,
  locked: LockedTool,
  hasApp?: boolean,
): RoleTool {
  const { name } = locked;
  const [role, at] = [policy.roles![roleName], ["roles", roleName]];
  const override = own(policy.effects, `${server}/${name}`);
  // An override is about the whole tool, so nothing is left to narrow.
  const pinned: LockedTool = override === undefined
    ? locked
    : { ...locked, effect: override, risk: riskOf(override, locked.secrets), narrowed: undefined };
  const { access, rule, part } = decide(role, at, server, pinned, hasApp);
  const narrowing = access !== "narrowed"
    ? []
    : narrowingRules(locked.definition, locked.parameters ?? [], role.risk!, rule.path);
  const parameters = access === "denied" ? [] : withRules(narrowing, role, at, server, locked);
  const definition = listedDefinition(locked.definition, parameters);
  const added = parameters.length === 0 || isAppOnly(definition)
    ? 0
    : JSON.stringify(definition).length -
      JSON.stringify(listedDefinition(locked.definition, narrowing)).length;
  const tokens = part.tokens + Math.round(added / CHARACTERS_PER_TOKEN);
  const { effect, risk } = part;
  const admitted = { effect, risk, writes: effect !== "read", parameters, definition, tokens };
  return { server, name, access, rule, ...admitted, locked };
}

function decide(
  role: Role,
  at: string[],
  server: string,
  tool: LockedTool,
  hasApp?: boolean,
): Pick<RoleTool, "access" | "rule"> & { part: Class & { tokens: number } } {
  const { name } = tool;
  for (const key of ["deny", "ask", "allow"] as const) {
    const index = role[key]?.findIndex((pattern) => matchesTool(pattern, { server, name })) ?? -1;
    if (index < 0) continue;
    const rule = { key, text: `${key} ${quoted(role[key]![index])}`, path: [...at, key, index] };
    return { access: ACCESS[key], rule, part: tool };
  }
  const limit = role.risk;
  const byDefault = (access: RoleTool["access"], text: string): ReturnType<typeof decide> => (
    { access, rule: { key: "default", text, path: at }, part: tool }
  );
  if (hasApp === false) return byDefault("denied", "the role cannot open its app");
  if (limit === undefined) {
    return hasApp && tool.risk === "low"
      ? byDefault("allowed", "it comes with its app")
      : byDefault("denied", "no rule admits it");
  }
  const rule: PolicyRule = { key: "risk", text: `risk "${limit}"`, path: [...at, "risk"] };
  if (isAtMost(tool.risk, limit)) return { access: "allowed", rule, part: tool };
  const part = tool.narrowed?.findLast(({ risk }) => isAtMost(risk, limit));
  return { access: part === undefined ? "denied" : "narrowed", rule, part: part ?? tool };
}

/** The rules of narrowing, and with them the role's own on this tool. */
function withRules(
  narrowing: readonly ParameterRules[],
  role: Role,
  at: string[],
  server: string,
  { name: tool, definition }: LockedTool,
): ParameterRules[] {
  const byName = new Map(narrowing.map(({ name, rules }) => [name, rules]));
  for (const [pattern, rules] of Object.entries(role.arguments ?? {})) {
    if (!matchesTool(pattern, { server, name: tool })) continue;
    for (const [key, rule] of Object.entries(rules)) {
      const text = `arguments ${quoted(pattern)}: ${quoted(key)}`;
      const path = [...at, "arguments", pattern, key];
      const source: PolicyRule = { key: "arguments", text, path };
      for (const name of parameterNames(key)) {
        if (!declaredParameters(definition).has(name)) continue;
        byName.set(name, [...byName.get(name) ?? [], { rule, source }]);
      }
    }
  }
  return [...byName].map(([name, rules]) => {
    const declared = declaredParameters(definition).get(name)!;
    // `true` only says that a person has looked at the parameter.
    const isOptional = rules.some(({ rule }) => rule === false) ||
      rules.every(({ rule }) => rule === true);
    const defaultPasses = !isOptional && declared.defaultValue !== undefined &&
      "value" in
        checkValue(declared.defaultValue, rules, declared, { paths: NO_DISK, effect: "read" });
    return { name, rules, required: !isOptional && !defaultPasses };
  });
}
