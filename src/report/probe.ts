import { groupBy } from "../manifest/collections.ts";
import type {
  BatchReport,
  ProbeCheck,
  ProbeProblem,
  ProbeReport,
  ProbeStatus,
  SkippedTool,
  ToolCallResult,
} from "../probe/types.ts";
import {
  counted,
  DEFAULT_WIDTH,
  fit,
  joinBlocks,
  type Paint,
  painter,
  type TextOptions,
  truncate,
  widthOf,
  wrap,
} from "./layout.ts";
import {
  callFacts,
  CALLS_CHECK,
  MARKS,
  repeatsACall,
  serverTally,
  timing,
  totalTime,
  unlocking,
} from "./probe-wording.ts";
import { inline } from "./untrusted.ts";

const TONES = { pass: "green", warn: "yellow", fail: "red" } as const;
const SHOWN_TOOLS = 12;
const SHOWN_CALLS = 40;
const SHOWN_DETAILS = 10;
const LONGEST_NAME = 34;

interface Pen {
  width: number;
  paint: Paint;
  all: boolean;
}

/** A probe of one server or of several, for a terminal. */
export function probeText(report: ProbeReport | BatchReport, options: TextOptions = {}): string {
  const pen = {
    width: options.width ?? DEFAULT_WIDTH,
    paint: painter(options),
    all: !!options.all,
  };
  return joinBlocks("servers" in report ? batchBlocks(report, pen) : serverBlocks(report, pen));
}

function serverBlocks(report: ProbeReport, pen: Pen): string[][] {
  const { overallStatus, checks } = report;
  const culprits = checks.filter(({ status }) => status === overallStatus && status !== "pass");
  const summary = [
    culprits.map(({ name }) => name).join(", "),
    totalTime(report) && `${totalTime(report)} total`,
  ];
  return [
    [pen.paint("bold", truncate(inline(report.target), pen.width))],
    checks.flatMap((check) => checkLines(check, report, pen)),
    report.toolCallResults || overallStatus === "fail" ? [] : toolLines(report, pen),
    verdictLines(overallStatus, summary.filter(Boolean).join(" · "), pen),
  ];
}

function batchBlocks(batch: BatchReport, pen: Pen): string[][] {
  const column = columnFor(batch.servers.map(({ name }) => name));
  const rows = batch.servers.map(({ name, report }) => {
    const { overallStatus, tools, checks } = report;
    const { code } = checks.find(({ status }) => status === overallStatus) ?? {};
    const size = report.serverInfo ? counted(tools.length, "tool") : "";
    const figures = `${fit(size, 10, "right")}  ${fit(totalTime(report), 8, "right")}`;
    return `${mark(overallStatus, pen)} ${fit(inline(name), column)}  ${figures}  ${code ?? ""}`
      .trimEnd();
  });
  const troubles = batch.servers.map(({ name, report }) => {
    const shown = report.checks.filter(({ name, status }) =>
      pen.all || status !== "pass" ||
      (name === CALLS_CHECK && report.toolCallResults?.some((call) => "result" in call))
    );
    const title = pen.paint("bold", truncate(inline(name), pen.width));
    return shown.length === 0
      ? []
      : [title, ...shown.flatMap((one) => checkLines(one, report, pen))];
  });
  return [...troubles, rows, verdictLines(batch.overallStatus, serverTally(batch), pen)];
}

function checkLines(check: ProbeCheck, report: ProbeReport, pen: Pen): string[] {
  const { name, status, message } = check;
  const { toolCallResults = [], skippedTools = [] } = name === CALLS_CHECK ? report : {};
  const problem: ProbeProblem = repeatsACall(check, report) ? {} : check;
  return [
    `${mark(status, pen)} ${name}${suffix([timing(check), problem.code], pen)}`,
    ...wrap(inline(message), pen.width, "  "),
    ...callLines(toolCallResults, pen),
    ...skippedLines(skippedTools, pen),
    ...problemLines(problem, "  ", pen),
  ];
}

