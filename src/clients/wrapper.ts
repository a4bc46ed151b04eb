// Writes and parses a wrapper: a config entry that starts `toolfit serve` in front of a server.
import { ToolfitError } from "../manifest/errors.ts";
import { own, unlessEmpty, withoutAbsent } from "../manifest/json.ts";
import type { RemoteServer, ServerSpec, StdioServer } from "../manifest/server.ts";
import type { NamedVariable } from "./types.ts";

/** A header that is taken from a variable. An optional one is left out when that is unset. */
type HeaderVariable = NamedVariable & { optional?: boolean };

/** A command line that may start `toolfit serve`. */
interface ServeCommand {
  /** Whether a word before `serve` names toolfit. */
  isToolfit: boolean;
  startsWithPack: boolean;
  options: [name: string, value?: string][];
  /** The source, where it is not a command. */
  source?: string;
  /** The words after `--`. */
  server: string[];
}

/** What a wrapper's arguments say. Grants are left out, since nothing in a file is a grant. */
export interface Wrapper extends Pick<ServeCommand, "source" | "server"> {
  /** The options that a user added by hand, which the next `--apply` keeps. */
  userOptions: [name: string, value?: string][];
  /** The server's variables. One without a value comes from the wrapper's environment. */
  env: [name: string, value?: string][];
  /** Those that it passes on only when they are set. */
  optionalEnv?: string[];
  hasEnvFile: boolean;
  headers: (HeaderVariable | { key: string; value: string })[];
  transport: RemoteServer["transport"];
  /** Whether the source is a URL. */
  isRemote: boolean;
}

/** What a wrapper may start or reach, and the variables that it passes on. */
export interface WrapperAccess {
  command?: string;
  hosts?: readonly string[];
  env?: readonly string[];
}

/** The options of `serve` that do not take the next word as their value. */
export const SWITCHES: readonly string[] = ["--allow-run", "--allow-net", "--compact", "--no-log"];
const USER_OPTIONS = ["--log", "--name", "--on-drift", "--timeout", "--protocol"];
const TOOLFIT = /(^|[\\/:@])toolfit[^\\/]*([\\/]cli(\.ts)?)?$/i;

/** The arguments from `serve` up to those that say where the server is. */
export function serveArguments(
  { pack, name }: { pack: string; name?: string },
  { command, hosts = [], env = [] }: WrapperAccess,
  replaced?: Wrapper,
): string[] {
  const options = [...replaced?.userOptions ?? []];
  if (name !== undefined && !hasOption(replaced, "--name")) options.push(["--name", name]);
  return [
    ...["serve", "--pack", pack],
    ...options.flatMap(([option, value]) => formatOption(option, value)),
    ...command === undefined ? [] : [`--allow-run=${command}`],
    ...hosts.length === 0 ? [] : [`--allow-net=${hosts}`],
    ...env.flatMap((variable) => formatOption("--env", variable)),
  ];
}

/** The arguments that come just before the server's command or URL. */
export function connectionArguments(
  transport: ServerSpec["transport"],
  headers: readonly HeaderVariable[] = [],
): string[] {
  if (transport === "stdio") return ["--"];
  return [
    ...transport === "auto" ? [] : ["--transport", transport],
    ...headers.flatMap(({ key, variable, prefix, optional }) =>
      prefix === undefined
        ? ["--header-env", `${key}=${variable}${optional ? "?" : ""}`]
        : ["--bearer-env", variable]
    ),
  ];
}

/** Whether the user added this option to a wrapper. */
export function hasOption(wrapper: Wrapper | undefined, option: "--log" | "--name"): boolean {
  return wrapper?.userOptions.some(([name]) => name === option) ?? false;
}

/** An option as words. A value from a file must never be read as an option. */
export function formatOption(option: string, value?: string): string[] {
  if (value === undefined) return [option];
  return value.startsWith("-") ? [`${option}=${value}`] : [option, value];
}

/** The parts of a command line that has the word `serve`. */
export function parseServe(spec: ServerSpec): ServeCommand | undefined {
  if (spec.transport !== "stdio" || !spec.args.includes("serve")) return undefined;
  const start = spec.args.indexOf("serve");
  const isToolfit = [spec.command, ...spec.args.slice(0, start)].some((word) => TOOLFIT.test(word));
  const words = spec.args.slice(start + 1);
  const startsWithPack = words[0] === "--pack";
  const parsed: ServeCommand = { isToolfit, startsWithPack, options: [], server: [] };
  while (words.length > 0) {
    const word = words.shift()!;
    const [name, value] = splitOnce(word, "=");
    if (word === "--") parsed.server = words.splice(0);
    else if (!word.startsWith("--")) parsed.source ??= word;
    else if (SWITCHES.includes(name) || name.startsWith("--no-")) {
      parsed.options.push([name, value]);
    } else parsed.options.push([name, value ?? words.shift()]);
  }
  return parsed;
}

