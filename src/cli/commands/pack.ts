import { dirname } from "node:path";
import { Option } from "commander";
import { EXPORT_FORMATS, type ExportFormat, toExportFormat } from "../../clients/export.ts";
import { formatPack } from "../../pack/format.ts";
import type { Pack } from "../../pack/types.ts";
import { notesBlock } from "../../report/analysis/blocks.ts";
import { allFindings, packTotals } from "../../report/analysis/parts.ts";
import { findingsText } from "../../report/findings.ts";
import { count, counted } from "../../report/layout.ts";
import { nextText } from "../../report/next.ts";
import { reportOf } from "../analysis-report.ts";
import { type CommandModule, EXIT, type ExitStatus } from "../command.ts";
import type { Context } from "../context.ts";
import { writeWhole } from "../files.ts";
import { addGateOptions, checkGates, type GateFlags } from "../gates.ts";
import {
  addSelectionOptions,
  analyzeOptions,
  type SelectionFlags,
  typedSelection,
} from "../options.ts";
import { assertNotAnInput, deliver, type OutputFlags } from "../output.ts";
import { PACK_FOLDER, packFiles, packsOf, packsText, replacedPack } from "../packs.ts";
import { OUTPUT_OPTIONS, retyped, SELECTION_OPTIONS, without } from "../retype.ts";
import { addSourceOptions, type SourceFlags } from "../sources/flags.ts";
import { resolveSources } from "../sources/resolve.ts";
import { gather, type Study, studyOf } from "../study.ts";

const OWN_FORMATS = ["pack", "json", "text", "markdown"] as const;

type Format = typeof OWN_FORMATS[number] | ExportFormat;

interface Flags extends SourceFlags, SelectionFlags, GateFlags, OutputFlags<Format> {
  input?: string;
}

export const command: CommandModule<Flags> = {
  define(command): void {
    command
      .description(
        "Cuts a server's tools to a task and pins them in a pack, or exports the pack as a client's or an SDK's filter. With no source, it takes every server in this project's client configs.",
      )
      .argument(
        "[source...]",
        "a manifest, a pack, a config, a URL, npm:<package>, a script, or - for standard input; or a command after --",
      );
    addSelectionOptions(command);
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
    addGateOptions(command);
    addSourceOptions(command);
    command.option("--user", "with no source, add the servers in your own configs")
      .addOption(new Option("--input <file>", "the source, as PackMCP takes it").hideHelp());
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
    ["A saved pack as an SDK's filter", "toolfit pack logs.pack.json --format typescript"],
  ],
  // Several servers are written to a folder without being asked.
  powers: () => ["write"],
  run,
};

async function run(context: Context, operands: string[], flags: Flags): Promise<ExitStatus> {
  const typed = analyzeOptions(flags);
  const named = [...operands, ...flags.input === undefined ? [] : [flags.input]];
  const sources = await resolveSources(context, named, flags, { otherwise: "discover" });
  const gathered = await gather(context, sources, flags);
  for (const { name, error } of gathered.broken) context.fail(error, name);
  if (gathered.loaded.length === 0) return EXIT.couldNotCheck;

  const { format } = flags;
  const writesPacks = format === "pack" || format === "json";
  const files = writesPacks ? packFiles(gathered, flags.output, false) : undefined;
  const inputs = sources.filter((source) =>
    !(writesPacks && source.kind === "saved" && source.pack)
  );
  for (const file of files ?? [flags.output]) {
    assertNotAnInput(
      file,
      inputs.map(({ file }) => file),
    );
  }
  const replaced = files?.map((file, index) =>
    replacedPack(context, file, gathered.loaded[index].manifest.server)
  );
  const study = studyOf(context, gathered, typed, replaced);
  const packs = packsOf(study, typedSelection(flags) !== undefined);
  if (checkGates(context, study, flags, "pack") !== EXIT.fine) {
    context.note("Nothing was written");
    return EXIT.checkFailed;
  }

  if (format === "text" || format === "markdown") {
    await deliver(context, flags.output, await reportOf(context, study, { ...flags, format }));
  } else if (files === undefined) {
    await deliver(context, flags.output, packsText(context, packs, writesPacks ? "pack" : format));
  } else {
    for (const [index, file] of files.entries()) await writeWhole(file, formatPack(packs[index]));
    tellWhatWasWritten(context, study, packs, files);
  }
  return gathered.broken.length > 0 ? EXIT.couldNotCheck : EXIT.fine;
}

function tellWhatWasWritten(
  context: Context,
  study: Study,
  packs: readonly Pack[],
  files: readonly string[],
): void {
  for (const [index, { analysis, source }] of study.servers.entries()) {
    const isRepack = source.kind === "saved" && source.pack !== undefined;
    const totals = isRepack
      ? counted(packs[index].tools.length, "tool")
      : packTotals(analysis.summary).replace(
        /^[\d,]+ tools?/,
        `${count(analysis.summary.selectedCount)} of ${counted(analysis.summary.allTools, "tool")}`,
      );
    context.note(`Wrote ${files[index]}: ${totals}`);
  }
  if (packs.every(({ tools }) => tools.length === 0)) {
    context.warn("No tool was kept, so the pack allows nothing");
  }
  const errors = allFindings(study.result).filter(({ severity, waived }) =>
    severity === "error" && !waived
  );
  const words = without(context.typedWords, [
    ...OUTPUT_OPTIONS,
    ...SELECTION_OPTIONS,
    "--fail-on",
    "--budget",
  ], ["--all", "--compact", "--user"]);
  const recorded = packs.every(({ source }) => source !== undefined);
  const target = files.length === 1 ? files[0] : dirname(files[0]);
  const grants = words.filter((word) => /^--allow-(run|net)\b/.test(word));
  const replay = recorded
    ? ["toolfit", "replay", target, ...grants, "--strict"]
    : retyped(context, "replay", [
      target,
      ...words.filter((word) => word !== "--input"),
      "--strict",
    ]);
  context.noteLines([
    ...notesBlock(study.result.selection, {}),
    ...errors.length > 0 ? findingsText(errors) : [],
    ...nextText({ purpose: "hold the server to it", words: replay }, {}),
  ]);
}
