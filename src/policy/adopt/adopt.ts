// Writes what was adopted into the policy's text.
import { valueAt } from "../../clients/document.ts";
import type { ProjectFile } from "../../clients/project/files.ts";
import { CLIENTS } from "../../clients/registry.ts";
import type { Client } from "../../clients/types.ts";
import { groupBy } from "../../manifest/collections.ts";
import { isEqualJson, type JsonPath, own } from "../../manifest/json.ts";
import { parseJsonc } from "../../manifest/jsonc.ts";
import { appendValue, setValue } from "../edit.ts";
import { textsOf } from "../entry.ts";
import { packageOf } from "../lock/start.ts";
import type { Lock } from "../lock/types.ts";
import { parsePolicy } from "../parse.ts";
import type { Policy, Role, ServerEntry } from "../types.ts";
import { type PackFile, packRoleName, roleOfPacks } from "./packs.ts";
import { type Host, isInput } from "./portable.ts";
import { roleOfClients, titlesOf } from "./roles.ts";
import { type Adoption, firstFree } from "./servers.ts";
import type { SurveyedEntry } from "./survey.ts";

/** What `init` starts from. */
export const EMPTY_POLICY = `// This project's MCP servers, and what each role may do with them.
// After an edit, run \`toolfit sync\`. Commit this file, .toolfit/ and the client configs.
{
  "version": 1,
  "servers": {}
}
`;

/** What a policy is written from. */
interface AdoptInput {
  /** The policy so far, if there is one. */
  text?: string;
  adoption: Adoption;
  /** The locks of the old servers and the new. */
  locks: readonly Lock[];
  packs: readonly PackFile[];
  host: Host;
  /** The tools of the pack that an entry's proxy enforces, where it has one. */
  packed(entry: SurveyedEntry): string[] | undefined;
}

/** The policy with the adopted servers, clients and roles, and what a reviewer should know. */
export function adopt(input: AdoptInput): { text: string; notes: string[] } {
  const { adoption: { entries, servers, unmanaged }, locks, packs } = input;
  const draft = new Draft(input.text ?? EMPTY_POLICY);
  for (const [server, entry] of servers) {
    const from = entries.filter((one) => one.server === server);
    const places = from.map(({ file, entry }) =>
      file.path + (entry.name === server ? "" : ` (as ${entry.name})`)
    );
    draft.set(["servers", server], entry, `From ${places.join(", ")}`);
    draft.notes.push(...valueNotes(server, entry, from));
  }
  for (const [name, reason] of unmanaged) {
    draft.append(["unmanaged"], name, reason);
    draft.notes.push(`${name} stays with its client, under "unmanaged". ${reason}`);
  }
  for (const { file, entry } of entries.filter(({ kind }) => kind === "disabled")) {
    draft.notes.push(`${entry.name} is switched off in ${file.path}, and stays there`);
  }
  adoptClients(draft, input);
  if (input.text !== undefined) return draft;

  const comment = 'Tools that read, but no secrets. Give it to a client under "clients"';
  draft.set(["roles", "read-only"], { risk: "low" }, comment);
  for (const [name, group] of groupBy(packs, ({ path }) => packRoleName(path))) {
    const { role, notes, effects, waivers } = roleOfPacks(group, entries, locks);
    draft.notes.push(...notes);
    if (role.allow!.length === 0) continue;
    const from = group.map(({ path }) => path).join(", ");
    draft.set(["roles", draft.freeRole(name)], role, `From ${from}`);
    for (const [tool, effect] of effects) draft.set(["effects", tool], effect);
    for (const waiver of waivers) draft.append(["waivers"], waiver);
  }
  return draft;
}

/** A policy's text while it is being edited. */
class Draft {
  readonly notes: string[] = [];

  constructor(public text: string) {}

  get policy(): Policy {
    return parseJsonc(this.text) as Policy;
  }

  set(path: JsonPath, value: unknown, comment?: string): void {
    // The top key first, so that the comment stands at the member and not at that key.
    if (!(path[0] in this.policy)) this.text = setValue(this.text, [path[0]], {});
    this.text = setValue(this.text, path, value, comment);
  }

  /** Adds an item to a list, unless it is there. */
  append(path: JsonPath, value: unknown, comment?: string): void {
    const items = (valueAt(this.policy, path) ?? []) as unknown[];
    if (items.some((item) => isEqualJson(item, value))) return;
    this.text = appendValue(this.text, path, value, comment);
  }

  freeRole(name: string): string {
    return firstFree([name], "-", (one) => own(this.policy.roles, one) !== undefined);
  }
}

