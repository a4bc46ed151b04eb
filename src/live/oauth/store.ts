// Logins on disk: a file for each server, so that parallel runs cannot lose each other's tokens.

import { join } from "node:path";
import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthTokens,
} from "@modelcontextprotocol/client";
import { ToolfitError } from "../../manifest/errors.ts";
import { hashText } from "../../manifest/fingerprint.ts";
import { isObject } from "../../manifest/json.ts";
import { ifPossible, messageOf } from "../failure.ts";
import { writeFiles } from "../write/transaction.ts";
import {
  homeFolder,
  isPermitted,
  missingPermission,
  readVariable,
  WINDOWS,
} from "../permissions.ts";

export interface Login {
  version: 1;
  authorizationServer: string;
  metadata?: AuthorizationServerMetadata;
  /** The origins that the user granted at login, which a refresh may use again. */
  origins: string[];
  /** The resource that the tokens are for (RFC 8707). */
  resource?: string;
  scope?: string;
  client: OAuthClientInformationMixed;
  /** The port of the redirect URI, where the user chose it. */
  port?: number;
  tokens: OAuthTokens;
  /** When the access token is due to be renewed, in milliseconds since 1970. */
  renewAt?: number;
}

const RENEW_EARLY_SECONDS = 60;

/** The members of a login that a token response decides. */
export function tokenFields(tokens: OAuthTokens): Pick<Login, "tokens" | "renewAt"> {
  const { expires_in: life } = tokens;
  if (life === undefined) return { tokens, renewAt: undefined };
  return { tokens, renewAt: Date.now() + 1000 * Math.max(life - RENEW_EARLY_SECONDS, life / 2) };
}

function loginFolder(): string | undefined {
  const home = homeFolder();
  const usual = WINDOWS ? readVariable("LOCALAPPDATA") : home && join(home, ".config");
  const base = readVariable("XDG_CONFIG_HOME") ?? usual;
  return base && join(base, "toolfit", "logins");
}

/** Named by a hash, since a URL can hold a key. A final slash makes no other server. */
function fileName(url: URL): string {
  const address = url.origin + url.pathname.replace(/\/$/, "") + url.search;
  return `${hashText(address).slice(0, 32)}.json`;
}

/** The saved login, or nothing when there is none, or none that can be read. */
export function readLogin(url: URL): Login | undefined {
  const folder = loginFolder();
  if (folder === undefined || !isPermitted({ name: "read", path: folder })) return undefined;
  const login = ifPossible(() => JSON.parse(Deno.readTextFileSync(join(folder, fileName(url)))));
  return isLogin(login) ? login : undefined;
}

/** A sentence to end a remedy with when Deno keeps toolfit from looking for a login, or nothing. */
export function loginsUnreadable(): string {
  const variables = [WINDOWS ? "LOCALAPPDATA" : "HOME", "XDG_CONFIG_HOME"];
  const folder = loginFolder();
  const seesVariables = variables.every((variable) => isPermitted({ name: "env", variable }));
  const flags = seesVariables ? [] : [`--allow-env=${variables.join()}`];
  if (folder === undefined ? !seesVariables : !isPermitted({ name: "read", path: folder })) {
    flags.push(folder ? `--allow-read=${folder}` : "--allow-read for the folder of logins");
  }
  return flags.length === 0 ? "" : `. To use a saved login, give Deno ${flags.join(" and ")}`;
}

function isLogin(value: unknown): value is Login {
  return isObject(value) && value.version === 1 && Array.isArray(value.origins) &&
    typeof value.authorizationServer === "string" && isObject(value.client) &&
    isObject(value.tokens) && typeof value.tokens.access_token === "string";
}

/** The folder of logins. Throws unless Deno lets toolfit change it. */
export function writableLoginFolder(): string {
  const folder = loginFolder();
  if (folder === undefined) {
    throw new ToolfitError("Cannot tell where to keep logins", {
      code: "no-login-folder",
      remedy: "Set HOME or XDG_CONFIG_HOME, and under Deno pass --allow-env=HOME,XDG_CONFIG_HOME",
    });
  }
  for (const name of ["read", "write"] as const) {
    if (isPermitted({ name, path: folder })) continue;
    throw missingPermission("keep a login", `--allow-read=${folder} --allow-write=${folder}`);
  }
  return folder;
}

/** Writes a login whole, to a file that only the user could ever read, and returns its path. */
export async function writeLogin(url: URL, login: Login): Promise<string> {
  const folder = writableLoginFolder();
  const file = join(folder, fileName(url));
  try {
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    await writeFiles([{ file, after: JSON.stringify(login), mode: 0o600 }]);
    return file;
  } catch (error) {
    throw unwritable(folder, (error as Error).cause ?? error);
  }
}

/** Runs `work` while no other run does so for this login. The lock ends with its process. */
export async function withLoginLock(url: URL, work: () => Promise<void>): Promise<void> {
  const folder = writableLoginFolder();
  const lock = await Deno.open(join(folder, `${fileName(url)}.lock`), {
    create: true,
    write: true,
    mode: 0o600,
  }).catch((error) => Promise.reject(unwritable(folder, error)));
  try {
    // Some network file systems have no locks, and the work is then worth the risk.
    await lock.lock(true).catch(() => {});
    await work();
  } finally {
    lock.close();
  }
}

/** Deletes a login, and says whether there was one. */
export function deleteLogin(url: URL): boolean {
  const folder = writableLoginFolder();
  const remove = (name: string): boolean => {
    try {
      Deno.removeSync(join(folder, name));
      return true;
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return false;
      throw unwritable(folder, error);
    }
  };
  remove(`${fileName(url)}.lock`);
  return remove(fileName(url));
}

function unwritable(folder: string, error: unknown): ToolfitError {
  return new ToolfitError(`Cannot change the saved logins: ${messageOf(error)}`, {
    code: "cannot-write",
    file: folder,
    remedy: "Make that folder writable, or set XDG_CONFIG_HOME to one that is",
  });
}
