// What a pull request changes about a project.
import { isEqualJson, own } from "../../manifest/json.ts";
import { listSome } from "../../manifest/text.ts";
import { lockOf, pinnedEntry } from "../lock/start.ts";
import { quoted } from "../shape.ts";
import { differingKeys } from "./configs.ts";
import { diffAllRoles, type Revision } from "./plan.ts";
import type { BaseDiff } from "./types.ts";

/** Compares a policy and its lock with those of the revision `ref`. */
export function describeBase(ref: string, before: Revision, after: Revision): BaseDiff {
  const [old, now] = [before.policy, after.policy];
  const keys = (a?: object, b?: object): string[] => Object.keys({ ...b, ...a });
  const added = <T>(a: readonly T[] = [], b: readonly T[] = []): T[] =>
    b.filter((one) => !a.some((other) => isEqualJson(other, one)));
  const notes = [
    ...keys(old.servers, now.servers).flatMap((server) => serverNotes(server, before, after)),
    ...keys(old.clients, now.clients).flatMap((client) => {
      const [a, b] = [old, now].map(({ clients }) => own(clients, client));
      if (a === b) return [];
      if (b === undefined) return [`${client} no longer has a role`];
      return [`${client} gets the role ${b}${a === undefined ? "" : `, in place of ${a}`}`];
    }),
    ...added(old.unmanaged, now.unmanaged).map((name) =>
      `${name} is now unmanaged, so no role limits it`
    ),
    ...added(old.waivers, now.waivers).map(({ rule, tool, reason }) =>
      `${rule} is now waived for ${tool}: ${quoted(reason)}`
    ),
  ];
  return { ref, roles: diffAllRoles(before, after), notes };
}

function serverNotes(server: string, ...sides: [Revision, Revision]): string[] {
  const [oldLock, lock] = sides.map(({ locks }) => lockOf(locks, server));
  const [old, now] = sides.map(({ policy }, at) =>
    own(policy.servers, server) && pinnedEntry(policy.servers[server], [oldLock, lock][at])
  );
  if (old === undefined || now === undefined) {
    return [`The server ${server} is ${old === undefined ? "new" : "gone"}`];
  }
  const differing = differingKeys(old, now).map(quoted).join(", ");
  const [from, to] = [oldLock, lock].map((one) => one?.package?.version);
  const changed = (lock?.tools ?? []).filter(({ name, fingerprint }) =>
    oldLock?.tools.some((tool) => tool.name === name && tool.fingerprint !== fingerprint)
  ).map(({ name }) => name);
  if (oldLock && lock && oldLock.instructions !== lock.instructions) {
    changed.unshift("its instructions");
  }
  const version = from && to && from !== to ? `: version ${from} becomes ${to}` : "";
  const notes = differing === "" ? [] : [`${server} has other ${differing}${version}`];
  if (changed.length === 0) return notes;
  return [...notes, `The lock of ${server} has new definitions of ${listSome(changed, 10)}`];
}
