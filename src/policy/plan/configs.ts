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
import { isEqualJson, type JsonObject, own, sortedJson } from "../../manifest/json.ts";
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

/** What the steps of `planConfigs` share. */
interface Planning extends ProjectState {
  problems: Problems;
  entries: SurveyedEntry[];
  /** Whether enough is known and sound to edit any config. */
  canWrite: boolean;
  /** The clients that have the gateway once the edits are made. */
  served: Set<Client>;
  roleOf(client: Client): ResolvedRole | undefined;
  editOf(path: string): ConfigEdit;
}

/** Keys that would make the gateway's entry start something else, or nothing. */
const FOREIGN_KEYS =
  /^(type|transport|command|args|env|environment|env_vars|envFile|cwd|(server|http)?url|(http_)?headers|(en|dis)abled)$/i;

/** The client whose gateway entry each file holds. Of those that share a file, it is the first. */
function gatewayFiles(policy: Policy, files: readonly ProjectFile[]): Map<string, Client> {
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
  for (const { path, error } of unreadable) {
    const { code, message, remedy, line, column } = error;
    const located = { code, message, remedy, line, column, file: shown(path) };
    problems.addError(located, { unchecked: true });
  }
  for (const { path, client } of readOnlyFiles(host)) {
    problems.add("unsupported-client", { file: shown(path) }, client.title);
  }
  const edits = new Map<string, ConfigEdit>();
  const planning: Planning = {
    ...state,
    problems,
    entries: survey(files, policy, lockPlan.before, host),
    canWrite: clientsAgree(policy, problems) && !lockPlan.unsettled && unreadable.length === 0,
    served: new Set(),
    roleOf: ({ id }) => roles.get(own(policy.clients, id)!),
    editOf: memoize((path) => (
      { path, before: files.find((file) => file.path === path)?.text, remove: [], set: [] }
    ), edits),
  };
  const gateways = gatewayFiles(policy, files);
  for (const [path, client] of gateways) {
    if (!unreadable.some((one) => one.path === path)) {
      planGateway(planning, path, client, lockPlan, options);
    }
  }
  for (const one of planning.entries) {
    if (!checkEntry(planning, one, gateways.has(one.file.path))) continue;
    const { set, remove } = planning.editOf(one.file.path);
    if (!set.some(({ path }) => isEqualJson(path, one.entry.path))) remove.push(one.entry.path);
  }
  return [...edits.values()];
}

/** Writes a client's gateway entry in the file at `path`, unless it is right or could not work. */
function planGateway(
  planning: Planning,
  path: string,
  client: Client,
  { locks, unsettled }: LockPlan,
  options: PlanOptions,
): void {
  const { policy, problems } = planning;
  const role = planning.roleOf(client)!;
  const file = planning.files.find((one) => one.path === path);
  const inFile = planning.entries.filter((one) => one.file === file);
  const at = [...serversPath(client, path, file?.document), GATEWAY_ENTRY];
  const found = inFile.find(({ entry }) => isEqualJson(entry.path, at));
  const place = found === undefined ? { file: planning.shown(path) } : placeIn(planning, found);
  if (found !== undefined && found.kind !== "gateway" && found.kind !== "managed") {
    return problems.add("name-taken", place, GATEWAY_ENTRY);
  }
  if (file?.switchesOff?.(GATEWAY_ENTRY)) {
    return problems.add("gateway-off", place, client.title, GATEWAY_ENTRY);
  }
  const earlier = found?.entry.gateway;
  const started = serversToStart(role).map((name) => policy.servers[name]);
  const typed = options.carriesGrants && options.grants || NO_GRANTS;
  const gateway: Gateway = {
    role: role.name,
    digest: startDigest(policy, locks),
    ...carriedGrants(typed, earlier ?? NO_GRANTS, grantsFor(Object.values(policy.servers))),
    userWords: earlier?.userWords ?? [],
  };
  const lacking = grantWords(missingGrants(grantsFor(started), gateway));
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
  const mended = planning.canWrite && (earlier !== undefined || works);
  if (lacking.length > 0 && (earlier !== undefined || options.carriesGrants)) {
    problems.add("missing-grant", place, client.title, lacking.join(" "));
  }
  if (mended) readersOf(path).forEach((reader) => planning.served.add(reader));
  if (isEqualJson(entry, now)) return;
  if (earlier === undefined) problems.add("missing-entry", { ...place, mended }, client.title);
  else if (!unsettled) {
    problems.add("stale-entry", { ...place, mended }, staleness(earlier, gateway, now, entry));
  }
  if (mended) planning.editOf(path).set.push({ path: at, entry });
}

