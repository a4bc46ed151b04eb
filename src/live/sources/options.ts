// What a caller says about its sources, and how it hears back.
import { withoutAbsent } from "../../manifest/json.ts";
import { envRefused, REDIRECTS_CODE } from "../stdio/environment.ts";
import type { ConnectOptions, Grants } from "../target.ts";

/** The command line that names the sources, and where notes and warnings about them go. */
export interface SourceContext {
  /** The words after `--`, which are the server's. */
  readonly serverWords: readonly string[];
  /** The words before `--`, as typed. */
  readonly typedWords: readonly string[];
  hide(secrets: readonly string[]): void;
  redact(text: string): string;
  note(text: string): void;
  warn(text: string): void;
  progress(text: string): void;
}

/** What a bare `--allow-run` or `--allow-net` stands for. */
export const ANY = "*";

/** A value for a server's environment or headers, and the variable that it was taken from. */
export interface NamedValue {
  name: string;
  value: string;
  /** How a pack records it when it came from a variable, such as `Bearer ${TOKEN}`. */
  template?: string;
  /** The variable's value, which is a secret. */
  secret?: string;
}

export interface SourceOptions {
  config?: string;
  server?: string;
  skipServer?: string[];
  client?: string;
  user?: boolean;
  allowRun?: string[];
  allowNet?: string[];
  env?: NamedValue[];
  envFile?: NamedValue[];
  header?: NamedValue[];
  headerEnv?: NamedValue[];
  bearerEnv?: NamedValue[];
  transport?: "stdio" | "http" | "sse";
  protocol?: string;
  timeout?: number;
  concurrency?: number;
}

/** Whether a word on the command line is a server's URL. */
export function isUrl(word: string): boolean {
  return /^https?:\/\//i.test(word);
}

/** What the user granted on this command line. An empty list, as from an unset variable, is none. */
export function grantsOf({ allowRun, allowNet }: SourceOptions): Grants {
  const scope = (list?: string[]): true | string[] | undefined => list?.includes(ANY) ? true : list;
  return withoutAbsent({ run: scope(allowRun), net: scope(allowNet) });
}

/** The variables of `--env-file`, then those of `--env`, which alone may redirect a command. */
export function typedEnv({ env = [], envFile = [] }: SourceOptions): NamedValue[] {
  const refused = envFile.find(({ name }) =>
    REDIRECTS_CODE.test(name) && !env.some((typed) => typed.name === name)
  );
  if (refused === undefined) return [...envFile, ...env];
  throw envRefused("--env-file", [refused.name]);
}

/** The same, by name. */
export function typedVariables(flags: SourceOptions): Record<string, string> {
  return toRecord(typedEnv(flags));
}

/** Every header that was typed, in whichever form. */
export function typedHeaders(
  { header = [], headerEnv = [], bearerEnv = [] }: SourceOptions,
): NamedValue[] {
  return [...header, ...headerEnv, ...bearerEnv];
}

/** Settings by name, with their values or, for a pack, as they are to be recorded. */
export function toRecord(
  settings: readonly NamedValue[] = [],
  form: "value" | "template" = "value",
): Record<string, string> {
  return Object.fromEntries(
    settings.map((setting) => [setting.name, setting[form] ?? setting.value]),
  );
}

/** The options for `connect`, `listTools` and `probe`. */
export function connectOptions(context: SourceContext, flags: SourceOptions): ConnectOptions {
  return withoutAbsent({
    grants: grantsOf(flags),
    timeoutMs: flags.timeout,
    protocol: flags.protocol,
    env: typedVariables(flags),
    headers: toRecord(typedHeaders(flags)),
    onNotice: (text: string) => context.note(text),
  });
}
