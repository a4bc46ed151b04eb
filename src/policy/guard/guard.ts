import { checkArgument, OBJECT } from "../../manifest/arguments.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { isObject } from "../../manifest/json.ts";
import type { Tool } from "../../manifest/tool.ts";
import { compareWithLock, type LiveServer, type LockComparison } from "../lock/compare.ts";
import { lockOf } from "../lock/start.ts";
import type { Lock } from "../lock/types.ts";
import { resolveRole } from "../role/resolve.ts";
import type { ResolvedRole } from "../role/types.ts";
import { quoted } from "../shape.ts";
import type { Policy } from "../types.ts";
import { checkArguments, isPathRule } from "./arguments.ts";
import {
  type Admission,
  type Decision,
  type GuardedTool,
  type Refusal,
  refusal,
} from "./decision.ts";
import { createListings, type Listing, type ListingOptions } from "./listing.ts";
import { gatewayNames, namesForApps } from "./names.ts";
import { NO_DISK, type PathResolver } from "./paths.ts";
import { type Reason, REDACTED } from "./reasons.ts";

export type { Admission, Decision, GuardedTool, Refusal };

/** What a guard is made from. */
export interface GuardOptions {
  /** The policy. */
  policy: Policy;
  /** The lock of each of its servers. */
  locks: readonly Lock[];
  /** The name of the role to hold to. */
  role: string;
  /** The disk. A role with a `within` or `except` rule needs it. */
  paths?: PathResolver;
  /** More paths that those rules keep from writing tools, such as the user's own configs. */
  protect?: readonly string[];
  /** The client's id or its `clientInfo.name`, for its limits on names and its listing. */
  client?: string;
}

/** The one place that admits a tool, for listing and for calling. */
export interface Guard {
  /** The role, resolved. */
  readonly role: ResolvedRole;
  /** Every locked tool, denied ones too. */
  readonly tools: readonly GuardedTool[];
  /** Whether a tool is served now. */
  admits(tool: GuardedTool): boolean;
  /** The definitions of the tools that are served now, under their listed names. */
  list(): Tool[];
  /** Decides a call to a listed name, or to the name under which an MCP App knows the tool. */
  decide(name: string, args?: unknown): Decision;
  /** What the model of one conversation is shown, with the search for the rest. */
  listing(options?: ListingOptions): Listing;
  /** The refusal for an `ask` that could not be put to the user, or that the user declined. */
  unapproved(call: Admission, reason: "cannot-ask" | "not-approved"): Refusal;
  /** Compares a running server with its lock. Tools that differ are not served until they agree. */
  verify(server: string, live: LiveServer): LockComparison;
}

/**
 * Holds an agent to a role: what it is shown, and which calls go on with which arguments.
 *
 * @throws {ToolfitError} When there is no such role, or the policy has a fault.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createGuard, createLock, parsePolicy } from "@toolfit/toolfit";
 *
 * const policy = parsePolicy(`{
 *   "version": 1,
 *   "servers": { "notes": { "command": "notes-server" } },
 *   "roles": { "reader": { "risk": "low" } }
 * }`);
 * const saveTo = { type: "string", description: "A file to write the note to." };
 * const tools = [
 *   { name: "get_note", inputSchema: { type: "object", properties: { id: {}, saveTo } } },
 *   { name: "delete_note", inputSchema: { type: "object" } },
 * ];
 * const lock = createLock({ tools }, { server: "notes", entry: policy.servers.notes });
 * const guard = createGuard({ policy, locks: [lock], role: "reader" });
 *
 * assert.ok(guard.verify("notes", { tools }).same);
 * assert.deepEqual(guard.list().map((tool) => tool.name), ["notes__get_note"]);
 * assert.equal(guard.decide("notes__get_note", { id: 1 }).verdict, "allow");
 * assert.equal(guard.decide("notes__get_note", { id: 1, saveTo: "a.js" }).verdict, "refuse");
 * assert.equal(guard.decide("notes__delete_note").verdict, "outside");
 * ```
 */
