// What analyze and inspect share. They differ in what they do when no source is named.
import type { Command } from "commander";
import { EXPORT_FORMATS, type ExportFormat } from "../../clients/export.ts";
import type { Replay } from "../../drift/types.ts";
import type { SourceOptions } from "../../live/sources/options.ts";
import { usageError } from "../../manifest/errors.ts";
import { formatJson } from "../../manifest/json.ts";
import { toSavedForm } from "../../manifest/parse.ts";
import type { Baseline } from "../../pack/types.ts";
import { selectionIn } from "../../select/options.ts";
import { REPORT_FORMATS, type ReportFormat, reportOf } from "./report.ts";
import { EXIT, type ExitStatus, worst } from "../command.ts";
import type { Context } from "../context.ts";
import { readText } from "../../live/files.ts";
import { addGateOptions, checkGates, type GateFlags } from "./gates.ts";
import {
  addSelectionOptions,
  analyzeOptions,
  type SelectionFlags,
  wholeNumber,
} from "../options.ts";
import { addOutputOptions, assertNotAnInput, deliver, type OutputFlags } from "../output.ts";
import { addSourceOptions, addUserAndInput, SOURCE_HELP } from "../source-flags.ts";
import { onlySource } from "../../live/sources/pick.ts";
import { type ResolveOptions, resolveSources } from "../../live/sources/resolve.ts";
import { analyzeAll, isSingle, loadServers } from "./servers.ts";
import { suggestAfterAnalysis } from "../suggest.ts";

export interface AnalysisFlags
  extends
    SourceOptions,
    SelectionFlags,
    GateFlags,
    OutputFlags<ReportFormat | "pack" | ExportFormat> {
  input?: string;
  pack?: string;
  strict?: boolean;
  manifestOutput?: string;
  contextWindow?: number;
}

/** Adds the arguments and options of analyze and inspect. */
export function defineAnalysis(command: Command, contextWindow?: number): void {
  command.argument("[source...]", SOURCE_HELP);
  addSelectionOptions(command);
  addOutputOptions(command, [...REPORT_FORMATS, "pack", ...EXPORT_FORMATS]);
  const window = wholeNumber("--context-window <tokens>", "state the cost as a share of this", 1);
  command.addOption(contextWindow === undefined ? window : window.default(contextWindow))
    .option("--manifest-output <file>", "also save the server's tool list");
  addGateOptions(command);
  command.option("--pack <file>", "also replay this pack or allowlist")
    .option("--strict", "exit 1 when that pack has drifted");
  addSourceOptions(command);
  addUserAndInput(command);
}

/** Analyzes the sources, writes the result and applies the gates. */
export async function runAnalysis(
  context: Context,
  name: "analyze" | "inspect",
  operands: readonly string[],
  flags: AnalysisFlags,
  resolve: ResolveOptions,
): Promise<ExitStatus> {
  const typed = { ...analyzeOptions(flags), contextWindow: flags.contextWindow };
  const baseline = await readBaseline(context, flags);
  const sources = await resolveSources(
    context,
    [...operands, ...flags.input === undefined ? [] : [flags.input]],
    flags,
    resolve,
  );
  const needsOneServer = baseline !== undefined || flags.manifestOutput !== undefined;
  if (needsOneServer) onlySource(sources);
  const inputs = sources.map(({ file }) => file);
  assertNotAnInput(flags.output, [...inputs, flags.format === "pack" ? undefined : flags.pack]);
  assertNotAnInput(flags.manifestOutput, [...inputs, flags.pack]);
  if (flags.manifestOutput === (flags.output ?? "-")) {
    throw usageError(
      "The tool list and the report would go to the same place",
      "Give --manifest-output and --output a file each",
    );
  }
  if (flags.server !== undefined && sources.some(({ name }) => name !== flags.server)) {
    context.warn(
      "--server picks only from a config or a folder, and other sources are taken whole",
    );
  }

  const { all, broken } = await loadServers(context, sources, flags);
  if (needsOneServer && broken.length > 0) throw broken[0].error;
  const selection = selectionIn(flags) ?? baseline?.pack?.options;
  const { format, output } = flags;
  const packing = isReport(format) ? undefined : await import("../pack/save.ts");
  const servers = all.map((server) =>
    server.kind === "broken" ? server : {
      ...server,
      overrides: baseline?.pack?.overrides,
      ...format === "pack" && all.length === 1 && packing!.savedIn(context, output),
    }
  );
  const run = analyzeAll(context, servers, { ...selection, ...typed });
  const [first] = run.servers;
  let replayed: Replay | undefined;
  if (baseline !== undefined) {
    const { replay } = await import("../../drift/replay.ts");
    replayed = replay(baseline, first.asSent, {
      redact: first.redact,
      selection: selection && { ...selection, ...typed },
    });
  }
  if (flags.manifestOutput !== undefined) {
    await deliver(context, flags.manifestOutput, formatJson(toSavedForm(first.manifest)));
  }

  const incomplete = run.servers.filter(({ manifest }) => manifest.incomplete !== undefined);
  const drifted = flags.strict && replayed?.drifted;
  if (isReport(format)) {
    const single = needsOneServer || isSingle(sources, flags);
    const next = replayed === undefined ? suggestAfterAnalysis(context, name, run) : undefined;
    await deliver(
      context,
      flags.output,
      await reportOf(context, run, { ...flags, format }, { single, replayed, next, baseline }),
    );
  }
  const status = worst(
    checkGates(context, run, flags, selection === undefined && !flags.compact ? "all" : "pack"),
    drifted ? EXIT.checkFailed : EXIT.fine,
    run.broken.length + incomplete.length > 0 ? EXIT.couldNotCheck : EXIT.fine,
  );
  if (drifted) context.note(`Failed --strict: ${flags.pack} has drifted`);
  for (const { manifest } of incomplete) {
    context.warn(`${manifest.server}: The tool list is incomplete: ${manifest.incomplete}`);
  }
  if (isReport(format)) return status;

  for (const { name, error } of run.broken) context.fail(error, name);
  if (status !== EXIT.fine && (output !== undefined || run.servers.length === 0)) {
    context.note("Nothing was written");
    return status;
  }
  const { savedSelection } = await import("../../workflow/update.ts");
  if (baseline !== undefined && (typed.task ?? typed.preset ?? typed.include) !== undefined) {
    context.warn(`With --pack, the tools of ${flags.pack} are exported, whatever the task`);
  }
  const packed = baseline === undefined
    ? run
    : { ...run, ...savedSelection(first, baseline, typed) };
  await packing!.savePacks(context, packed, { ...flags, format });
  return status;
}

function isReport(format: string): format is ReportFormat {
  return REPORT_FORMATS.includes(format as ReportFormat);
}

async function readBaseline(
  context: Context,
  { pack, strict }: AnalysisFlags,
): Promise<Baseline | undefined> {
  if (strict && pack === undefined) context.warn("--strict checks nothing without --pack");
  if (pack === undefined) return undefined;
  const { parseBaseline } = await import("../../pack/baseline.ts");
  return parseBaseline(readText(pack), { file: pack });
}