/** Reports what is wrong with an entry, and tells whether to take it out. */
function checkEntry(planning: Planning, one: SurveyedEntry, isGatewayFile: boolean): boolean {
  const { policy, host, problems, served, roleOf } = planning;
  const { kind, file, entry: { name, gateway }, server } = one;
  // Finding it reads the file again, and most entries have no problem.
  const place = (): Location => placeIn(planning, one);
  const listed = file.readers.filter(roleOf);
  if (kind === "gateway") {
    if (isGatewayFile || policy.unmanaged?.includes(name)) return false;
    const mended = planning.canWrite && listed.every((client) => served.has(client));
    const role = quoted(gateway!.role);
    const cause =
      `it has the role ${role}, but no client under "clients" has its entry in this file`;
    problems.add("stale-entry", { ...place(), mended }, cause);
    return mended;
  }
  if (kind !== "managed") {
    if (kind === "unknown") problems.add("unknown-server", place(), name);
    const secrets = one.portable?.privates.filter(({ value }) => !isInput(value)) ?? [];
    const keys = [...new Set(secrets.map(({ name }) => name))];
    if (keys.length > 0) problems.add("literal-secret", place(), name, keys);
    return false;
  }
  const others = Object.entries(one.values)
    .flatMap(([key, value]) => isInput(value) || host.env(key) === value ? [] : [key]);
  const unset = others.filter((variable) => !host.env(variable));
  if (listed.length === 0) problems.add("unlisted-client", place(), name, file.client.title);
  else if (unset.length > 0) problems.add("secret-not-set", place(), name, unset);
  else {
    const mended = listed.every((client) =>
      served.has(client) && !roleOf(client)!.unlocked.includes(server!)
    );
    problems.add("direct-server", { ...place(), mended }, name);
    if (mended && one.match === "name") problems.add("entry-differs", place(), name);
    if (mended && others.length > 0) problems.add("secret-differs", place(), name, others);
    return mended;
  }
  return false;
}

function placeIn(
  { shown }: ProjectState,
  { file: { path, text }, entry }: SurveyedEntry,
): Location {
  return { file: shown(path), ...entryPlaces(text, path, entry.path.slice(0, -1)).get(entry.name) };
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
  let agree = true;
  for (const path of new Set(listed.flatMap(({ client }) => client.projectFiles ?? []))) {
    const readers = listed.filter(({ client }) => client.projectFiles?.includes(path));
    const odd = readers.find(({ role }) => role !== readers[0].role);
    const roles = readers.map(({ client, role }) => `${client.id} has ${quoted(role)}`);
    if (odd !== undefined) problems.add("shared-config", odd.place, path, roles);
    agree &&= odd === undefined;
  }
  return agree;
}

function staleness(earlier: Gateway, wanted: Gateway, now: JsonObject, entry: JsonObject): string {
  if (earlier.role !== wanted.role) {
    return `it has the role ${quoted(earlier.role)}, not ${quoted(wanted.role)}`;
  }
  if (earlier.digest === undefined) return "it has no digest";
  if (earlier.digest !== wanted.digest) return "its digest is not that of today's servers";
  return `it differs in ${differingKeys(now, entry).map(quoted).join(", ")}`;
}

/** The keys under which two objects differ. */
export function differingKeys<T extends object>(a: T, b: T): (keyof T)[] {
  const keys = Object.keys({ ...a, ...b }) as (keyof T)[];
  return keys.filter((key) => sortedJson(a[key]) !== sortedJson(b[key]));
}
