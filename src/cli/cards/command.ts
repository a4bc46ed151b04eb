import { join } from "node:path";
import type { SourceOptions } from "../../live/sources/options.ts";
import { safeFilenames } from "../../manifest/filenames.ts";
import { readFolder } from "../../cards/folder.ts";
import { generateCards } from "../../cards/generate.ts";
import { RECORD_FILE } from "../../cards/record.ts";
import type { CardsReport } from "../../cards/status.ts";
import { checkFolder, updateCards } from "../../cards/update.ts";
import { ToolfitError, usageError } from "../../manifest/errors.ts";
import { formatJson } from "../../manifest/json.ts";
import { cardsMarkdown, cardsText } from "../../report/cards.ts";
import { hasRecord, loadCardFolder, serverFolders } from "./folder.ts";
import { type CardJob, cardJobs, type ContentFlags, loadWholeLists } from "./jobs.ts";
import { type CommandModule, EXIT, type ExitStatus, worst } from "../command.ts";
import type { Context } from "../context.ts";
import { statOf } from "../../live/files.ts";
import { projectAround } from "../../live/write/project.ts";
import { type FileWrite, retryOnChange, writeFiles } from "../../live/write/transaction.ts";
import { choice, effectOption } from "../options.ts";
import { assertNotAnInput, deliver, emit } from "../output.ts";
import { addSourceOptions } from "../source-flags.ts";
import { resolveSources } from "../../live/sources/resolve.ts";
import type { Source } from "../../live/sources/types.ts";

const FORMATS = ["text", "json", "markdown"] as const;

interface Flags extends SourceOptions, ContentFlags {
  out?: string;
  check?: boolean;
  format?: typeof FORMATS[number];
  output?: string;
  all?: boolean;
}

export const command: CommandModule<Flags> = {
  define(cards) {
    cards.description(
      "Writes an MCP Tool Card for each tool: its side effect, what it exposes, and its schemas. " +
        "Prints them as a JSON array, or keeps a folder of them up to date without losing your edits.",
    )
      .argument(
        "[source...]",
        "a manifest, a pack, a client config, a URL, npm:<package>, - or -- command",
      )
      .optionsGroup("Cards:")
      .option("--out <folder>", "write or update a file for each card")
      .option("--check", "write nothing; fail on invalid, stale or missing cards")
      .option("--server-id <id>", "the server_id; the server's name by default")
      .option("--server-uri <uri>", "the mcp_server_uri; its URL or a URN by default")
      .option("--tool-version <semver>", "every tool's version; 0.0.0 by default")
      .option("--performance <report>", "take latency from a probe's JSON report")
      .addOption(effectOption())
      .optionsGroup("Output:")
      .addOption(choice("-f, --format <format>", "text with a folder, otherwise json", FORMATS))
      .option("-o, --output <file>", "write to a file instead of standard output")
      .option("--all", "show every row");
    addSourceOptions(cards);
  },
  examples: [
    [
      "Print the cards",
      "toolfit cards tools.json --server-id notes --server-uri https://example.com/mcp",
    ],
    ["Write a folder of them, or bring it up to date", "toolfit cards tools.json --out cards"],
    [
      "Fail when the folder no longer matches the server",
      "toolfit cards tools.json --out cards --check",
    ],
  ],
  permissions: ({ out, check }) => out !== undefined && !check ? ["write"] : [],
  run,
};

async function run(context: Context, operands: string[], flags: Flags): Promise<ExitStatus> {
  const folder = flags.check ? folderToCheck(operands, flags) : flags.out;
  const named = flags.out === undefined
    ? operands.filter((operand) => operand !== folder)
    : operands;
  const sources = await resolveSources(context, named, flags, {
    otherwise: flags.check ? "nothing" : undefined,
  });
  assertNotAnInput(flags.output, [...sources.map(({ file }) => file), flags.performance]);
  if (sources.length === 0) return await report(context, checkAlone(folder!), flags);

  const { servers, status } = await loadWholeLists(context, sources, flags);
  if (servers.length === 0) return status;
  const jobs = cardJobs(context, servers, flags);
  if (folder === undefined && (flags.format ?? "json") === "json") {
    await deliver(context, flags.output, formatJson(jobs.flatMap((job) => cardsOf(context, job))));
    return status;
  }
  const reports = await retryOnChange(() => update(jobs, sources, folder, flags));
  return worst(status, await report(context, reports, flags));
}

