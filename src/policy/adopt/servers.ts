// Turns the entries that the policy does not know into servers of the policy.
import { objectAt } from "../../clients/document.ts";
import { LOGIN_KEYS } from "../../clients/entry.ts";
import type { ToolfitError } from "../../manifest/errors.ts";
import { own } from "../../manifest/json.ts";
import { mapTexts, textsOf, variablesOf } from "../entry.ts";
import { serverShape } from "../schema.ts";
import { faultIn } from "../shape.ts";
import type { Policy, ServerEntry } from "../types.ts";
import { type Host, isInput, matchEntry, type Portable } from "./portable.ts";
import type { SurveyedEntry } from "./survey.ts";

/** What becomes of the entries of a project's configs. */
export interface Adoption {
  /** Every entry. Those that were unknown are now managed or unmanaged. */
  entries: SurveyedEntry[];
  /** The new servers. */
  servers: Map<string, ServerEntry>;
  /** The names that are new under `unmanaged`, each with its reason. */
  unmanaged: Map<string, string>;
}

/** Names such as these say nothing of whose credential a variable holds. */
const COMMON_NAME = /^(API_?|ACCESS_|AUTH_)?(KEY|TOKEN|SECRET|PASSWORD)$/;

/**
 * Adopts the unknown entries. Those that start the same server become one.
 *
 * @param refused The reasons to leave a client's entry alone that only starting it has shown.
 */
