import { groupBy } from "../../manifest/collections.ts";
import type {
  BatchReport,
  ProbeCheck,
  ProbeProblem,
  ProbeReport,
  ProbeStatus,
  SkippedTool,
  ToolCallResult,
} from "../../probe/types.ts";
import {
  counted,
  fit,
  joinBlocks,
  listSome,
  OUTCOMES,
  Terminal,
  truncate,
  widest,
  widthOf,
} from "../layout.ts";
import type { TextOptions } from "../layout.ts";
import { inline } from "../untrusted.ts";
import {
  callFacts,
  CALLS_CHECK,
  repeatsACall,
  serverTally,
  skipHints,
  timing,
  totalTime,
} from "./wording.ts";

const SHOWN_TOOLS = 12;
const SHOWN_CALLS = 40;
const SHOWN_DETAILS = 10;
const MAX_NAME_WIDTH = 34;

/** A probe of one server or of several, for a terminal. */
export function probeText(report: ProbeReport | BatchReport, options: TextOptions = {}): string {
  const term = new Terminal(options);
  return joinBlocks("servers" in report ? batchBlocks(report, term) : serverBlocks(report, term));
}

function serverBlocks(report: ProbeReport, term: Terminal): string[][] {
  const { overallStatus, checks } = report;
  const worstChecks = checks.filter(({ status }) => status === overallStatus && status !== "pass");
  const summary = [
    worstChecks.map(({ name }) => name).join(", "),
    totalTime(report) && `${totalTime(report)} total`,
  ];
  return [
    [term.paint("bold", truncate(inline(report.target), term.width))],
    checks.flatMap((check) => checkLines(check, report, term)),
    report.toolCallResults || overallStatus === "fail" ? [] : toolLines(report, term),
    verdictLines(overallStatus, summary.filter(Boolean).join(" · "), term),
  ];
}

function batchBlocks(batch: BatchReport, term: Terminal): string[][] {
  const column = columnFor(batch.servers.map(({ name }) => name));
  const rows = batch.servers.map(({ name, report }) => {
    const { overallStatus, tools, checks } = report;
    const { code } = checks.find(({ status }) => status === overallStatus) ?? {};
    const size = report.serverInfo ? counted(tools.length, "tool") : "";
    const figures = `${fit(size, 10, "right")}  ${fit(totalTime(report), 8, "right")}`;
    return `${term.mark(overallStatus)} ${fit(inline(name), column)}  ${figures}  ${code ?? ""}`
      .trimEnd();
  });
  const problems = batch.servers.map(({ name, report }) => {
    const shown = report.checks.filter(({ name, status }) =>
      term.all || status !== "pass" ||
      (name === CALLS_CHECK && report.toolCallResults?.some((call) => "result" in call))
    );
    const lines = shown.flatMap((one) => checkLines(one, report, term));
    return term.section(truncate(inline(name), term.width), lines);
  });
  return [...problems, rows, verdictLines(batch.overallStatus, serverTally(batch), term)];
}

function checkLines(check: ProbeCheck, report: ProbeReport, term: Terminal): string[] {
  const { name, status, message } = check;
  const { toolCallResults = [], skippedTools = [] } = name === CALLS_CHECK ? report : {};
  const problem: ProbeProblem = repeatsACall(check, report) ? {} : check;
  return [
    `${term.mark(status)} ${name}${suffix([timing(check), problem.code], term)}`,
    ...term.wrap(inline(message), "  "),
    ...callLines(toolCallResults, term),
    ...skippedLines(skippedTools, term),
    ...problemLines(problem, "  ", term),
  ];
}

