import { Option } from "commander";
import { EXPORT_FORMATS, type ExportFormat, toExportFormat } from "../../clients/export.ts";
import { isUrl } from "../../live/sources/options.ts";
import { usageError } from "../../manifest/errors.ts";
import { Terminal } from "../../report/layout.ts";
import { nextText } from "../../report/next.ts";
import { hasGoal } from "../../select/options.ts";
import { PACK_FOLDER } from "../../workflow/filenames.ts";
import { reportOf } from "../analyze/report.ts";
import { type CommandModule, EXIT, type ExitStatus } from "../command.ts";
import type { Context } from "../context.ts";
import { addGateOptions, checkGates, type GateFlags } from "../analyze/gates.ts";
import { addSelectionOptions, analyzeOptions, type SelectionFlags } from "../options.ts";
import { assertNotAnInput, deliver, type OutputFlags } from "../output.ts";
import { addApplyOptions, type ApplyFlags, checkApplyFlags } from "./apply-flags.ts";
import { type LoggedSource, readCalls, splitLogs, tellUsage, withCalls } from "./call-logs.ts";
import { packFiles } from "./files.ts";
import { addSourceOptions, addUserAndInput, SOURCE_HELP } from "../source-flags.ts";
import { resolveSources } from "../../live/sources/resolve.ts";
import { analyzeAll, loadServers } from "../analyze/servers.ts";
import { suggestAfterPacking } from "../suggest.ts";
import { savedIn, savePacks } from "./save.ts";

const OWN_FORMATS = ["pack", "json", "text", "markdown"] as const;

type Format = typeof OWN_FORMATS[number] | ExportFormat;

interface Flags extends ApplyFlags, SelectionFlags, GateFlags, OutputFlags<Format> {
  input?: string;
  fromLog?: string[];
  fresh?: boolean;
}

export const command: CommandModule<Flags> = {
  define(command): void {
    command
      .description(
        "Cuts a server's tools to a task and pins them in a pack, or exports the pack as a client's or an SDK's filter. With no source, it takes every server in this project's client configs.",
      )
      .argument("[source...]", SOURCE_HELP);
    addSelectionOptions(command);
    command.option(
      "--from-log <file...>",
      "keep the tools that serve --log saw called; with --task, those too",
    ).option("--fresh", "ignore the task, limits and overrides of the pack that is replaced");
    const format = new Option("-f, --format <format>", "the pack, a report on it, or an export")
      .choices([...OWN_FORMATS, ...EXPORT_FORMATS]);
    command.optionsGroup("Output:")
      .addOption(
        format.default("pack").argParser((name) =>
          OWN_FORMATS.find((own) => own === name) ?? toExportFormat(name)
        ),
      )
      .option(
        "-o, --output <path>",
        `the file; for several servers the folder, ${PACK_FOLDER} by default`,
      )
      .option("--all", "show every row of a report");
    addApplyOptions(command);
    addGateOptions(command);
    addSourceOptions(command);
    addUserAndInput(command);
  },
  examples: [
    [
      "Pin what a task needs of a live server",
      'toolfit pack --task "read the logs" -o logs.pack.json --allow-run=node server.js',
    ],
    [
      "A pack for each of this project's servers",
      'toolfit pack --task "fix the failing test" --allow-run=npx',
    ],
    [
      "Keep what real runs called",
      "toolfit pack server.js --from-log calls.jsonl -o logs.pack.json --allow-run=node",
    ],
    ["Hold this project's clients to those packs", "toolfit pack .toolfit --apply --allow-run=npx"],
    ["A saved pack as an SDK's filter", "toolfit pack logs.pack.json --format typescript"],
  ],
  // Several servers are written to a folder without being asked.
  permissions: ({ fromLog }) => fromLog?.some(isUrl) ? ["write", "net"] : ["write"],
  run,
};

async function run(context: Context, operands: string[], flags: Flags): Promise<ExitStatus> {
  checkApplyFlags(flags);
  if (flags.unapply) {
    await (await import("./apply.ts")).unapply(context, operands, flags);
    return EXIT.fine;
  }
  const format = flags.format === "json" ? "pack" : flags.format;
  if (flags.apply && format !== "pack") {
    throw usageError("--apply writes the client's own format", "Leave --format out");
  }
  const typed = analyzeOptions(flags);
  const { logs, sources: behindLogs } = splitLogs(flags.fromLog);
  const calls = logs.length > 0 ? await readCalls(context, logs) : undefined;
  const named = [...operands, ...behindLogs, ...flags.input === undefined ? [] : [flags.input]];
  // Beside a saved pack, --config says where to apply it and is no source of its own.
  const sourceFlags = flags.apply && named.length > 0 ? { ...flags, config: undefined } : flags;
  const sources = await resolveSources(context, named, sourceFlags, { otherwise: "discover" });
  const { all, loaded, broken } = await loadServers(context, sources, flags);
  for (const { name, error } of broken) context.fail(error, name);
  if (loaded.length === 0) return EXIT.couldNotCheck;

  const servers: LoggedSource[] = calls
    ? withCalls(context, loaded, calls, hasGoal(typed))
    : loaded;
  const files = format === "pack" ? packFiles(servers, all.length, flags) : undefined;
  // A pack may be written over itself.
  const inputs = sources.filter((source) => !(files && source.kind === "saved" && source.pack));
  for (const file of files ?? [flags.output]) {
    assertNotAnInput(file, [...inputs.map(({ file }) => file), ...logs]);
  }
  const jobs = servers.map((server, at) => (
    { ...server, ...savedIn(context, files?.[at]), fresh: flags.fresh }
  ));
  const run = analyzeAll(context, [...jobs, ...broken], typed);
  if (calls) tellUsage(context, run.servers, flags.all);
  if (checkGates(context, run, flags, "pack") !== EXIT.fine) {
    context.note("Nothing was written");
    return EXIT.checkFailed;
  }

  if (format === "text" || format === "markdown") {
    await deliver(context, flags.output, await reportOf(context, run, { ...flags, format }));
  } else {
    const packs = await savePacks(context, run, { ...flags, format });
    // Against the pack that it was cut from, a replay could never fail.
    const hasServer = servers.every(({ pack }) => pack === undefined || pack.source !== undefined);
    if (files !== undefined && !flags.apply && hasServer) {
      const { purpose, words } = suggestAfterPacking(context, packs, files);
      context.noteLines(
        nextText({ purpose, words: words.filter((word) => !logs.includes(word)) }, new Terminal()),
      );
    }
  }
  return broken.length > 0 ? EXIT.couldNotCheck : EXIT.fine;
}