/** Parses a command line, if it starts our proxy. */
export function parseWrapper(spec: ServerSpec): Wrapper | undefined {
  const serve = parseServe(spec);
  if (serve === undefined) return undefined;
  const { isToolfit, startsWithPack, options, source, server } = serve;
  // A source that starts with a variable is a URL: no other kind is written that way.
  const isRemote = server.length === 0 && /^(https?:|[$%{])/i.test(source ?? "");
  // A renamed binary or a clone in another folder is known by its arguments.
  const hasOurArguments = startsWithPack && (server.length > 0 || isRemote);
  if (!isToolfit && !hasOurArguments) return undefined;
  const wrapper: Wrapper = {
    userOptions: [],
    env: [],
    hasEnvFile: false,
    headers: [],
    transport: "auto",
    source,
    server,
    isRemote,
  };
  for (const [name, value] of options) {
    if (name === "--compact" && value === undefined) wrapper.userOptions.push([name]);
    else readOption(wrapper, name, value ?? "");
  }
  return wrapper;
}

function readOption(wrapper: Wrapper, name: string, value: string): void {
  const [key, rest = ""] = splitOnce(value, name === "--header" ? ":" : "=");
  if (name === "--env" && /^[^=]+\?$/.test(value)) {
    (wrapper.optionalEnv ??= []).push(value.slice(0, -1));
  } else if (name === "--env") wrapper.env.push(splitOnce(value, "="));
  else if (name === "--env-file") wrapper.hasEnvFile = true;
  else if (name === "--header") wrapper.headers.push({ key: key.trim(), value: rest.trim() });
  else if (name === "--header-env") {
    const optional = rest.endsWith("?") && { optional: true };
    wrapper.headers.push({ key, variable: rest.replace(/\?$/, ""), ...optional });
  } else if (name === "--bearer-env") {
    wrapper.headers.push({ key: "Authorization", variable: value, prefix: "Bearer " });
  } else if (name === "--transport") {
    wrapper.transport = value === "http" || value === "sse" ? value : "auto";
  } else if (USER_OPTIONS.includes(name) && value !== "") wrapper.userOptions.push([name, value]);
}

function splitOnce(text: string, separator: string): [string, string?] {
  const at = text.indexOf(separator);
  return at === -1 ? [text] : [text.slice(0, at), text.slice(at + 1)];
}

/**
 * The server behind a wrapper, as if the entry named it directly. `inherited` supplies a variable
 * that the wrapper takes from the client's environment and not from the entry.
 */
export function serverBehind(
  wrapper: Wrapper,
  outer: StdioServer,
  inherited: (name: string) => string,
): ServerSpec {
  const { source, server, transport } = wrapper;
  const valueOf = (name: string): string => own(outer.env, name) ?? inherited(name);
  if (wrapper.isRemote) {
    const isSent = (header: Wrapper["headers"][number]): boolean =>
      "value" in header || !header.optional ||
      own(outer.env, header.variable) !== undefined;
    const headers = wrapper.headers.filter(isSent).map((header) => [
      header.key,
      "value" in header ? header.value : (header.prefix ?? "") + valueOf(header.variable),
    ]);
    return withoutAbsent({
      transport,
      url: source!,
      headers: unlessEmpty(Object.fromEntries(headers)),
    });
  }
  const isPackage = source?.startsWith("npm:");
  const [command, ...args] = isPackage ? ["npx", "-y", source!.slice(4), ...server] : server;
  if (command === undefined || (source !== undefined && !isPackage)) {
    throw new ToolfitError('It starts "toolfit serve" without the server\'s command or URL', {
      code: "opaque-wrapper",
      remedy: "Put the server's URL, or -- and its command, at the end of the entry's arguments",
    });
  }
  const assigned = wrapper.env.map(([name, value]) => [name, value ?? valueOf(name)]);
  const env = { ...outer.env, ...Object.fromEntries(assigned) };
  return { ...outer, command, args, ...(Object.keys(env).length > 0 && { env }) };
}
