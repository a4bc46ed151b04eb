import type { ComparedSource, Comparison, Migration, Step } from "../compare/types.ts";
import { tally } from "./drift/groups.ts";
import { changesMarkdown, changesText, namesMarkdown, namesText } from "./drift/changes.ts";
import { count, counted, fit, joinBlocks, Terminal, truncate, widest, widthOf } from "./layout.ts";
import { andMore, bullets, paragraphs, table } from "./markdown.ts";
import { nextMarkdown, nextText, type ReportOptions } from "./next.ts";
import { inline, markdownCode, markdownText } from "./untrusted.ts";

const COLUMNS: readonly [string, (source: ComparedSource) => number][] = [
  ["Tools", ({ summary }) => summary.allTools],
  ["Tokens", ({ summary }) => summary.allTokens],
  ["Low", ({ risk }) => risk.low],
  ["Medium", ({ risk }) => risk.medium],
  ["High", ({ risk }) => risk.high],
  ["Pack", ({ summary }) => summary.selectedCount],
  ["Pack tokens", ({ summary }) => summary.selectedTokens],
];

const TEXT_COUNTERPARTS = 12;
const MARKDOWN_COUNTERPARTS = 100;
const MAX_LABEL_LENGTH = 60;

/** How a report writes what came from a server or a user. */
interface Writer {
  label(source: ComparedSource): string;
  names(names: readonly string[]): string;
  prose(text: string): string;
}

/** A comparison for a terminal. */
export function compareText(result: Comparison, options: ReportOptions = {}): string {
  const term = new Terminal(options);
  const writer: Writer = {
    label: ({ label }) => truncate(inline(label), MAX_LABEL_LENGTH),
    names: (names) => namesText(names, term),
    prose: inline,
  };
  const sentences = (texts: string[]): string[] =>
    texts.flatMap((text) => term.wrap(text, "", "  "));
  const heading = (text: string): string[] => term.wrapIn("bold", text, "", "  ");
  return joinBlocks([
    [...heading(title(result, writer)), ...sentences(caveats(result, writer))],
    totalsText(result.sources, term),
    sentences(errors(result, writer)),
    ...result.history.map((step) => [
      ...heading(route(result, step, writer)),
      ...term.wrap(stepSummary(result, step), "  "),
      ...step.changes.length > 0 ? ["", ...changesText(step.changes, term)] : [],
    ]),
    sentences(overlap(result, writer)),
    ...result.migrations.map((migration) => [
      ...heading(migrationTitle(result, migration, writer)),
      ...counterpartsText(migration, term),
      ...gaps(result, migration, writer).flatMap((text) => term.wrap(text, "  ", "    ")),
    ]),
    sentences(packs(result, writer)),
    nextText(options.next, term),
  ]);
}

/** A comparison for a pull request or a job summary. */
export function compareMarkdown(result: Comparison, { next }: ReportOptions = {}): string {
  const writer: Writer = {
    label: ({ label }) => markdownCode(truncate(label, MAX_LABEL_LENGTH)),
    names: (names) => namesMarkdown(names, 30),
    prose: markdownText,
  };
  return joinBlocks([
    [`## ${title(result, writer)}`],
    bullets(caveats(result, writer)),
    table(
      ["Source", ...COLUMNS.map(([heading]) => `${heading}:`)],
      result.sources.map((source) => [writer.label(source), ...cellsOf(source)]),
    ),
    bullets([...errors(result, writer), ...overlap(result, writer), ...packs(result, writer)]),
    ...result.history.flatMap((step) => [
      [`### ${route(result, step, writer)}`],
      [`${stepSummary(result, step)}.`],
      changesMarkdown(step.changes),
    ]),
    ...result.migrations.flatMap((migration) => [
      [`### ${migrationTitle(result, migration, writer)}`],
      counterpartsMarkdown(migration),
      bullets(gaps(result, migration, writer)),
    ]),
    nextMarkdown(next),
  ]);
}

function cellsOf(source: ComparedSource): string[] {
  return COLUMNS.map(([, value]) => count(value(source)));
}

function totalsText(sources: readonly ComparedSource[], { width, paint }: Terminal): string[] {
  const rows = [COLUMNS.map(([heading]) => heading), ...sources.map(cellsOf)];
  const widths = COLUMNS.map((_, at) => widest(rows.map((cells) => cells[at])) + 2);
  const labels = ["", ...sources.map(({ label }) => inline(label))];
  const room = width - widths.reduce((sum, column) => sum + column);
  const labelWidth = Math.max(8, Math.min(room, widest(labels)));
  const lines = rows.flatMap((cells, row) => {
    const figures = cells.map((cell, at) => cell.padStart(widths[at])).join("");
    // Labels often differ only at their ends, so a long one gets a line of its own and is not cut.
    return widthOf(labels[row]) <= labelWidth
      ? [fit(labels[row], labelWidth) + figures]
      : [truncate(labels[row], width), " ".repeat(labelWidth) + figures];
  });
  return lines.with(0, paint("dim", lines[0]));
}

