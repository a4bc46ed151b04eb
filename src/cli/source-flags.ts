import { type Command, Option } from "commander";
import { parseEnvFile } from "../clients/env-file.ts";
import { ANY, type NamedValue } from "../live/sources/options.ts";
import { isPermitted } from "../live/permissions.ts";
import { DEFAULT_TIMEOUT_MS, PROTOCOLS } from "../live/target.ts";
import { invalidOption, ToolfitError } from "../manifest/errors.ts";
import { readText } from "../live/files.ts";
import { choice, commaList, repeatable, wholeNumber } from "./options.ts";

/** The help for a command's sources. */
export const SOURCE_HELP =
  "a manifest, a pack, a config, a URL, npm:<package>, a script, or - for standard input; or a command after --";

/** The options for connecting to live servers. Commands that take only some of them pick those. */
export const CONNECTION_OPTIONS = {
  allowRun: () =>
    optionalList(
      "--allow-run[=commands]",
      "allow these commands to run; with no list, any command",
    ),
  allowNet: () =>
    optionalList("--allow-net[=hosts]", "allow connections to these hosts; with no list, any host"),
  env: (help = "set a variable for the server; a name alone passes your value") =>
    repeatable("--env <name[=value]>", help, parseEnv),
  envFile: (help = "set the server's variables from a file") =>
    repeatable("--env-file <file>", help, readEnvFile),
  header: () => repeatable("--header <name: value>", "send a header", parseHeader),
  headerEnv: () =>
    repeatable("--header-env <name=variable>", "send a variable as a header", parseHeaderEnv),
  bearerEnv: () =>
    repeatable("--bearer-env <variable>", "send a variable as a bearer token", parseBearerEnv),
  transport: () => choice("--transport <kind>", "force a transport", ["stdio", "http", "sse"]),
  protocol: () => choice("--protocol <revision>", "force an MCP revision", PROTOCOLS),
  timeout: (ms = DEFAULT_TIMEOUT_MS, more = "") =>
    wholeNumber(
      "--timeout <ms>",
      `time limit for each reply; ${ms} by default, 0 for no limit${more}`,
    ),
  concurrency: () =>
    wholeNumber("--concurrency <n>", "how many servers to connect to at once; 4 by default", 1),
};

/** Adds all the options that say where tools come from. */
export function addSourceOptions(command: Command, timeoutMs?: number): void {
  command.optionsGroup("Client configs:")
    .option("--config <file>", "read the servers from a client's MCP config")
    .option("--server <name>", "use only this server from a config or a folder of packs")
    .addOption(repeatable("--skip-server <name>", "leave this server out"))
    .option("--client <id>", "the client that the config is for, if its path does not show it")
    .optionsGroup("Live servers:");
  const timeout = (): Option => CONNECTION_OPTIONS.timeout(timeoutMs);
  for (const make of Object.values({ ...CONNECTION_OPTIONS, timeout })) command.addOption(make());
}

/** Adds the other ways in which analyze, inspect and pack are given their servers. */
export function addUserAndInput(command: Command): void {
  command.option("--user", "with no source, add the servers in your own configs")
    .addOption(new Option("--input <file>", "the source, as PackMCP takes it").hideHelp());
}

/** An option whose list is optional, written as it must be typed: with `=`. */
export function optionalList(flags: string, description: string): Option {
  const option = repeatable(flags.replace("[=", " ["), description, commaList).preset(ANY);
  option.flags = flags;
  return option;
}

function parseEnv(text: string): NamedValue[] {
  const at = text.indexOf("=");
  if (at > 0) return [{ name: text.slice(0, at), value: text.slice(at + 1) }];
  if (at === 0) throw malformed("--env", "NAME=value, or NAME alone to pass yours on");
  // Passed on and not expanded into anything: it is a secret only if it looks like one.
  return fromVariable(text.replace(/\?$/, ""), text).map((named) => ({
    ...named,
    secret: undefined,
  }));
}

function readEnvFile(file: string): NamedValue[] {
  return Object.entries(parseEnvFile(readText(file), file)).map(([name, value]) => ({
    name,
    value,
    template: `\${${name}}`,
  }));
}

function parseHeader(text: string): NamedValue[] {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)\s*[:=]\s*([^\r\n]*)$/.exec(text) ?? [];
  if (name === undefined) throw malformed("--header", '"Name: value"');
  return [{ name, value }];
}

function parseHeaderEnv(text: string): NamedValue[] {
  const [, name, variable] = /^([^=\s]+)=(\w+\??)$/.exec(text) ?? [];
  if (name === undefined) throw malformed("--header-env", "Name=VARIABLE");
  return fromVariable(name, variable);
}

function parseBearerEnv(variable: string): NamedValue[] {
  return fromVariable("Authorization", variable, "Bearer ");
}

/** A variable that is written with a `?` may be unset, and then gives nothing. */
function fromVariable(name: string, written: string, prefix: string = ""): NamedValue[] {
  const variable = written.replace(/\?$/, "");
  const mayRead = isPermitted({ name: "env", variable });
  const value = mayRead ? Deno.env.get(variable) : undefined;
  if (value !== undefined) {
    return [{ name, value: prefix + value, template: `${prefix}\${${variable}}`, secret: value }];
  }
  if (mayRead && variable !== written) return [];
  throw new ToolfitError(
    `The variable ${variable} is not set${mayRead ? "" : ", or Deno does not permit reading it"}`,
    {
      code: "unset-variable",
      remedy: mayRead
        ? `Set it, or write ${variable}? to go on without it`
        : `Set it, and under deno run add --allow-env=${variable}`,
    },
  );
}

// The value is not quoted: it may be a credential.
function malformed(option: string, form: string): ToolfitError {
  return invalidOption(`Cannot read the value of ${option}`, `Write it as ${form}`);
}
