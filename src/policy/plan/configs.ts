// Decides what each client's config is to hold.
import { entryPlaces, objectAt } from "../../clients/document.ts";
import type { EntryEdits } from "../../clients/edit/entries.ts";
import { keysOf } from "../../clients/entry.ts";
import {
  ownPath,
  type ProjectFile,
  readersOf,
  readOnlyFiles,
  serversPath,
} from "../../clients/project/files.ts";
import { gatewayEntry, grantWords } from "../../clients/project/gateway.ts";
import { CLIENTS } from "../../clients/registry.ts";
import type { Client, Gateway } from "../../clients/types.ts";
import { groupBy, memoize } from "../../manifest/collections.ts";
import type { Location } from "../../manifest/errors.ts";
import { type JsonObject, type JsonPath, own, sortedJson } from "../../manifest/json.ts";
import { isInput } from "../adopt/portable.ts";
import { survey, type SurveyedEntry } from "../adopt/survey.ts";
import { variablesOf } from "../entry.ts";
import { GATEWAY_ENTRY } from "../guard/names.ts";
import { startDigest } from "../lock/start.ts";
import { placeOf } from "../parse.ts";
import { serversToStart } from "../role/resolve.ts";
import type { ResolvedRole } from "../role/types.ts";
import { quoted } from "../shape.ts";
import type { Policy } from "../types.ts";
import { carriedGrants, grantsFor, missingGrants, NO_GRANTS } from "./grants.ts";
import type { PlanOptions, ProjectState } from "./input.ts";
import type { LockPlan } from "./locks.ts";
import type { Problems } from "./problems.ts";

/** The edits to one config. */
export interface ConfigEdit extends EntryEdits {
  /** Its path from the project's folder. */
  path: string;
  before?: string;
}

/** Keys that would make the gateway's entry start something else, or nothing. */
const FOREIGN_KEYS =
  /^(type|transport|command|args|env|environment|env_vars|envFile|cwd|(server|http)?url|(http_)?headers|(en|dis)abled)$/i;

/** The client whose gateway entry each file holds. Of those that share a file, it is the first. */
export function gatewayFiles(policy: Policy, files: readonly ProjectFile[]): Map<string, Client> {
  const listed = CLIENTS.filter(({ id }) => own(policy.clients, id) !== undefined);
  const byPath = groupBy(listed, (client) => ownPath(client, files));
  return new Map(
    [...byPath].flatMap(([path, [client]]) => path === undefined ? [] : [[path, client]]),
  );
}