function callLines(all: readonly ToolCallResult[], term: Terminal): string[] {
  const calls = all.filter((call, index) =>
    term.all || index < SHOWN_CALLS || call.status !== "pass" || "result" in call
  );
  const left = all.length - calls.length;
  const column = columnFor(calls.map(({ tool }) => tool));
  // A remedy that several calls share is said once, after the last of them.
  const lastWith = new Map(calls.map((call) => [call.remedy, call]));
  return calls.flatMap((call) => {
    const facts = [...callFacts(call), call.code].filter(Boolean).join(" · ");
    const name = truncate(inline(call.tool), term.width - 4);
    const row = `${term.mark(call.status)} ${widthOf(name) < column ? fit(name, column) : name}`;
    const fitsBeside = Math.max(column, widthOf(name)) + facts.length + 6 <= term.width;
    const details = [...call.details ?? [], ...inputLine(call)];
    const remedy = lastWith.get(call.remedy) === call ? call.remedy : undefined;
    return [
      ...fitsBeside ? [`  ${row}${suffix([facts], term)}`] : [
        `  ${row}`.trimEnd(),
        ...term.wrapIn("dim", facts, "    "),
      ],
      ...call.error === undefined ? [] : term.wrap(inline(call.error), "    "),
      ...problemLines({ details, remedy }, "    ", term),
      ..."result" in call ? term.wrap(inline(JSON.stringify(call.result)), "    ") : [],
    ];
  }).concat(left > 0 ? `  … and ${left} more that passed (--all shows each)` : []);
}

/** The generated input of a call that did not pass, unless its error shows that already. */
function inputLine({ input = {}, error }: ToolCallResult): string[] {
  const hidden = Object.values(input).some((value) =>
    error !== undefined && !(typeof value === "string" && error.includes(value))
  );
  return hidden ? [`input: ${JSON.stringify(input)}`] : [];
}

function skippedLines(skipped: readonly SkippedTool[], term: Terminal): string[] {
  const groups = [...groupBy(skipped, ({ reason }) => reason)].flatMap(([reason, tools]) => {
    const names = listSome(
      tools.map(({ tool }) => tool),
      term.all ? Infinity : SHOWN_TOOLS,
      inline,
    );
    return term.wrap(`Skipped, ${reason}: ${names}`, "  - ");
  });
  const hints = skipHints(skipped).flatMap((hint) => term.wrapIn("dim", hint, "    "));
  return [...groups, ...hints];
}

function problemLines(
  { details = [], remedy }: ProbeProblem,
  indent: string,
  term: Terminal,
): string[] {
  const quote = `${indent}│ `;
  const [shown, more] = term.first(details, SHOWN_DETAILS);
  return [
    ...shown.flatMap((line) => term.wrap(inline(line), quote, `${quote}  `)),
    ...more.map((line) => indent + line),
    ...remedy ? term.wrapIn("cyan", inline(remedy), `${indent}→ `) : [],
  ];
}

function toolLines({ tools, serverInfo }: ProbeReport, term: Terminal): string[] {
  const capabilities = term.wrap(
    inline(serverInfo?.capabilities.join(", ") || "none"),
    "Capabilities: ",
  );
  if (tools.length === 0) return capabilities;
  const [shown, more] = term.first(tools, SHOWN_TOOLS);
  const column = columnFor(shown.map(({ name }) => name));
  const room = Math.max(8, term.width - column - 4);
  const rows = shown.map(({ name, description }) => {
    const about = truncate(inline(description.slice(0, 1000)), room);
    return `  ${fit(inline(name), column)}  ${term.paint("dim", about)}`.trimEnd();
  });
  const hint = "No tool was called: --probe-tools calls those that only read.";
  return [...capabilities, "Tools:", ...rows, ...more, term.paint("dim", hint)];
}

function verdictLines(status: ProbeStatus, summary: string, term: Terminal): string[] {
  const { mark, tone } = OUTCOMES[status];
  const label = `${mark} ${status.toUpperCase()}`;
  return term.paintLabel(tone, label, term.wrap(summary, `${label}  `));
}

function columnFor(names: readonly string[]): number {
  return Math.min(MAX_NAME_WIDTH, widest(names.map(inline)));
}

function suffix(facts: readonly (string | undefined)[], { paint }: Terminal): string {
  const text = facts.filter(Boolean).join(" · ");
  return text && `  ${paint("dim", text)}`;
}