function callLines(all: readonly ToolCallResult[], pen: Pen): string[] {
  const calls = all.filter((call, index) =>
    pen.all || index < SHOWN_CALLS || call.status !== "pass" || "result" in call
  );
  const left = all.length - calls.length;
  const column = columnFor(calls.map(({ tool }) => tool));
  // A remedy that several calls share is said once, after the last of them.
  const lastWith = new Map(calls.map((call) => [call.remedy, call]));
  return calls.flatMap((call) => {
    const facts = [...callFacts(call), call.code].filter(Boolean).join(" · ");
    const name = truncate(inline(call.tool), pen.width - 4);
    const row = `${mark(call.status, pen)} ${widthOf(name) < column ? fit(name, column) : name}`;
    const fitsBeside = Math.max(column, widthOf(name)) + facts.length + 6 <= pen.width;
    const remedy = lastWith.get(call.remedy) === call ? call.remedy : undefined;
    return [
      ...fitsBeside ? [`  ${row}${suffix([facts], pen)}`] : [
        `  ${row}`.trimEnd(),
        ...wrap(facts, pen.width, "    ").map((line) => pen.paint("dim", line)),
      ],
      ...call.error === undefined ? [] : wrap(inline(call.error), pen.width, "    "),
      ...problemLines(
        { details: (call.details ?? []).concat(inputLine(call)), remedy },
        "    ",
        pen,
      ),
      ..."result" in call ? wrap(inline(JSON.stringify(call.result)), pen.width, "    ") : [],
    ];
  }).concat(left > 0 ? `  and ${left} more that passed (--all shows them)` : []);
}

/** The generated input of a call that did not pass, unless its error shows that already. */
function inputLine({ input = {}, error }: ToolCallResult): string[] {
  const hidden = Object.values(input).some((value) =>
    error !== undefined && !(typeof value === "string" && error.includes(value))
  );
  return hidden ? [`input: ${JSON.stringify(input)}`] : [];
}

function skippedLines(skipped: readonly SkippedTool[], pen: Pen): string[] {
  const groups = [...groupBy(skipped, ({ reason }) => reason)].flatMap(([reason, tools]) => {
    const names = firstOf(tools.map(({ tool }) => inline(tool)), SHOWN_TOOLS, pen).join(", ");
    return wrap(`Skipped, ${reason}: ${names}`, pen.width, "  - ");
  });
  const hints = unlocking(skipped).flatMap((hint) => wrap(hint, pen.width, "    "));
  return [...groups, ...hints.map((line) => pen.paint("dim", line))];
}

function problemLines({ details = [], remedy }: ProbeProblem, indent: string, pen: Pen): string[] {
  const quote = `${indent}│ `;
  return [
    ...firstOf(details, SHOWN_DETAILS, pen)
      .flatMap((line) => wrap(inline(line), pen.width, quote, `${quote}  `)),
    ...(remedy ? wrap(inline(remedy), pen.width, `${indent}→ `) : [])
      .map((line) => pen.paint("cyan", line)),
  ];
}

function toolLines({ tools, serverInfo }: ProbeReport, pen: Pen): string[] {
  const shown = pen.all ? tools : tools.slice(0, SHOWN_TOOLS);
  const column = columnFor(shown.map(({ name }) => name));
  const rows = shown.map(({ name, description }) => {
    const about = truncate(inline(description.slice(0, 1000)), Math.max(8, pen.width - column - 4));
    return `  ${fit(inline(name), column)}  ${pen.paint("dim", about)}`.trimEnd();
  });
  const left = tools.length - shown.length;
  return [
    ...wrap(inline(serverInfo?.capabilities.join(", ") || "none"), pen.width, "Capabilities: "),
    ...tools.length === 0 ? [] : ["Tools:", ...rows],
    ...left > 0 ? [`  and ${left} more (--all shows them)`] : [],
    ...tools.length === 0
      ? []
      : [pen.paint("dim", "No tool was called: --probe-tools calls those that only read.")],
  ];
}

function verdictLines(status: ProbeStatus, summary: string, pen: Pen): string[] {
  const word = `${MARKS[status]} ${status.toUpperCase()}`;
  const [first, ...rest] = wrap(summary, pen.width, " ".repeat(word.length + 2));
  return [pen.paint(TONES[status], word) + first.slice(word.length), ...rest];
}

function firstOf(items: readonly string[], most: number, { all }: Pen): readonly string[] {
  if (all || items.length <= most + 1) return items;
  return [...items.slice(0, most), `and ${items.length - most} more (--all shows them)`];
}

function columnFor(names: readonly string[]): number {
  const widest = names.reduce((most, name) => Math.max(most, widthOf(inline(name))), 0);
  return Math.min(LONGEST_NAME, widest);
}

function mark(status: ProbeStatus, { paint }: Pen): string {
  return paint(TONES[status], MARKS[status]);
}

function suffix(facts: readonly (string | undefined)[], { paint }: Pen): string {
  const text = facts.filter(Boolean).join(" · ");
  return text && `  ${paint("dim", text)}`;
}