export function createGuard(options: GuardOptions): Guard {
  checkArgument("the options", options, OBJECT);
  const { policy, locks, paths = NO_DISK, protect, client } = options;
  checkArgument("the policy", policy, OBJECT);
  checkArgument("the locks", locks, [
    "an array of what parseLock or createLock returns",
    (value) => Array.isArray(value) && value.every((lock) => lock?.kind === "toolfit-lock"),
  ]);
  const role = resolveRole(policy, locks, options.role);
  if (role.faults.length > 0) throw role.faults[0];
  const rules = role.tools.flatMap(({ parameters }) => parameters.flatMap(({ rules }) => rules));
  if (paths === NO_DISK && rules.some(({ rule }) => isPathRule(rule))) {
    throw new ToolfitError(
      `The role ${quoted(role.name)} has rules on paths, which need the disk`,
      {
        code: "invalid-argument",
        remedy: 'Pass "paths", as createPathResolver makes it',
      },
    );
  }
  const names = gatewayNames(role.tools, client);
  const tools = role.tools.map((tool, index) => ({ ...tool, listedName: names[index] }));
  const byName = new Map([
    ...namesForApps(tools, role.resources),
    ...tools.map((tool) => [tool.listedName, tool] as const),
  ]);
  const compared = new Map<string, LockComparison>();

  /** The refusal that a tool gets whatever its arguments, if it gets one. */
  function whyNotServed(tool: GuardedTool): Refusal | undefined {
    const { server, name, listedName, access, rule } = tool;
    if (access === "denied") {
      const problem = `${quoted(listedName)} is not allowed`;
      return refuse("outside-role", problem, { tool, rule });
    }
    if (role.unlocked.includes(server)) {
      const problem = `the entry of ${quoted(server)} differs from its lock`;
      return refuse("not-locked", problem, { tool });
    }
    const state = compared.get(server)?.tools.get(name) ?? "same";
    if (state === "same") return undefined;
    const problem = `${quoted(listedName)} has ${state} since it was reviewed`;
    return refuse("tool-changed", problem, { tool });
  }

  function refuse(
    reason: Reason,
    problem: string,
    about: Pick<Refusal, "tool" | "rule" | "parameter">,
  ): Refusal {
    const by = about.rule === undefined ? "" : ` (role ${quoted(role.name)}, ${about.rule.text})`;
    return refusal(reason, problem + by, about);
  }

  function decide(name: string, args: unknown): Decision {
    const tool = byName.get(name);
    if (tool === undefined) return refuse("unknown-tool", `there is no tool ${quoted(name)}`, {});
    const refused = whyNotServed(tool);
    if (refused !== undefined) return refused;
    const given = args ?? {};
    if (!isObject(given)) return refuse("wrong-type", "the arguments must be an object", { tool });
    if (JSON.stringify(given).includes(REDACTED)) {
      return refuse("redacted-value", `an argument holds ${quoted(REDACTED)}`, { tool });
    }
    const checked = checkArguments(tool, given, { paths, protect, effect: tool.effect });
    if ("value" in checked) {
      return { verdict: tool.access === "ask" ? "ask" : "allow", tool, arguments: checked.value };
    }
    const { reason, problem, parameter, rule } = checked;
    return refuse(reason, `${quoted(parameter)} ${problem}`, { tool, rule, parameter });
  }

  const admits = (tool: GuardedTool): boolean => whyNotServed(tool) === undefined;
  return {
    role,
    tools,
    admits,
    decide,
    listing: createListings({ role, tools, admits, decide }, client),
    list: () => tools.filter(admits).map((tool) => ({ ...tool.definition, name: tool.listedName })),
    unapproved({ tool }, reason): Refusal {
      const problem = reason === "cannot-ask"
        ? "it needs the user's approval, and this client cannot ask for it"
        : "the user did not approve it";
      return refuse(reason, problem, { tool, rule: tool.rule });
    },
    verify(server, live): LockComparison {
      const lock = lockOf(locks, server);
      if (lock === undefined) {
        throw new ToolfitError(`The server ${quoted(server)} has no lock`, {
          code: "not-locked",
          remedy: "Run toolfit sync",
        });
      }
      return compared.set(server, compareWithLock(lock, live)).get(server)!;
    },
  };
}
