import type { PackOptions } from "../../gateway/pack/settings.ts";
import type { RoleOptions } from "../../gateway/role/settings.ts";
import { DRIFT_POLICIES, type GatewaySettings } from "../../gateway/settings.ts";
import { declineStdio, serveStdio } from "../../gateway/stdio.ts";
import { listenOnLoopback } from "../../live/listen.ts";
import { usageError } from "../../manifest/errors.ts";
import { type CommandModule, EXIT, type ExitStatus } from "../command.ts";
import type { Context } from "../context.ts";
import { choice, portOption, projectOption } from "../options.ts";
import { addSourceOptions } from "../source-flags.ts";
import { queueErrors } from "../streams.ts";

type ServeOptions = Omit<PackOptions, "log"> & Partial<RoleOptions>;

/** The options that say how to reach or limit one server, which under a role the policy does. */
const NOT_WITH_ROLE = [
  ...["pack", "onDrift", "compact", "name", "config", "server", "client"],
  ...["header", "headerEnv", "bearerEnv", "transport"],
];

export const command: CommandModule<ServeOptions> = {
  define(command): void {
    command
      .description(
        "Runs an MCP server in front of the real ones. It lists only the tools of a role or a pack, refuses calls to any other, and withholds a tool that has changed. With a pack and no source, it uses the server that the pack records.",
      )
      .argument("[source]", "a config, a URL, npm:<package> or a script; or a command after --");
    command.optionsGroup("A role, for all of a project's servers:")
      .option("--role <name>", "the role in toolfit.json to enforce")
      .addOption(projectOption())
      .option("--digest <hex>", "start only if the servers are those that sync saw");
    command.optionsGroup("A pack, for one server:")
      .option("--pack <file>", "the pack to enforce; without one, every tool passes")
      .addOption(
        choice("--on-drift <action>", "for a changed tool; withhold by default", DRIFT_POLICIES),
      )
      .option("--compact", "list the tools with their schemas compacted")
      .option("--name <name>", "the server's name in the log");
    command.optionsGroup("For both:")
      .option("--log <file>", "append a line for each call, without arguments or results")
      .option("--no-log", "keep no log; by default a role's is in .toolfit/logs")
      .addOption(portOption("serve HTTP on this loopback port instead of stdio; 0 for any"));
    addSourceOptions(command);
    const option = (long: string) => command.options.find((option) => option.long === long)!;
    option("--timeout").description += "; calls have no limit unless this is given";
    option("--concurrency").hideHelp();
  },
  examples: [
    ["Enforce a role of this project", "toolfit serve --role reviewer --allow-run=npx"],
    [
      "Enforce a pack on a server",
      "toolfit serve --pack logs.pack.json --allow-run=node -- node server.js",
    ],
    [
      "Record which tools are called, for pack --from-log",
      "toolfit serve --log calls.jsonl --allow-run=node server.js",
    ],
    [
      "Serve a remote server's pack over HTTP",
      "toolfit serve --pack docs.pack.json --port 8808 https://example.com/mcp",
    ],
  ],
  permissions: ({ role, log = role ?? false, port }) => [
    ...log === false ? [] : ["write" as const],
    ...port === undefined ? [] : ["net" as const],
  ],
  run,
};

/** Each kind is loaded only when it is used: a role's first listing must not wait for the other. */
async function resolveSettings(
  context: Context,
  operands: string[],
  { role, ...flags }: ServeOptions,
): Promise<GatewaySettings> {
  if (role === undefined) {
    const stray = (["project", "digest"] as const).find((name) => flags[name] !== undefined);
    if (stray !== undefined) throw usageError(`--${stray} is for a role`, "Add --role NAME");
    const { packSettings } = await import("../../gateway/pack/settings.ts");
    return await packSettings(context, operands, {
      ...flags,
      log: flags.log === false ? undefined : flags.log,
    });
  }
  const stray = NOT_WITH_ROLE.find((name) => name in flags);
  if (stray !== undefined || operands.length + context.serverWords.length > 0) {
    const what = stray?.replace(/^|[A-Z]/g, (letter) => letter ? `-${letter.toLowerCase()}` : "--");
    throw usageError(
      `Cannot use ${what ?? "a source"} with --role`,
      "Leave it out: a role's servers and limits come from toolfit.json",
    );
  }
  const { roleSettings } = await import("../../gateway/role/settings.ts");
  return roleSettings(context, { ...flags, role });
}

async function run(context: Context, operands: string[], flags: ServeOptions): Promise<ExitStatus> {
  queueErrors();
  const settings = await resolveSettings(context, operands, flags).catch(async (error) => {
    // Many clients show a failed handshake's error, and hide standard error.
    if (flags.port === undefined) await declineStdio(error, context.redact);
    throw error;
  });
  if (flags.port === undefined) {
    if (Deno.stdin.isTerminal()) {
      context.note("Waiting for an MCP client on standard input. Press Ctrl-D, or use --port");
    }
    await serveStdio(settings);
    return EXIT.fine;
  }
  // The SDK takes a tenth of a second to load, which a proxy on stdio does not pay.
  const { httpHandler, MCP_PATH } = await import("../../gateway/http.ts");
  const { origin, finished } = listenOnLoopback(flags.port, await httpHandler(settings));
  await context.print(`${origin}${MCP_PATH}\n`);
  context.note(`Serving MCP at ${origin}${MCP_PATH} until you press Ctrl-C`);
  await finished;
  return EXIT.fine;
}
