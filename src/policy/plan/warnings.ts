// What is wrong with a policy's servers and roles, whatever the configs hold.
import { CLIENTS } from "../../clients/registry.ts";
import { isObject, own } from "../../manifest/json.ts";
import { credentialsIn, type Host } from "../adopt/portable.ts";
import { lockOf, packageOf } from "../lock/start.ts";
import type { Lock } from "../lock/types.ts";
import { placeOf } from "../parse.ts";
import { unruledPaths } from "../role/faults.ts";
import { idOf, matchesTool } from "../role/patterns.ts";
import type { ResolvedRole } from "../role/types.ts";
import { quoted } from "../shape.ts";
import type { Policy, ServerEntry } from "../types.ts";
import type { Problems } from "./problems.ts";

/** The options of `docker run` that take no value. */
const SWITCHES =
  /^(-[ditPq]+|--(rm|init|interactive|tty|detach|privileged|read-only|quiet|publish-all|no-healthcheck|oom-kill-disable|sig-proxy|use-api-socket))$/;

/** Warns of what a server's entry leaves open. */
export function warnOfServers(
  policy: Policy,
  locks: readonly Lock[],
  host: Host,
  problems: Problems,
): void {
  for (const [server, entry] of Object.entries(policy.servers)) {
    const at = { ...placeOf(policy, ["servers", server], true), server };
    const secrets = [...new Set(credentialsIn(entry, host).map(({ name }) => name))];
    if (secrets.length > 0) problems.add("literal-secret", at, server, secrets);
    const image = imageOf(entry);
    if (image !== undefined && !/@sha256:|^sha256:/.test(image)) {
      problems.add("unpinned-image", at, server, image);
    }
    const [named, lock] = [packageOf(entry), lockOf(locks, server)];
    if (named && lock && named.version === undefined && lock.package === undefined) {
      problems.add("unpinned-package", at, server, named.name);
    }
  }
}

/** Reports each role's faults and error findings, and the clients that cannot serve its `ask`. */
export function warnOfRoles(
  policy: Policy,
  roles: ReadonlyMap<string, ResolvedRole>,
  problems: Problems,
): void {
  for (const { faults, findings } of roles.values()) {
    for (const fault of faults) problems.addError(fault);
    for (const { server, tool, rule, message } of findings) {
      const [subject, named] = tool === "" ? ["the server", ""] : ["the tool", `${tool}: `];
      const pattern = quoted(`${server}/${tool || "*"}`);
      const waiver = `{ "rule": ${quoted(rule)}, "tool": ${pattern}, "reason": "..." }`;
      problems.addError({
        code: "error-finding",
        message: `${named}${message} (${rule})`,
        remedy: `Keep ${subject} out of every role, or add to "waivers": ${waiver}`,
      }, { ...placeOf(policy, ["servers", server!], true), server });
    }
  }
  for (const role of roles.values()) warnOfExceptions(policy, role, problems);
  for (const { id, title } of CLIENTS.filter(({ lacksElicitation }) => lacksElicitation)) {
    const role = roles.get(own(policy.clients, id)!);
    const asked = role?.tools.filter(({ access }) => access === "ask").map(idOf) ?? [];
    if (asked.length > 0) {
      problems.add("cannot-ask", placeOf(policy, ["clients", id], true), title, role!.name, asked);
    }
  }
}

/** Under `within`, a path parameter without a rule is a fault. Under `except` alone, it may be meant. */
function warnOfExceptions(
  policy: Policy,
  { name, role, tools }: ResolvedRole,
  problems: Problems,
): void {
  for (const [pattern, rules] of Object.entries(role.arguments ?? {})) {
    const limits = Object.values(rules).filter(isObject);
    if (!limits.some(({ except }) => except) || limits.some(({ within }) => within)) continue;
    const open = tools.filter((tool) => matchesTool(pattern, tool))
      .flatMap((tool) => unruledPaths(tool).map((one) => `${quoted(one)} of ${idOf(tool)}`));
    const place = placeOf(policy, ["roles", name, "arguments", pattern], true);
    if (open.length > 0) problems.add("partial-except", place, name, open);
  }
}

/** The image that an entry runs in a container. */
function imageOf({ command = "", args = [] }: ServerEntry): string | undefined {
  const run = args.indexOf("run");
  const isEngine = /(^|[\\/])(docker|podman|nerdctl|finch)(\.exe)?$/i.test(command);
  if (!isEngine || run === -1 || args.slice(0, run).some((word) => /^(compose|mcp)$/.test(word))) {
    return undefined;
  }
  let at = run + 1;
  while (args[at]?.startsWith("-")) {
    at += SWITCHES.test(args[at]) || /=|^-\w./.test(args[at]) ? 1 : 2;
  }
  return args[at];
}