/** The pairs whose names differ, and then those with the same name in one sentence. */
function counterpartsText({ counterparts }: Migration, term: Terminal): string[] {
  const same = counterparts.flatMap(({ from, to }) => term.all || from !== to ? [] : [from]);
  const renamed = counterparts.filter(({ from, to }) => term.all || from !== to);
  const [shown, more] = term.first(renamed, TEXT_COUNTERPARTS);
  const room = term.width - "   →   100%".length;
  const fromWidth = widest(shown.map(({ from }) => inline(from)));
  const toWidth = widest(shown.map(({ to }) => inline(to)));
  const left = Math.min(fromWidth, Math.max(room >> 1, room - toWidth));
  const right = Math.min(toWidth, room - left);
  const sameNames = `Same name (${count(same.length)}): ${namesText(same, term)}`;
  return [
    ...shown.map(({ from, to, similarity }) =>
      `  ${fit(inline(from), left)} → ${fit(inline(to), right)}${percent(similarity).padStart(6)}`
    ),
    ...more,
    ...same.length === 0 ? [] : term.wrap(sameNames, "  ", "    "),
  ];
}

function counterpartsMarkdown({ counterparts }: Migration): string[] {
  const rows = counterparts.slice(0, MARKDOWN_COUNTERPARTS).map(({ from, to, similarity }) => [
    namesMarkdown([from]),
    namesMarkdown([to]),
    percent(similarity),
  ]);
  return paragraphs(
    table(["Tool", "Likely counterpart", "Alike:"], rows),
    andMore(counterparts.length - rows.length),
  );
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

function title({ sources, migrations, history }: Comparison, { prose }: Writer): string {
  if (migrations.length === 0) {
    const isNamed = sources.every(({ server }) => server === sources[0].server);
    const name = isNamed ? prose(truncate(sources[0].server, MAX_LABEL_LENGTH)) : "one server";
    return `${counted(sources.length, "version")} of ${name}`;
  }
  return `${counted(sources.length, history.length > 0 ? "source" : "server")} compared`;
}

function caveats({ sources, options, encoding }: Comparison, { label, prose }: Writer): string[] {
  const purpose = options.task !== undefined
    ? `Packs are for "${prose(truncate(options.task, 200))}".`
    : options.preset !== undefined
    ? `Packs are for the ${options.preset} preset.`
    : "No task was given, so a pack is all that the limits admit.";
  return [
    `${purpose} Tokens: ${prose(encoding)}.`,
    ...sources.flatMap((source) =>
      source.incomplete === undefined
        ? []
        : [`The list of ${label(source)} is incomplete: ${prose(source.incomplete)}`]
    ),
  ];
}

function errors({ sources }: Comparison, { label }: Writer): string[] {
  return sources.filter(({ findings }) => findings.error > 0).map((source) =>
    `${label(source)} has ${counted(source.findings.error, "error")}, which toolfit analyze shows.`
  );
}

function route({ sources }: Comparison, { from, to }: Step | Migration, { label }: Writer): string {
  return `${label(sources[from])} → ${label(sources[to])}`;
}

function stepSummary({ sources }: Comparison, { from, to, summary }: Step): string {
  const growth = sources[to].summary.allTokens - sources[from].summary.allTokens;
  const cost = `; ${counted(Math.abs(growth), "token")} ${growth > 0 ? "more" : "fewer"}`;
  return (tally(summary) || "No change") + (growth === 0 ? "" : cost);
}

function migrationTitle(result: Comparison, migration: Migration, writer: Writer): string {
  const { length } = migration.counterparts;
  const all = counted(length + migration.unmatched.length, "tool");
  return `${route(result, migration, writer)}: likely counterparts for ${count(length)} of ${all}`;
}

function gaps(
  { sources }: Comparison,
  { from, unmatched }: Migration,
  { names }: Writer,
): string[] {
  const pack = new Set(sources[from].pack);
  const [kept, rest] = [true, false].map((is) => unmatched.filter((name) => pack.has(name) === is));
  return [
    ...kept.length > 0 ? [`None for the pack's ${names(kept)}`] : [],
    ...rest.length > 0 ? [`None for ${names(rest)}`] : [],
  ];
}

/** Shared and own tools. A history shows them in its steps. */
function overlap({ sources, shared, migrations }: Comparison, { label, names }: Writer): string[] {
  if (migrations.length === 0) return [];
  const line = (lead: string, tools: readonly string[]): string =>
    tools.length === 0 ? `${lead}: none` : `${lead} (${count(tools.length)}): ${names(tools)}`;
  return [
    line("Shared names", shared),
    ...sources.map((source) => line(`Only in ${label(source)}`, source.own)),
  ];
}

function packs({ sources, options }: Comparison, { label, names }: Writer): string[] {
  if (options.task === undefined && options.preset === undefined) return [];
  return sources.map((source) => `Pack of ${label(source)}: ${names(source.pack) || "empty"}`);
}
