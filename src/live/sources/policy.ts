// The servers of a policy as sources: named as toolfit.json, or behind a client's gateway entry.
import { CLIENTS } from "../../clients/registry.ts";
import { attempt, ToolfitError } from "../../manifest/errors.ts";
import { own } from "../../manifest/json.ts";
import { specOf } from "../../policy/entry.ts";
import { pinnedEntry } from "../../policy/lock/start.ts";
import { resolveRole } from "../../policy/role/resolve.ts";
import { POLICY_FILE } from "../../policy/types.ts";
import { loadProject } from "../project/load.ts";
import { targetOf } from "../project/target.ts";
import { recordableSpec } from "../recordable.ts";
import { type SourceOptions, typedVariables } from "./options.ts";
import type { BrokenSource, LiveSource } from "./types.ts";

/** Each server of the policy in a folder, at its locked version and in its sandbox. */
export function policySources(folder: string, flags: SourceOptions): (LiveSource | BrokenSource)[] {
  const project = attempt(() => loadProject({ project: folder }));
  if (project instanceof ToolfitError) {
    const { file } = project;
    return [{ kind: "broken", name: file ?? POLICY_FILE, file, error: project }];
  }
  const { file, policy, locks } = project;
  const users = CLIENTS.flatMap(({ id, title, defersTools = false }) => {
    const name = own(policy.clients, id);
    if (name === undefined) return [];
    const { servers, unlocked } = resolveRole(policy, locks, name);
    return [{ client: { client: id, title, defersTools }, servers: [...servers, ...unlocked] }];
  });
  return Object.entries(policy.servers).map(([name, entry]) => {
    const target = attempt(() => targetOf(project, name, { env: typedVariables(flags) }));
    if (target instanceof ToolfitError) return { kind: "broken", name, file, error: target };
    const started = pinnedEntry(entry, locks.find(({ server }) => server === name));
    const config = { file: file.replaceAll("\\", "/"), server: name };
    const recorded = { spec: recordableSpec(specOf(started)), config };
    const clients = users.flatMap(({ client, servers }) => servers.includes(name) ? [client] : []);
    return { kind: "live", name, file, target, recorded, ...clients.length > 0 && { clients } };
  });
}