function adoptClients(draft: Draft, { text, adoption, locks, host, packed }: AdoptInput): void {
  const { clients: listed = {} } = parsePolicy(text ?? EMPTY_POLICY);
  const managed = adoption.entries.filter(({ kind }) => kind === "managed");
  const isListed = ({ id }: Client): boolean => Object.hasOwn(listed, id);
  const withoutRole = managed.map(({ file }) => file).filter(({ readers }) =>
    !readers.some(isListed)
  );
  const clients = CLIENTS.filter((one) =>
    isListed(one) || withoutRole.some((file) => ownerOf(file) === one)
  );
  const shares = (a: Client, b: Client): boolean =>
    a.projectFiles?.some((path) => b.projectFiles?.includes(path)) === true;
  const groups = groupBy(clients, (one) => clients.find((other) => shares(one, other)) ?? one);
  // A role that a person has reviewed gains only what is new to the project, or to its clients.
  const added = managed.filter(({ server, file }) =>
    adoption.servers.has(server!) || withoutRole.includes(file)
  );
  const lacksDefault = (): boolean => text === undefined && !own(draft.policy.roles, "default");
  for (const group of groups.values()) {
    const old = group.find(isListed);
    const { role, notes } = roleOfClients(group, added, locks, host, packed);
    draft.notes.push(...notes);
    const roles = draft.policy.roles ?? {};
    const same = Object.keys(roles).find((name) => isEqualJson(roles[name], role));
    const name = old
      ? listed[old.id]
      : same ?? draft.freeRole(lacksDefault() ? "default" : group[0].id);
    for (const client of group.filter((one) => !isListed(one))) {
      draft.set(["clients", client.id], name);
    }
    if (old !== undefined) extendRole(draft, name, role);
    else if (same === undefined) {
      draft.set(["roles", name], role, `What ${titlesOf(group)} could call before toolfit`);
    }
  }
  if (lacksDefault()) {
    draft.set(["roles", "default"], {}, 'Add "allow": ["SERVER/*"] for each server');
  }
}

function ownerOf({ client, readers }: ProjectFile): Client {
  return readers.find(({ id }) => id === client.id) ?? readers[0];
}

function extendRole(draft: Draft, name: string, role: Role): void {
  const { allow = [], ask = [], deny = [], resources = [] } = role;
  const { risk } = draft.policy.roles![name];
  // To allow a whole server would undo the limit that somebody chose.
  const lines = risk === undefined ? { allow, ask, deny, resources } : { deny: [...deny, ...ask] };
  for (const [key, items] of Object.entries(lines)) {
    for (const item of items) draft.append(["roles", name, key], item);
  }
  if (risk !== undefined && allow.length + ask.length > 0) {
    const more = [...allow, ...ask].join(", ");
    draft.notes.push(`The role ${name} keeps its risk "${risk}". For more, allow some of ${more}`);
  }
}

/** Names each value that was not copied, and each that was. No note shows a value. */
function valueNotes(server: string, entry: ServerEntry, from: readonly SurveyedEntry[]): string[] {
  const moved = from.flatMap(({ file, values }) =>
    Object.entries(values).map(([variable, value]) =>
      isInput(value)
        ? `${server}: ${value} became \${${variable}}. ${file.client.title} will still ask for it, and everything else needs ${variable} set`
        : `${server}: a credential in ${file.path} became \${${variable}}. Set ${variable} to it before you sync`
    )
  );
  const { args = [] } = entry;
  const literals = textsOf(entry).flatMap(([place, text]) => {
    const [field, key] = place.split(/ (.*)/s);
    const literal = text.replace(/\$\{\w+(:-)?\}|^(Bearer|Basic|Token) /gi, "");
    if (/^(\.\/?)?$/.test(literal)) return [];
    if (field === "env") return [`the variable ${key}`];
    if (field === "headers") return [`the header ${key}`];
    if (field === "url") return [`the URL${text.includes("?") ? " with its query" : ""}`];
    if (field !== "args" || /^--?[\w-]+$/.test(text)) return [];
    if (text.startsWith(packageOf(entry)?.name ?? "\0")) return [];
    const flag = /^(--?[\w-]+)=/.exec(text)?.[1] ??
      /^--[\w-]+$/.exec(args[Number(key) - 1] ?? "")?.[0];
    return [flag === undefined ? `argument ${Number(key) + 1}` : `the value of ${flag}`];
  });
  if (literals.length === 0) return moved;
  const copied = literals.join(", ");
  return [...moved, `${server}: copied as written, so check that none is secret: ${copied}`];
}