/** Gives each listed client one entry for the gateway, in the place of the managed servers. */
export function planConfigs(
  state: ProjectState,
  lockPlan: LockPlan,
  roles: ReadonlyMap<string, ResolvedRole>,
  options: PlanOptions,
  problems: Problems,
): ConfigEdit[] {
  const { policy, files, unreadable, host, shown } = state;
  const roleOf = ({ id }: Client): ResolvedRole | undefined => roles.get(own(policy.clients, id)!);
  for (const { path, error } of unreadable) {
    const { code, message, remedy, line, column } = error;
    problems.addError({ code, message, remedy, line, column, file: shown(path) }, {
      unchecked: true,
    });
  }
  for (const { path, client } of readOnlyFiles(host)) {
    problems.add("unsupported-client", { file: shown(path) }, client.title);
  }
  const canWrite = clientsAgree(policy, problems) && !lockPlan.unsettled && unreadable.length === 0;
  const entries = survey(files, policy, lockPlan.before, host);
  const editOf = memoize((path: string): ConfigEdit => (
    { path, before: files.find((file) => file.path === path)?.text, remove: [], set: [] }
  ));
  const edits = new Set<ConfigEdit>();
  const placeIn = ({ file: { path, text }, entry }: SurveyedEntry): Location => (
    { file: shown(path), ...entryPlaces(text, path, entry.path.slice(0, -1)).get(entry.name) }
  );

  /** The clients that have the gateway once the edits are made. */
  const served = new Set<string>();
  const hosts = gatewayFiles(policy, files);
  for (const [path, client] of hosts) {
    if (unreadable.some((one) => one.path === path)) continue;
    const role = roleOf(client)!;
    const file = files.find((one) => one.path === path);
    const inFile = entries.filter((one) => one.file === file);
    const at = [...serversPath(client, path, file?.document), GATEWAY_ENTRY];
    const found = inFile.find(({ entry }) => isSamePath(entry.path, at));
    const place = found === undefined ? { file: shown(path) } : placeIn(found);
    if (found !== undefined && found.kind !== "gateway" && found.kind !== "managed") {
      problems.add("name-taken", place, GATEWAY_ENTRY);
      continue;
    }
    if (file?.switchesOff?.(GATEWAY_ENTRY)) {
      problems.add("gateway-off", place, client.title, GATEWAY_ENTRY);
      continue;
    }
    const earlier = found?.entry.gateway;
    const started = serversToStart(role).map((name) => policy.servers[name]);
    const needed = grantsFor(started);
    const typed = options.carriesGrants && options.grants || NO_GRANTS;
    const gateway: Gateway = {
      role: role.name,
      digest: startDigest(policy, lockPlan.locks),
      ...carriedGrants(typed, earlier ?? NO_GRANTS, grantsFor(Object.values(policy.servers))),
      userWords: earlier?.userWords ?? [],
    };
    const lacking = grantWords(missingGrants(needed, gateway));
    const now = earlier === undefined ? {} : objectAt(file?.document, at);
    const inputs = [objectAt(now, [keysOf(client, now).env]), ...inFile.map(({ values }) => values)]
      .flatMap(Object.entries).filter(([, value]) => isInput(value));
    const variables = [...new Set(started.flatMap(variablesOf))].sort();
    const wanted = gatewayEntry(client, gateway, variables, Object.fromEntries(inputs));
    const kept = Object.entries(now).filter(([key]) => !FOREIGN_KEYS.test(key));
    const entry = { ...wanted, ...client.gatewayKeys, ...Object.fromEntries(kept) };
    // A first entry that could not work would take the client's servers away.
    const works = lacking.length + role.faults.length === 0 &&
      (role.servers.some((name) => !role.unlocked.includes(name)) || role.unlocked.length === 0);
    const mended = canWrite && (earlier !== undefined || works);
    if (lacking.length > 0 && (earlier !== undefined || options.carriesGrants)) {
      problems.add("missing-grant", place, client.title, lacking.join(" "));
    }
    if (mended) readersOf(path).forEach(({ id }) => served.add(id));
    if (sortedJson(entry) === sortedJson(now)) continue;
    if (earlier === undefined) problems.add("missing-entry", { ...place, mended }, client.title);
    else if (!lockPlan.unsettled) {
      problems.add("stale-entry", { ...place, mended }, staleness(earlier, gateway, now, entry));
    }
    if (!mended) continue;
    editOf(path).set.push({ path: at, entry });
    edits.add(editOf(path));
  }

  for (const one of entries) {
    const { kind, file, entry: { name, path, gateway }, server } = one;
    const listed = file.readers.filter(roleOf);
    const remove = (): void => {
      const edit = editOf(file.path);
      if (!edit.set.some((other) => isSamePath(other.path, path))) edit.remove.push(path);
      edits.add(edit);
    };
    if (kind === "unknown") problems.add("unknown-server", placeIn(one), name);
    if (kind === "gateway" && !hosts.has(file.path) && !policy.unmanaged?.includes(name)) {
      const mended = canWrite && listed.every(({ id }) => served.has(id));
      problems.add(
        "stale-entry",
        { ...placeIn(one), mended },
        `it has the role ${
          quoted(gateway!.role)
        }, but no client under "clients" has its entry in this file`,
      );
      if (mended) remove();
    }
    const secrets = one.portable?.privates.filter(({ value }) => !isInput(value)) ?? [];
    if (kind !== "managed") {
      if (secrets.length > 0) {
        problems.add("literal-secret", placeIn(one), name, [
          ...new Set(secrets.map(({ name }) => name)),
        ]);
      }
      continue;
    }
    const unset = Object.entries(one.values).filter(([variable, value]) =>
      !isInput(value) && !host.env(variable)
    );
    if (listed.length === 0) problems.add("unlisted-client", placeIn(one), name, file.client.title);
    else if (unset.length > 0) {
      problems.add(
        "secret-not-set",
        placeIn(one),
        name,
        unset.map(([variable]) => variable),
      );
    } else {
      const mended = listed.every((client) =>
        served.has(client.id) && !roleOf(client)!.unlocked.includes(server!)
      );
      problems.add("direct-server", { ...placeIn(one), mended }, name);
      if (mended && one.match === "name") problems.add("entry-differs", placeIn(one), name);
      const others = Object.entries(one.values)
        .filter(([variable, value]) => !isInput(value) && host.env(variable) !== value);
      if (mended && others.length > 0) {
        problems.add("secret-differs", placeIn(one), name, others.map(([variable]) => variable));
      }
      if (mended) remove();
    }
  }
  return [...edits];
}

/** Reports the clients that cannot have their role, and tells whether all that share a file agree. */
function clientsAgree(policy: Policy, problems: Problems): boolean {
  const listed = CLIENTS.flatMap((client) => {
    const role = own(policy.clients, client.id);
    return role === undefined
      ? []
      : [{ client, role, place: placeOf(policy, ["clients", client.id], true) }];
  });
  for (const { client, role, place } of listed) {
    if (client.projectFiles === undefined) {
      problems.add("no-project-config", place, client.title, role);
    }
  }
  const clashes = [...new Set(listed.flatMap(({ client }) => client.projectFiles ?? []))].filter(
    (path) => {
      const readers = listed.filter(({ client }) => client.projectFiles?.includes(path));
      const odd = readers.find(({ role }) => role !== readers[0].role);
      if (odd) {
        problems.add(
          "shared-config",
          odd.place,
          path,
          readers.map(({ client, role }) => `${client.id} has ${quoted(role)}`),
        );
      }
      return odd !== undefined;
    },
  );
  return clashes.length === 0;
}

function staleness(earlier: Gateway, wanted: Gateway, now: JsonObject, entry: JsonObject): string {
  if (earlier.role !== wanted.role) {
    return `it has the role ${quoted(earlier.role)}, not ${quoted(wanted.role)}`;
  }
  if (earlier.digest === undefined) return "it has no digest";
  if (earlier.digest !== wanted.digest) return "its digest is not that of today's servers";
  const keys = Object.keys({ ...now, ...entry }).filter((key) =>
    sortedJson(now[key]) !== sortedJson(entry[key])
  );
  return `it differs in ${keys.map(quoted).join(", ")}`;
}

function isSamePath(a: JsonPath, b: JsonPath): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