export function adoptServers(
  surveyed: readonly SurveyedEntry[],
  policy: Policy,
  host: Host,
  refused: ReadonlyMap<string, string> = new Map(),
): Adoption {
  const servers = new Map<string, ServerEntry>();
  const unmanaged = new Map<string, string>();
  // An entry that has only its name in common with a server of the policy is another server.
  const isNew = ({ kind, match, portable }: SurveyedEntry): boolean =>
    kind === "unknown" || (match === "name" && portable !== undefined);
  for (const one of surveyed.filter(isNew)) {
    const { name } = one.entry;
    const reason = refused.get(name) ?? reasonToLeave(one);
    if (reason !== undefined && one.kind === "unknown" && !unmanaged.has(name)) {
      unmanaged.set(name, reason);
    }
  }
  const bound = new Map<string, string>();
  const taken = new Set([
    ...Object.values(policy.servers).flatMap(variablesOf),
    ...surveyed.flatMap(({ portable }) => portable ? variablesOf(portable.entry) : []),
  ]);
  const usedIn = new Set<string>();
  const entries = surveyed.map((one): SurveyedEntry => {
    const { file, entry, portable } = one;
    if (!isNew(one)) return one;
    if (unmanaged.has(entry.name)) return { ...one, kind: "unmanaged" };
    if (reasonToLeave(one) !== undefined) return one;
    const agrees = ([name, value]: [string, string]): boolean =>
      isInput(value) || (bound.get(name) ?? value) === value;
    // Two entries of one file are two servers to its client.
    let server = [...servers.keys()].sort((a, b) =>
      Number(b === entry.name) - Number(a === entry.name)
    ).find((name) => {
      const values = !usedIn.has(`${file.path} ${name}`) &&
        matchEntry(servers.get(name)!, portable!);
      return values && Object.entries(values).every(agrees);
    });
    if (server === undefined) {
      const isTaken = (name: string): boolean =>
        servers.has(name) || own(policy.servers, name) !== undefined || unmanaged.has(name) ||
        policy.unmanaged?.includes(name) === true;
      const plain = entry.name.replace(/[/*?]/g, "-") || "server";
      server = firstFree([plain, `${plain}-${file.client.id}`], "-", isTaken);
      servers.set(server, withVariables(portable!, server, taken, host));
    }
    usedIn.add(`${file.path} ${server}`);
    const values = matchEntry(servers.get(server)!, portable!) ?? {};
    for (const [name, value] of Object.entries(values)) if (!isInput(value)) bound.set(name, value);
    return { ...one, kind: "managed", server, match: "policy", values };
  });
  return { entries, servers, unmanaged };
}

/** Why the gateway cannot take an entry over, if it cannot. */
function reasonToLeave(
  { file: { client, document }, entry, portable }: SurveyedEntry,
): string | undefined {
  const written = objectAt(document, entry.path);
  if (entry.gateway !== undefined) return "It is a gateway that was added by hand";
  const login = LOGIN_KEYS.find((key) => written[key]);
  if (login !== undefined) {
    return `Only ${client.title} can sign in to it: its entry has "${login}"`;
  }
  if (portable === undefined) return `toolfit cannot use its entry. ${entry.error?.message}`;
  if (written.envFile && client.supportedKeys.includes("envFile")) {
    return `Only ${client.title} reads its "envFile". To manage it, name each variable under "env"`;
  }
  const [placeholder] = textsOf(portable.entry)
    .flatMap(([, text]) => text.match(/\$?\{file:|\$\{(command|config|workspaceFolder):/) ?? []);
  if (placeholder !== undefined) return `Only ${client.title} can fill in its ${placeholder}...}`;
  const fault = faultIn(portable.entry, serverShape);
  return fault && `toolfit cannot use its "${fault.path[0]}". ${fault.remedy}`;
}

/** Why a server that could not be locked should stay with its client, if it should. */
export function reasonFromFailure(
  { code, message }: ToolfitError,
  { headers = {} }: ServerEntry,
): string | undefined {
  if (code === "env-refused") return `${message}, so the gateway would not start it`;
  // With a credential of its own, the entry only has the wrong one.
  const hasCredential = Object.keys(headers).some((name) => /auth|key|token/i.test(name));
  if (code !== "auth-required" || hasCredential) return undefined;
  return "Only its client is signed in to it. To manage it, use toolfit login, remove this line and run toolfit init";
}

/** An entry with a variable of its own in the place of each private value. */
function withVariables(
  { entry, privates }: Portable,
  server: string,
  taken: Set<string>,
  host: Host,
): ServerEntry {
  const asVariable = (text: string): string =>
    text.replace(/\W+/g, "_").replace(/^[_\d]+|_$/g, "").toUpperCase();
  const names = new Map<string, string>();
  for (const { name, value } of privates) {
    if (names.has(value)) continue;
    const word = asVariable(name).replace(/^X_/, "").replace(/^AUTHORIZATION$/, "TOKEN") ||
      "SECRET";
    const isOwnName =
      (own(entry.env, name) !== undefined || isInput(value) || /^[A-Z_]+$/.test(name)) &&
      !COMMON_NAME.test(word);
    const longer = asVariable(`${server}_${word}`);
    // The user's own variable of that name may hold another credential.
    const isTaken = (one: string): boolean =>
      taken.has(one) || (!isInput(value) && (host.env(one) || value) !== value);
    const choices = isOwnName || own(entry.env, word) ? [word, longer] : [longer];
    const variable = firstFree(choices, "_", isTaken);
    taken.add(variable);
    names.set(value, variable);
  }
  const longestFirst = privates.toSorted((a, b) => b.value.length - a.value.length);
  const hide = (text: string, lead?: string): string =>
    longestFirst.reduce((rest, { value, phrase = value }) => {
      const placeholder = `\${${names.get(value)}}`;
      // A short or plain password may as well be a word elsewhere, such as the user's name.
      if (value.length >= 8 && !/^[a-z]{1,10}$/.test(value)) {
        return rest.split(value).join(placeholder);
      }
      if (rest === value) {
        return phrase === value || phrase === `${lead} ${value}` ? placeholder : rest;
      }
      const at = phrase.lastIndexOf(value);
      const hidden = phrase.slice(0, at) + placeholder + phrase.slice(at + value.length);
      return rest.split(phrase).join(hidden);
    }, text);
  const { args } = entry;
  return {
    ...mapTexts(entry, hide),
    ...args && { args: args.map((word, at) => hide(word, args[at - 1])) },
  };
}

/** The first name that is free, or else the last with a number. */
export function firstFree(
  names: readonly string[],
  joiner: string,
  isTaken: (name: string) => boolean,
): string {
  let name = names.find((one) => !isTaken(one));
  for (let count = 2; name === undefined || isTaken(name); count++) {
    name = `${names.at(-1)}${joiner}${count}`;
  }
  return name;
}
