// What a pack or a report may say of a server: names, and no values.

import { type ServerSpec, settingsOf } from "../manifest/server.ts";
import {
  type Credential,
  credentialsInUrl,
  credentialsInWords,
  findCredentials,
  looksLikeCredential,
} from "./credentials.ts";
import { MIN_SECRET_LENGTH } from "./redact.ts";
import { replaceCredentials } from "./secrets.ts";
import { isInherited } from "./stdio/environment.ts";

const SCHEME = /^(?:Bearer|Basic|Token|ApiKey|Bot) +/i;
/** A value that only says where the real one comes from. A default would be a value. */
const REFERENCE = /^(?:\$\{(?:\w+|\w+:-|\w+:[^{}-][^{}]*)\}|\{(?:env|file):[^{}]+\})$/;
const WITH_DEFAULT = /^\$\{(\w+):-[^{}]+\}$/;
/** A reference for the clients that expand it, and for the others perhaps a password. */
const BARE_REFERENCE = /^(?:\$([A-Za-z_]\w*)|%(\w+)%)$/;

/**
 * A copy that is safe to commit. Each value of `env` and `headers` becomes a `${NAME}` placeholder,
 * and so does what looks like a credential in the command line or the URL. `expanded` is the same
 * server with its variables filled in. A value that `wasTyped` is part of the command line, and has
 * no config to be read from again: it stays unless it looks like a credential.
 */
export function recordableSpec(
  spec: ServerSpec,
  expanded: ServerSpec = spec,
  wasTyped: boolean = false,
): ServerSpec {
  const variables = new Variables();
  variables.reserve(settingsOf(spec) ?? {});
  const field = spec.transport === "stdio" ? "env" : "headers";
  const filled = settingsOf(expanded);
  const settings = Object.entries(settingsOf(spec) ?? {}).map(([name, written]) => {
    const [scheme] = (field === "headers" && SCHEME.exec(written)) || [""];
    const value = written.slice(scheme.length).replace(WITH_DEFAULT, "${$1}");
    if (value === "" || REFERENCE.test(value)) return [name, scheme + value];
    if (wasTyped && !looksLikeCredential(written, name)) return [name, written];
    const [, dollar, percent] = BARE_REFERENCE.exec(value) ?? [];
    const bare = filled?.[name] === written ? undefined : dollar ?? percent;
    if (bare !== undefined) return [name, `${scheme}\${${bare}}`];
    const variable = field === "env" ? name : name.toUpperCase();
    return [name, scheme + variables.forSetting(variable, value)];
  });
  const named = settingsOf(spec) && { [field]: Object.fromEntries(settings) };
  // Only now: an argument may refer to a variable that the entry itself sets.
  variables.reserve(spec);

  // A credential may stand a second time where nothing shows it to be one.
  // Not one that is a plain word, as in postgres://postgres:postgres@host.
  const known = findCredentials(spec)
    .filter(({ value }) => value.length >= MIN_SECRET_LENGTH && !/^[a-z]{1,10}$/.test(value))
    .sort((a, b) => b.value.length - a.value.length);
  const hide = (text: string, found: Credential[]): string =>
    known.reduce(
      (rest, one) =>
        rest.includes(one.value) ? rest.split(one.value).join(variables.forCredential(one)) : rest,
      replaceCredentials(text, found, (one) => variables.forCredential(one)),
    );
  if (spec.transport !== "stdio") {
    return { ...spec, url: hide(spec.url, credentialsInUrl(spec.url)), ...named };
  }
  const words = [spec.command, ...spec.args];
  const [command, ...args] = credentialsInWords(words).map((found, at) => hide(words[at], found));
  return { ...spec, command, args, ...named };
}

/** The variable that stands for the value of a header or of another variable. */
function variableFor(name: string): string {
  const variable = name.replace(/^[\W\d]+/, "").replace(/\W+/g, "_") || "VALUE";
  // Everyone has a HOME, which would pass in silence for the one that the entry gave its server.
  return isInherited(variable) ? `SERVER_${variable}` : variable;
}

/** Gives each value a placeholder of its own. */
class Variables {
  readonly #byValue = new Map<string, string>();
  readonly #taken = new Set<string>();

  /** Keeps clear of the variables that a part of the spec refers to already. */
  reserve(part: object): void {
    for (const [, name] of JSON.stringify(part).matchAll(/\$\{(?:env:)?(\w+)/g)) {
      this.#taken.add(name);
    }
  }

  forSetting(name: string, value: string): string {
    const base = variableFor(name);
    let variable = base;
    for (let count = 2; this.#taken.has(variable); count++) variable = `${base}_${count}`;
    this.#taken.add(variable);
    this.#byValue.set(value, `\${${variable}}`);
    return `\${${variable}}`;
  }

  forCredential({ name, value }: Credential): string {
    if (WITH_DEFAULT.test(value)) return value.replace(WITH_DEFAULT, "${$1}");
    return this.#byValue.get(value) ?? this.forSetting(name.toUpperCase(), value);
  }
}
