import { REDACTED } from "../policy/guard/reasons.ts";
import type { ServerEntry } from "../policy/types.ts";
import { type Credential, credentialsInWords, findCredentials } from "./credentials.ts";
import { ifPossible } from "./failure.ts";
import { isRedactable, MIN_SECRET_LENGTH } from "./redact.ts";
import type { ConnectOptions, Target } from "./target.ts";

/**
 * The values that no output may show: expanded variables, and whatever looks like a credential in
 * the variables, headers, arguments and URL.
 */
export function secretsOf(
  target: Target,
  { env, headers }: Pick<ConnectOptions, "env" | "headers"> = {},
): string[] {
  const written = [
    ...findCredentials(target.spec),
    ...findCredentials({ transport: "stdio", command: "", args: [], env }),
    ...findCredentials({ transport: "http", url: "", headers }),
  ].flatMap(formsOf).filter(isRedactable);
  const expanded = longSecrets(target.secrets);
  return [...new Set([...expanded, ...written, ...inAddress(target, expanded)])];
}

/** The expanded values that are long enough not to be ordinary words, such as `true` or `utf8`. */
export function longSecrets(values: readonly string[] = []): string[] {
  return values.filter((value) => value.length >= MIN_SECRET_LENGTH);
}

function formsOf({ name, value, phrase = "" }: Credential): string[] {
  // A password such as "admin" is hidden only where it stands as one.
  if (!isRedactable(value)) return [phrase];
  const cookies = /cookie/i.test(name)
    ? value.split(/; ?/).map((one) => one.replace(/^.*?=/, ""))
    : [];
  return [value, percentDecoded(value), ...longSecrets(cookies)];
}

/** Messages quote an address in parts, and with its host in small letters or in Punycode. */
function inAddress({ spec }: Target, secrets: readonly string[]): string[] {
  const url = spec.transport === "stdio" ? null : URL.parse(spec.url);
  if (spec.transport === "stdio" || url === null) return [];
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);
  const [authority] = /^.*?\/\/[^/?#]*/.exec(spec.url) ?? [""];
  const hostStart = Math.max(authority.lastIndexOf("@"), authority.indexOf("//") + 1) + 1;
  return longSecrets(secrets.flatMap((secret) => {
    const start = spec.url.indexOf(secret);
    if (start === -1) return [];
    const isInHost = start < authority.length && start + secret.length > hostStart;
    return [
      ...isInHost && !isLocal ? [url.hostname] : [],
      ...secret.includes(url.pathname) && url.pathname.length > 16 ? [url.pathname] : [],
    ];
  }));
}

/** The secrets among words that may never become a server, such as a mistyped one's. */
export function secretsAmong(words: readonly string[]): string[] {
  return secretsOf({ spec: { transport: "stdio", command: "", args: [...words] } });
}

/** The secrets that a policy's entry has written out in its command line or its URL. */
export function secretsInEntry({ command = "", args = [], url }: ServerEntry): string[] {
  return url === undefined
    ? secretsAmong([command, ...args])
    : secretsOf({ spec: { transport: "http", url } });
}

/** A command line without its secrets. A short password is known only by the word before it. */
export function redactWords(words: readonly string[], redact: (text: string) => string): string[] {
  return credentialsInWords(words).map((found, at) => {
    const short = found.filter(({ value }) => value.length < MIN_SECRET_LENGTH);
    return redact(replaceCredentials(words[at], short, () => REDACTED));
  });
}

/** A text with something else in the place of the credentials that were found in it. */
export function replaceCredentials(
  text: string,
  found: readonly Credential[],
  replacement: (credential: Credential) => string,
): string {
  let replaced = "";
  let done = 0;
  for (const credential of found) {
    replaced += text.slice(done, credential.start) + replacement(credential);
    done = credential.start + credential.value.length;
  }
  return replaced + text.slice(done);
}

/** Undoes URL encoding, leaving text that is not validly encoded as it is. */
export function percentDecoded(text: string): string {
  return ifPossible(() => decodeURIComponent(text)) ?? text;
}
