// Recognises credentials among a server's arguments, variables, headers and URL.

import { type ServerSpec, settingsOf } from "../manifest/server.ts";
import { MIN_SECRET_LENGTH } from "./redact.ts";

/** A secret as it is written, and the name that it was given under. */
export interface Credential {
  name: string;
  value: string;
  /** Where it starts in its text. */
  start: number;
  /** The text that shows it to be one, such as `password=admin`. */
  phrase?: string;
}

const SECRET_WORD =
  /(key|token|secret|passw(or)?d|passphrase|passcode|credential|cookie|signature|authorization|mnemonic)s?( |$)|(^| )(auth|bearer|creds?|jwt|otp|pass|pat|pw|pwd|salt|session|sid|sig|(seed|recovery) (phrase|words))( |$)/;
/** Under these names even a short value is a secret. `--key name` and `--auth basic` are not. */
const PASSWORD_WORD = /(passw(or)?d|passphrase|passcode|secret|token|api ?key|\b(pass|pwd?))$/;
/** `TOKEN_FILE` says where a secret is, and `AUTH_MODE` how it is used. */
const ABOUT_A_SECRET =
  /^(max|no) | (count|dir|endpoint|file|host|length|limit|method|mode|name|path|provider|size|timeout|ttl|type|uri|url)$/;
const SWITCH = /^(true|false|yes|no|on|off|none|null|auto|[01-]|\$.*)$/i;

