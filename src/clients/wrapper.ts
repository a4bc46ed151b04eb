// An entry that starts `toolfit serve` in front of the real server.
import { ToolfitError } from "../manifest/errors.ts";
import { own } from "../manifest/json.ts";
import type { RemoteServer, ServerSpec, StdioServer } from "../manifest/server.ts";

/** The command line of `toolfit serve`, taken apart. Its grants are never acted on. */
export interface Wrapper {
  /** Each option with its value, in order. */
  options: [name: string, value: string][];
  /** The source, where it is not a command. */
  source?: string;
  /** The words after `--`. */
  server: string[];
  /** Whether the source is a URL. */
  isRemote: boolean;
}

const TAKES_NO_VALUE = /^--(allow-run|allow-net|compact|quiet|verbose|no-.*)$/;

/** Takes apart a command line, if it starts our proxy. */
export function parseWrapper({ command, args }: StdioServer): Wrapper | undefined {
  const start = args.indexOf("serve");
  if (start === -1) return undefined;
  const wrapper: Wrapper = { options: [], server: [], isRemote: false };
  for (let index = start + 1; index < args.length; index++) {
    const word = args[index];
    if (word === "--") {
      wrapper.server = args.slice(index + 1);
      break;
    }
    const [, name, value] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) wrapper.source ??= word;
    else {wrapper.options.push([
        name,
        value ?? (TAKES_NO_VALUE.test(name) ? "" : args[++index] ?? ""),
      ]);}
  }
  // A source that starts with a variable is a URL: no other kind is written that way.
  wrapper.isRemote = wrapper.server.length === 0 && /^(https?:|[$%{])/i.test(wrapper.source ?? "");
  const launcher = [command, ...args.slice(0, start)];
  const isNamed = launcher.some((word) =>
    /(^|[\\/:@])toolfit[^\\/]*([\\/]cli(\.ts)?)?$/i.test(word)
  );
  // A renamed binary or a clone in another folder is known by what follows it.
  const isShaped = args[start + 1] === "--pack" && (wrapper.server.length > 0 || wrapper.isRemote);
  return isNamed || isShaped ? wrapper : undefined;
}

/** The values given to one option. */
export function optionValues({ options }: Wrapper, name: string): string[] {
  return options.flatMap(([option, value]) => option === name ? [value] : []);
}

/** Splits at the first `separator`. The second half is absent without one. */
export function splitOnce(text: string, separator: string): [string, string?] {
  const at = text.indexOf(separator);
  return at === -1 ? [text] : [text.slice(0, at), text.slice(at + 1)];
}

/**
 * The server behind a wrapper, as if the entry stated it directly. `inherited` supplies a variable
 * that the wrapper takes from the client's environment and not from the entry.
 */
export function behindWrapper(
  wrapper: Wrapper,
  outer: StdioServer,
  inherited: (name: string) => string,
): ServerSpec {
  const valueOf = (name: string): string => own(outer.env, name) ?? inherited(name);
  if (wrapper.isRemote) return remoteBehind(wrapper, valueOf);
  const [command, ...args] = wrapper.source?.startsWith("npm:")
    ? ["npx", "-y", wrapper.source.slice("npm:".length), ...wrapper.server]
    : wrapper.source === undefined
    ? wrapper.server
    : [];
  if (command === undefined) {
    throw new ToolfitError('It starts "toolfit serve" without spelling out the real server', {
      code: "opaque-wrapper",
      remedy: "Put the server's URL, or -- and its command, at the end of the entry's arguments",
    });
  }
  const assigned = optionValues(wrapper, "--env").map((value) => splitOnce(value, "="))
    .map(([name, value]) => [name, value ?? valueOf(name)]);
  const env = { ...outer.env, ...Object.fromEntries(assigned) };
  return { ...outer, command, args, ...(Object.keys(env).length > 0 && { env }) };
}

function remoteBehind(wrapper: Wrapper, valueOf: (name: string) => string): RemoteServer {
  const headers = wrapper.options.flatMap(([option, value]) => {
    if (option === "--bearer-env") return [["Authorization", `Bearer ${valueOf(value)}`]];
    const [name, rest = ""] = splitOnce(value, option === "--header" ? ":" : "=");
    if (option === "--header") return [[name.trim(), rest.trim()]];
    return option === "--header-env" ? [[name, valueOf(rest)]] : [];
  });
  const transport = optionValues(wrapper, "--transport").at(-1);
  return {
    transport: transport === "http" || transport === "sse" ? transport : "auto",
    url: wrapper.source!,
    ...(headers.length > 0 && { headers: Object.fromEntries(headers) }),
  };
}
