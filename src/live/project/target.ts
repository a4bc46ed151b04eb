import { resolve } from "node:path";
import { resolvePath } from "../../clients/paths.ts";
import { CLIENTS } from "../../clients/registry.ts";
import { VariableExpander } from "../../clients/variables.ts";
import { caught, ToolfitError } from "../../manifest/errors.ts";
import { own, withoutAbsent } from "../../manifest/json.ts";
import { POLICY_VARIABLES, specOf } from "../../policy/entry.ts";
import { pinnedEntry } from "../../policy/lock/start.ts";
import { placeOf } from "../../policy/parse.ts";
import { quoted, suggest } from "../../policy/shape.ts";
import type { ServerEntry } from "../../policy/types.ts";
import { homeFolder, passedVariable } from "../permissions.ts";
import { REDIRECTS_CODE } from "../stdio/environment.ts";
import type { Target } from "../target.ts";
import type { Project } from "./load.ts";

/** How to start one of a project's servers. */
export interface TargetOptions {
  /** Typed variables, which come before the environment's. */
  env?: Record<string, string>;
  /** Whether a sandbox grants its `write` paths. It does by default. */
  writes?: boolean;
}

/**
 * One of the policy's servers, ready for `connect`: at its locked version, in the project's folder.
 *
 * @throws {ToolfitError} `unknown-server` or `unset-variable`.
 */
export function targetOf(
  { root, file, policy, locks }: Omit<Project, "text">,
  server: string,
  { env, writes = true }: TargetOptions = {},
): Target {
  const written = own(policy.servers, server);
  if (written === undefined) {
    throw new ToolfitError(`The policy has no server ${quoted(server)}`, {
      code: "unknown-server",
      remedy: suggest(server, Object.keys(policy.servers)),
      file,
    });
  }
  const entry = pinnedEntry(written, locks.find((lock) => lock.server === server));
  const valueOf = (name: string): string | undefined => own(env, name) ?? passedVariable(name);
  const context = { cwd: root, home: homeFolder(), platform: Deno.build.os, env: valueOf };
  const project = resolvePath(context, root);
  const expansion = new VariableExpander({
    context,
    forms: POLICY_VARIABLES,
    title: "toolfit",
    project,
  });
  const sandbox = entry.sandbox && { ...entry.sandbox, root };
  try {
    const spec = expansion.spec(specOf(entry, (name) => valueOf(name) !== undefined));
    return withoutAbsent({
      name: server,
      spec: spec.transport === "stdio" ? { ...spec, cwd: resolve(root, spec.cwd ?? ".") } : spec,
      origin: file,
      project: root,
      secrets: [...expansion.secrets],
      sandbox: sandbox && !writes ? { ...sandbox, write: [], withheld: sandbox.write } : sandbox,
    });
  } catch (error) {
    const { message, code, remedy } = caught(error);
    const place = placeOf(policy, ["servers", server], true);
    throw new ToolfitError(message, { code, remedy, file, ...place });
  }
}

/** The user's own client configs. Whoever writes one can start a server outside the role. */
export function userConfigs(root: string, home: string | undefined = homeFolder()): string[] {
  if (home === undefined) return [];
  const host = { cwd: root, home, platform: Deno.build.os, env: passedVariable };
  return CLIENTS.flatMap((client) => client.userFiles?.(host) ?? []);
}

/**
 * The typed variables that go to a server as they are: those that confirm an entry's `PATH` or the
 * like. Any other only fills the policy's placeholders, and never replaces a value in it.
 */
export function confirmedEnv(
  { env = {} }: ServerEntry,
  typed: Record<string, string>,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(typed).filter(([name]) => REDIRECTS_CODE.test(name) && Object.hasOwn(env, name)),
  );
}