/** `--out`, or else the operand that is a folder of cards. */
function folderToCheck(operands: readonly string[], { out, performance }: Flags): string {
  if (performance !== undefined) {
    throw usageError(
      "--check cannot compare latency, which differs on every run",
      "Leave out --performance",
    );
  }
  const folders = operands.filter((operand) => statOf(operand)?.isDirectory);
  const folder = out ?? folders.find(hasRecord) ?? folders.at(-1);
  if (folder !== undefined) return folder;
  throw usageError(
    "--check needs a folder of cards, and none was found",
    "Name it: toolfit cards [source] --out <folder> --check",
  );
}

function cardsOf(context: Context, { loaded, options }: CardJob): unknown[] {
  const { address, serverUri = address, ...rest } = options;
  const cards = generateCards(loaded.asSent, { ...rest, serverUri });
  const fields = new Set(cards.flatMap(({ unreviewed }) => unreviewed));
  if (fields.size > 0) {
    context.note(`${loaded.manifest.server}: Unreviewed defaults in ${[...fields].join(", ")}`);
  }
  return cards.map(({ card }) => card);
}

/** Nothing is written until every server's folder has been read and found usable. */
async function update(
  jobs: readonly CardJob[],
  sources: readonly Source[],
  root: string | undefined,
  { check }: Flags,
): Promise<CardsReport[]> {
  const names = sources.map(({ name }) => name);
  if (root !== undefined && new Set(names).size < names.length) {
    throw usageError(
      "Two of the servers have the same name",
      "Write their cards in two runs, each to its own folder",
    );
  }
  const subfolders = safeFilenames(names, "");
  const now = new Date();
  const reports: CardsReport[] = [];
  const files: FileWrite[] = [];
  for (const { loaded, options } of jobs) {
    const own = root && join(root, subfolders.get(loaded.source.name)!);
    const path = own && (sources.length > 1 || hasRecord(own)) ? own : root;
    const texts = new Map<string, string | undefined>();
    const folder = path === undefined ? readFolder(texts) : loadCardFolder(path, texts);
    const { report, writes } = updateCards(loaded.asSent, folder, { ...options, check, now });
    reports.push({ ...report, folder: path });
    if (path === undefined || check) continue;
    const within = projectAround(join(path, RECORD_FILE)) ?? root;
    for (const [name, after] of writes) {
      files.push({ file: join(path, name), before: texts.get(name) ?? null, after, within });
    }
  }
  await writeFiles(files);
  return reports;
}

function checkAlone(root: string): CardsReport[] {
  const reports: CardsReport[] = [];
  for (const folder of [root, ...serverFolders(root)]) {
    const report = checkFolder(loadCardFolder(folder), new Date());
    if (report.cards.length > 0) reports.push({ ...report, folder });
  }
  if (reports.length > 0) return reports;
  throw new ToolfitError("There are no Tool Cards here", {
    code: "no-cards",
    remedy: "Check the path, or write them with: toolfit cards <source> --out <folder>",
    file: root,
  });
}

async function report(
  context: Context,
  unredacted: readonly CardsReport[],
  flags: Flags,
): Promise<ExitStatus> {
  const reports = context.redacted(unredacted);
  const ok = reports.every((one) => one.ok);
  await emit(context, { ...flags, format: flags.format ?? "text" }, {
    text: () => reports.map((one) => cardsText(one, context.textOptions(flags))).join("\n"),
    markdown: () => reports.map(cardsMarkdown).join("\n"),
    json: () =>
      formatJson(reports.length === 1 ? reports[0] : { version: 1, ok, servers: reports }),
  });
  const anyUnreadable = reports.some(({ cards }) =>
    cards.some(({ status }) => status === "unreadable")
  );
  return (flags.check ? !ok : anyUnreadable) ? EXIT.checkFailed : EXIT.fine;
}
