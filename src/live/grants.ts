import { ToolfitError } from "../manifest/errors.ts";
import { hashText } from "../manifest/fingerprint.ts";
import { quoteWord } from "../manifest/shell.ts";
import { isPermitted, missingPermission, WINDOWS } from "./permissions.ts";
import type { Grants } from "./target.ts";

/**
 * Whether the user named this very command or host to Deno. A blanket permission, which the
 * compiled binary has built in, says nothing about what the user wants.
 */
function isScopedGrant(
  permission: Deno.RunPermissionDescriptor | Deno.NetPermissionDescriptor,
): boolean {
  return !isPermitted({ name: permission.name }) && isPermitted(permission);
}

/** Whether the user allowed the program at `path` to start. `isSame` tells if a grant names it. */
export function mayRun(
  path: string,
  isSame: (granted: string) => boolean,
  { run }: Grants = {},
): boolean {
  return run === true || run?.some(isSame) || isScopedGrant({ name: "run", command: path });
}

export interface NetRequest {
  url: URL;
  /** How toolfit came to this address, such as `The server redirects to`. */
  reason: string;
  origin?: string;
  redact(text: string): string;
}

/** Throws unless the user allowed an address that they did not type. */
export function checkNet({ url, reason, origin, redact }: NetRequest, { net }: Grants = {}): void {
  const names = [url.hostname, url.host, hostAndPort(url)];
  const isThis = (host: string): boolean =>
    names.includes(host.toLowerCase()) || isDigestOf(host, names);
  if (net === true || net?.some(isThis)) return;
  if (isScopedGrant({ name: "net", host: hostAndPort(url) })) return;
  throw new ToolfitError(redact(`${reason} ${displayUrl(url)}, which needs a grant`), {
    code: "net-not-granted",
    file: origin,
    remedy: `If you trust that host, add ${widerGrant("--allow-net", net, url.host, redact)}`,
  });
}

/** Throws unless Deno lets toolfit reach a URL. */
export function checkNetPermission(url: URL, redact: (text: string) => string): void {
  if (isPermitted({ name: "net", host: hostAndPort(url) })) return;
  const flag = redact(url.host) === url.host ? `--allow-net=${url.host}` : "--allow-net";
  throw missingPermission(redact(`connect to ${url.host}`), flag);
}

/** A host or a command as a grant that may be shown: itself, or its digest if it holds a secret. */
export function shownGrant(name: string, redact: (text: string) => string): string {
  return redact(name) === name ? name : digestOf(name);
}

/** Whether a grant is the digest of one of these names. */
export function isDigestOf(granted: string, names: readonly string[]): boolean {
  return granted.startsWith("sha256-") && names.some((name) => digestOf(name) === granted);
}

function digestOf(name: string): string {
  return `sha256-${hashText(name).slice(0, 24)}`;
}

/** The flag that keeps what is already granted, and grants one thing more. */
export function widerGrant(
  flag: string,
  granted: Grants["run"],
  more: string,
  redact: (text: string) => string,
): string {
  const names = [...Array.isArray(granted) ? granted : [], more];
  const shown = shellQuote(names.map((name) => shownGrant(name, redact)).join(","));
  const why = redact(more) === more ? "" : " (a digest, since the name holds a secret)";
  return `${flag}=${shown}${why}`;
}

function hostAndPort(url: URL): string {
  return `${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`;
}

/** A URL without the parts that usually hold credentials. */
export function displayUrl(url: URL): string {
  return url.origin + url.pathname;
}

/** Quotes a word, or a command line's words, for this computer's shell. */
export function shellQuote(words: string | readonly string[]): string {
  return [words].flat().map((word) => quoteWord(word, { windows: WINDOWS })).join(" ");
}
