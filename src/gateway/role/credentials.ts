// Keeps the credentials that toolfit gave to any server from the client. Unlike a report, a result
// keeps other variables: the model may need a folder or a user's name.

import type { Connection } from "../../live/connection.ts";
import { ifPossible } from "../../live/failure.ts";
import { passedVariable } from "../../live/permissions.ts";
import type { Project } from "../../live/project/load.ts";
import { targetOf } from "../../live/project/target.ts";
import { createRedactor } from "../../live/redact.ts";
import { secretsOf } from "../../live/secrets.ts";
import type { Target } from "../../live/target.ts";
import { isObject, type JsonObject, numberText, own } from "../../manifest/json.ts";

export class Credentials {
  readonly #project: Project;
  readonly #env: Record<string, string>;
  /** A remote server's list grows when its login is renewed. */
  readonly #logins = new Map<string, { secrets: readonly string[]; seen: number }>();
  #known?: Set<string>;
  #redact?: (text: string) => string;

  /** `env` holds the variables that the user typed. */
  constructor(project: Project, env: Record<string, string>) {
    this.#project = project;
    this.#env = env;
  }

  /** All that are known so far. */
  all(): string[] {
    this.#update();
    return [...this.#known!];
  }

  /** Adds the tokens of a server's saved login, now and later. */
  follow(target: Target, connection: Connection): void {
    if (target.spec.transport === "stdio") return;
    this.#update();
    // What the connection was given comes first in its list.
    const seen = secretsOf(target).length;
    this.#logins.set(target.name!, { secrets: connection.secrets, seen });
  }

  /** A value without them. It is the same object when it held none. */
  readonly redact = <T>(value: T): T => {
    this.#update();
    const redact = this.#redact;
    return redact !== undefined && holdsAny(value, redact) ? redacted(value, redact) as T : value;
  };

  #update(): void {
    const before = this.#known?.size ?? 0;
    // Those of servers that have not started too: one server can read another's token from a file.
    const known = this.#known ??= new Set(
      Object.keys(this.#project.policy.servers).flatMap((server) => this.#givenTo(server)),
    );
    for (const login of this.#logins.values()) {
      while (login.seen < login.secrets.length) known.add(login.secrets[login.seen++]);
    }
    if (known.size > before) this.#redact = createRedactor([...known]);
  }

  #givenTo(server: string): string[] {
    // A variable's own name can be the only sign, as in `"args": ["${API_TOKEN}"]`.
    const named = JSON.stringify(this.#project.policy.servers[server]).matchAll(/\$\{(\w+)/g);
    const env = Object.fromEntries(
      [...named].map(([, name]) => [name, own(this.#env, name) ?? passedVariable(name) ?? ""]),
    );
    const target = ifPossible(() => targetOf(this.#project, server, { env: this.#env }));
    // One that lacks a variable is given nothing.
    return target === undefined ? [] : secretsOf({ spec: target.spec }, { env });
  }
}

/** Copies nothing, since nearly every result holds none. */
function holdsAny(value: unknown, redact: (text: string) => string): boolean {
  if (typeof value === "string") return redact(value) !== value;
  if (typeof value !== "object" || value === null) return false;
  for (const key in value) {
    if (redact(key) !== key || holdsAny((value as JsonObject)[key], redact)) return true;
  }
  return false;
}

function redacted(value: unknown, redact: (text: string) => string): unknown {
  if (typeof value === "string") return redact(value);
  if (Array.isArray(value)) return value.map((item) => redacted(item, redact));
  if (!isObject(value) || numberText(value) !== undefined) return value;
  const binary = value.type === "image" || value.type === "audio" ? "data" : "blob";
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      const isBinary = key === binary && typeof item === "string" && redact(item) !== item;
      return [redact(key), isBinary ? redactedBase64(item, redact) : redacted(item, redact)];
    }),
  );
}

/** A marker among the digits would make a client reject the whole result. */
function redactedBase64(text: string, redact: (text: string) => string): string {
  return redact(ifPossible(() => btoa(redact(atob(text)))) ?? text);
}
