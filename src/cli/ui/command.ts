import { findProject } from "../../live/project/find.ts";
import { loadProject } from "../../live/project/load.ts";
import type { SourceOptions } from "../../live/sources/options.ts";
import { usageError } from "../../manifest/errors.ts";
import { type CommandModule, EXIT, type ExitStatus } from "../command.ts";
import type { Context } from "../context.ts";
import { projectLogs, readUsage } from "../usage/read.ts";
import { analysisPage, examplePage, projectPage } from "./pages.ts";
import {
  addSelectionOptions,
  analyzeOptions,
  portOption,
  projectOption,
  repeatable,
  type SelectionFlags,
} from "../options.ts";
import { addSourceOptions, SOURCE_HELP } from "../source-flags.ts";
import { resolveSources } from "../../live/sources/resolve.ts";
import { analyzeAll, loadServers } from "../analyze/servers.ts";
import { listenOnLoopback } from "../../live/listen.ts";

const DEFAULT_PORT = 4174;

interface Flags extends SourceOptions, SelectionFlags {
  port: number;
  project?: string;
  log?: string[];
}

export const command: CommandModule<Flags> = {
  define(command): void {
    command
      .description(
        "Serves the workbench on this computer only, and prints its address. The page does all of its work in the browser. With no source, it opens on the roles of this project's toolfit.json, or else on an example.",
      )
      .argument("[source...]", SOURCE_HELP)
      .addOption(portOption("where to listen; 0 for any").default(DEFAULT_PORT))
      .addOption(projectOption())
      .addOption(
        repeatable(
          "--log <file>",
          "show each tool's use in this call log; by default, in the project's",
        ),
      );
    addSelectionOptions(command);
    addSourceOptions(command);
  },
  examples: [
    ["See and edit a project's roles, or look around an example", "toolfit ui"],
    ["Shape a pack for a project's servers", "toolfit ui .mcp.json --allow-run=npx"],
    ["The same page as a file", "toolfit analyze tools.json --format html -o report.html"],
  ],
  permissions: () => ["net"],
  run,
};

async function run(context: Context, operands: string[], flags: Flags): Promise<ExitStatus> {
  const page = await openingPage(context, operands, flags);
  const server = listenOnLoopback(flags.port, (request) => answer(request, page));
  await context.print(`${server.origin}/\n`);
  context.note("The workbench is at this address until you press Ctrl-C");
  await server.finished;
  return EXIT.fine;
}

async function openingPage(
  context: Context,
  operands: string[],
  flags: Flags,
): Promise<Uint8Array> {
  const options = analyzeOptions(flags);
  const sources = await resolveSources(context, operands, flags, { otherwise: "nothing" });
  if (sources.length === 0) {
    if ((flags.project ?? flags.log ?? findProject()) === undefined) {
      return await examplePage(context, options);
    }
    const project = loadProject(flags);
    const logs = flags.log ?? projectLogs(project);
    const usage = logs.length === 0 ? undefined : (await readUsage(context, logs, project)).roles;
    return await projectPage(context, project, { options, usage });
  }
  if ((flags.project ?? flags.log) !== undefined) {
    throw usageError(
      "--project and --log are for a project's roles",
      "Leave them or the sources out",
    );
  }
  const { all, broken } = await loadServers(context, sources, flags);
  for (const { name, error } of broken) context.fail(error, name);
  return await analysisPage(context, analyzeAll(context, all, options));
}

function answer(request: Request, page: Uint8Array): Response {
  // A site whose name was pointed at this computer would arrive under that name.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.get("host") ?? "")) {
    return new Response("Open this page as 127.0.0.1 or localhost.\n", { status: 403 });
  }
  if (new URL(request.url).pathname !== "/") return new Response("Not found.\n", { status: 404 });
  if (request.method !== "GET" && request.method !== "HEAD") {
    return new Response(null, { status: 405, headers: { allow: "GET, HEAD" } });
  }
  return new Response(page as Uint8Array<ArrayBuffer>, {
    headers: {
      "content-type": "text/html; charset=utf-8",
      // The rest of the policy is in the page, which cannot state this part.
      "content-security-policy": "frame-ancestors 'none'",
      "cross-origin-resource-policy": "same-origin",
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    },
  });
}