/** A name before its value: `key=`, `"key" : `, or `--key ` as in the script of `sh -c`. */
const NAMING =
  /(?<![\w.-]|\$\{)([\w.-]{1,64})(?:\\?["'])? ?[=:] ?|(?<!\S)(--?[\w.-]{1,64}) +(?=[^ -])/g;
const VALUE =
  /\\"(.{1,8192}?)\\"|"((?:[^"\\]|\\.){1,8192})"|'([^']{1,8192})'|(\{[^{}";]{0,256};[^{}"]{0,256}\}|(?:(?:Bearer|Basic|Token) )?[^\s"'&;,]{1,8192})/diy;
const COOKIES = /([^\s"';]{1,8192}(?:; ?[\w.-]{1,64}=[^\s"';]{0,8192}){0,64})/dy;
const WEB_URL = /https?:\/\/[^\s"'/?#]{1,512}([^\s"']*)/dgi;
const SCHEME = /^\s*(?:(?:Bearer|Basic|Token|ApiKey|Bot) +)?/i;
const PLACEHOLDER = /\$?\{(?:\w+:)?[\w./-]+\}|^\$[A-Z_][A-Z\d_]*$|^%\w+%$/g;
const WITH_DEFAULT = /\$\{(\w{1,64}):-([^{}]{0,8192})\}/g;

/** Shapes that need no name. The first group is the secret. */
const SHAPES: readonly (readonly [name: string, shape: RegExp])[] = [
  // People leave "/" and "@" in a password unescaped. A port is no password.
  ["password", /:\/\/[^\s/:@]{0,128}:(?!\d{1,5}[/?#])((?:(?!:\/\/)[^\s"]){1,256})@(?=[\w[$/])/dg],
  ["password", /:\/\/[^\s/:@]{0,128}:([^\s/]{1,512})@/dg],
  ["token", /:\/\/([^\s/:@]{8,512}):?@/dg],
  // Connection strings with no "://": Go's for MySQL, and Oracle's.
  [
    "password",
    /(?<![^\s="'])[\w.-]{1,64}[:/](?!\/\/)([^\s:]{1,256})@(?:\w{0,4}\(|\/|[\w.-]{1,256}:\d{2,5}\b)/dg,
  ],
  ["password", /\bjdbc:oracle:\w{1,8}:[\w$#.-]{1,64}\/(\S{1,256})@/dgi],
  ["token", /\bBearer ([\w.~+/=-]{16,})/dg],
  [
    "token",
    /(?<![\w-])((?:sk-|[sr]k_(?:live|test)_|gh[opsur]_|github_pat_|glpat-|xox[a-z]-|xapp-|sbp_|ntn_|whsec_|lin_api_|dop_v1_|shpat_|figd_|tvly-|pplx-|pypi-Ag|ya29\.|SG\.|A[KS]IA|AIza|ATATT|eyJ)[\w.-]{16,}|(?:hf|npm|gsk)_[A-Za-z\d]{30,})/dg,
  ],
  // A Telegram bot's.
  ["token", /(?<![\w-])(\d{8,10}:[\w-]{34,})/dg],
  [
    "private-key",
    /(-----BEGIN [A-Z ]{0,32}PRIVATE KEY-----[^-]{1,16384}(?:-----END [A-Z ]{1,48}-----)?)/dg,
  ],
  // A wallet's words. A sentence has shorter ones, or one of these.
  ["phrase", /^(?!.*\b(?:the|and|for|with|from|are)\b)((?:[a-z]{3,8} ){11,23}[a-z]{3,8})$/dg],
  // Forty digits are a commit or a wallet's address.
  ["key", /^(?:0x)?(?![\da-f]{40}$)(?=\d*[a-f])([\da-f]{32,128})$/dgi],
];

/** Every credential that is written out in a spec. Placeholders such as `${TOKEN}` are none. */
export function findCredentials(spec: ServerSpec): Credential[] {
  const named = Object.entries(settingsOf(spec) ?? {});
  return [
    ...named.flatMap(([name, value]) => credentialsIn(value, name)),
    // A whole command line is often written as the command.
    ...spec.transport === "stdio"
      ? credentialsInWords([spec.command, ...spec.args]).flat()
      : credentialsInUrl(spec.url),
  ];
}

/**
 * Whether a literal value looks like a credential, or holds one. `name` is its variable, header or
 * flag, if it has one. A placeholder such as `${TOKEN}` is none.
 */
export function looksLikeCredential(value: string, name: string = ""): boolean {
  return credentialsIn(value, name).length > 0;
}

/** The credentials in each word of a command line. */
export function credentialsInWords(words: readonly string[]): Credential[][] {
  return words.map((word, index) => {
    const flag = words[index - 1] ?? "";
    const followsFlag = /^--?[\w.-]+$/.test(flag) && !word.startsWith("--");
    return credentialsIn(word, followsFlag ? flag : "");
  });
}

/** The credentials in a server's own URL, where forty hex digits are a key and not a commit. */
export function credentialsInUrl(url: string): Credential[] {
  return credentialsIn(url, "", () => false);
}

/** The credentials in one text, in order. None overlaps another. */
function credentialsIn(
  text: string,
  name: string,
  isCommit = (value: string): boolean => /^[\da-f]{40}$/.test(value),
): Credential[] {
  const found = [
    ...asWhole(text, name),
    ...assignedIn(text),
    ...[...inUrls(text)].filter(({ value }) => !isCommit(value)),
    ...SHAPES.flatMap(([name, shape]) =>
      Array.from(text.matchAll(shape), (match) => (
        { name, value: match[1], start: match.indices![1]![0], phrase: match[0] }
      ))
    ),
    ...Array.from(text.matchAll(WITH_DEFAULT), ({ 0: value, 1: name, index: start }) => (
      { name, value, start }
    )).filter(({ name }) => isCredentialName(name)),
  ].map(withoutScheme).filter(isLiteral);
  found.sort((a, b) => a.start - b.start || b.value.length - a.value.length);
  const apart: Credential[] = [];
  for (const one of found) {
    const last = apart.at(-1);
    const end = one.start + one.value.length;
    if (last === undefined || one.start >= last.start + last.value.length) apart.push(one);
    else if (end > last.start + last.value.length) last.value = text.slice(last.start, end);
  }
  return apart;
}

function withoutScheme({ value, start, ...rest }: Credential): Credential {
  const { length } = SCHEME.exec(value)![0];
  return { ...rest, value: value.slice(length).trimEnd(), start: start + length };
}

function isLiteral({ name, value }: Credential): boolean {
  const filled = value.replace(WITH_DEFAULT, "$2");
  const literal = filled.replace(PLACEHOLDER, "");
  if (/^(old)?pwd$/i.test(name) && /^([/~.]|\w:\\)/.test(value)) return false;
  if (literal.length >= MIN_SECRET_LENGTH) return true;
  return literal !== "" && literal === filled && !SWITCH.test(literal) &&
    PASSWORD_WORD.test(wordsOf(name));
}

function wordsOf(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[^a-z]+/gi, " ").trim().toLowerCase();
}

function isCredentialName(name: string): boolean {
  const words = wordsOf(name);
  return SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words);
}

/** A text that is a secret by its name or its looks, or that is `name=secret`. */
function asWhole(text: string, name: string): Credential[] {
  const [prefix = "", key = name] = /^([\w.-]{1,64})=(?!=?$)/.exec(text) ?? [];
  const [value, start] = [text.slice(prefix.length), prefix.length];
  if (isCredentialName(name)) return [{ name, value: text, start: 0, phrase: `${name} ${text}` }];
  // In "Pwd=a;Port=1" the value ends sooner.
  if (isCredentialName(key) && !/;[\w ]+=/.test(value)) {
    return [{ name: key, value, start, phrase: text }];
  }
  if (looksRandom(value)) return [{ name: key || "key", value, start }];
  // As curl and mysql take them. Docker's "-u node:node" and "-p 80:80" are no secrets.
  const [, user, password] = /^([\w.@-]{1,64}):(\S*[^\s\d]\S*)$/.exec(value.slice(0, 512)) ?? [];
  if (/^(-u|--user)$/.test(key) && password !== undefined && password !== user) {
    return [{
      name: "password",
      value: value.slice(user.length + 1),
      start: start + user.length + 1,
      phrase: value,
    }];
  }
  const at = name === "-p" ? 0 : text.startsWith("-p") ? 2 : text.length;
  const isMixed = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[^\s/:=]{6,64}$/.test(text.slice(at));
  return isMixed ? [{ name: "password", value: text.slice(at), start: at }] : [];
}

/** Looks inside queries, connection strings, JSON, shell scripts and `Name: value` pairs. */
function* assignedIn(text: string): Generator<Credential> {
  let done = 0;
  for (const { 0: whole, 1: key, 2: flag, index } of text.matchAll(NAMING)) {
    const name = key ?? flag;
    // `https://token:pw@host` only looks like an assignment.
    if (index < done || text.endsWith("//", index) || !isCredentialName(name)) continue;
    const after = index + whole.length;
    const pattern = /cookies?$/i.test(name) && /\w/.test(text[after] ?? "") ? COOKIES : VALUE;
    // Nor are an image's tag and a package's version: `vault-secrets:1.2`.
    if (
      /\w:$/.test(whole) &&
      /^(?:v?\d+\.\d|latest\b|\/\/|\d{2,5}\b)/.test(text.slice(after, after + 12))
    ) continue;
    pattern.lastIndex = after;
    const span = pattern.exec(text)?.indices?.slice(1).find(Boolean);
    if (span === undefined) continue;
    done = pattern.lastIndex;
    yield { name, value: text.slice(...span), start: span[0], phrase: text.slice(index, done) };
  }
}

/** Hosted servers and webhooks take their key as a part of the path or the query. */
function* inUrls(text: string): Generator<Credential> {
  for (const { 0: url, 1: rest, indices } of text.matchAll(WEB_URL)) {
    const isHook = /hook/i.test(url);
    for (const { 0: value, index } of rest.matchAll(/(?<=[/=])[\w%:~-]{12,}={0,2}(?![^/?#&])/g)) {
      const switches = (value.match(/\d[a-z]|[a-z]\d/gi) ?? []).length;
      const isKey = (value.length >= 24 && switches >= 3 && rest[index - 1] === "/") ||
        looksRandom(value) || (isHook && /[A-Z\d]/.test(value));
      if (isKey) yield { name: "url-key", value, start: indices![1]![0] + index };
    }
  }
}

/** Words and paths change between digits, capitals and small letters far less often. */
function looksRandom(text: string): boolean {
  if (!/^[A-Za-z\d][\w+/-]{19,4096}={0,2}$/.test(text) || !/[A-Z]/.test(text)) return false;
  const changes = text.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g) ?? [];
  return /[a-z]/.test(text) && changes.length >= text.length / 4;
}
