// The one computation behind `sync`, which writes it, and `check`, which only reports it.
import { grantWords } from "../../clients/project/gateway.ts";
import { quoteWord } from "../../manifest/shell.ts";
import type { Lock } from "../lock/types.ts";
import { diffRoles } from "../role/diff.ts";
import { resolveRole } from "../role/resolve.ts";
import type { ResolvedRole } from "../role/types.ts";
import type { Policy } from "../types.ts";
import { type ConfigEdit, planConfigs } from "./configs.ts";
import { grantsFor, missingGrants, NO_GRANTS } from "./grants.ts";
import type { PlanOptions, ProjectState } from "./input.ts";
import { type LockPlan, planLocks } from "./locks.ts";
import { type CommandLine, type PlannedProblem, Problems } from "./problems.ts";
import type { CheckResult, RoleDiff, RoleStatus } from "./types.ts";
import { warnOfRoles, warnOfServers } from "./warnings.ts";

/** What it takes to bring a project in step, and what no write can mend. */
export interface Plan extends LockPlan {
  offline: boolean;
  /** Each role under the planned lock. */
  roles: RoleStatus[];
  edits: ConfigEdit[];
  problems: PlannedProblem[];
}

/** A policy and its lock, as one side of a comparison. */
export interface Revision {
  policy: Policy;
  locks: readonly Lock[];
}

const SEVERITIES = ["error", "warning", "note"];

/** Compares the policy, the lock, the servers and the clients' configs. */
export function planProject(state: ProjectState, options: PlanOptions = {}): Plan {
  const { policy, host } = state;
  const problems = new Problems(commandLine(policy, host.platform, options));
  const lockPlan = planLocks(state, options, problems);
  const roles = resolveRoles(policy, lockPlan.locks);
  warnOfRoles(policy, roles, problems);
  const edits = planConfigs(state, lockPlan, roles, options, problems);
  warnOfServers(policy, lockPlan.locks, host, problems);
  return {
    ...lockPlan,
    offline: options.reviews === undefined,
    roles: [...roles.values()].map((role) => roleStatus(policy, role)),
    edits,
    problems: problems.all.toSorted((a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)
    ),
  };
}

/** How a project stands: today, or with `written` once the plan is carried out. */
export function resultOf(plan: Plan, written: boolean = false): CheckResult {
  const { offline, servers, roles } = plan;
  const problems = plan.problems.flatMap(({ mended, ...problem }) =>
    written && mended ? [] : [problem]
  );
  const checked = problems.some(({ severity }) => severity === "error") ? "failed" : "passed";
  return {
    version: 1,
    status: problems.some(({ unchecked }) => unchecked) ? "unchecked" : checked,
    offline,
    servers: servers.map((one) =>
      one.state === "accepted" && !written ? { ...one, state: "unlocked" } : one
    ),
    roles,
    problems,
  };
}

/** The same after `init`, which leaves the configs, and so their problems, to `sync`. */
export function resultOfInit(plan: Plan): CheckResult {
  const forSync =
    /^(not-locked|missing-entry|stale-entry|direct-server|missing-grant|secret-not-set)$/;
  const problems = plan.problems.filter(({ code }) => !forSync.test(code));
  return resultOf({ ...plan, problems }, true);
}

/** What each role gains and loses from one policy and lock to another. */
export function diffAllRoles(before: Revision, after: Revision): RoleDiff[] {
  const [old, now] = [before, after].map(({ policy, locks }) => resolveRoles(policy, locks));
  return [...new Set([...now.keys(), ...old.keys()])]
    .map((role) => ({ role, ...diffRoles(old.get(role), now.get(role)) }))
    .filter(({ gains, losses }) => gains.length + losses.length > 0);
}

/** Words the commands that a report suggests. */
export function commandLine(
  policy: Policy,
  platform: string,
  { grants = NO_GRANTS, words = [] }: PlanOptions,
): CommandLine {
  const { run, net } = missingGrants(grantsFor(Object.values(policy.servers)), grants);
  const granted = grantWords({ run: [...grants.run, ...run], net: [...grants.net, ...net] });
  return (command, ...flags) =>
    ["toolfit", command, ...flags, ...words, ...granted].map((word) =>
      quoteWord(word, { windows: platform === "windows" })
    ).join(" ");
}

function resolveRoles(policy: Policy, locks: readonly Lock[]): Map<string, ResolvedRole> {
  return new Map(
    Object.keys(policy.roles ?? {}).map((name) => [name, resolveRole(policy, locks, name)]),
  );
}

function roleStatus({ clients = {} }: Policy, { name, tokens, tools }: ResolvedRole): RoleStatus {
  return {
    name,
    clients: Object.keys(clients).filter((client) => clients[client] === name),
    tokens,
    tools: tools.filter(({ access }) => access !== "denied")
      .map(({ server, name, access, effect, risk, tokens }) => (
        { server, name, access, effect, risk, tokens }
      )),
  };
}
