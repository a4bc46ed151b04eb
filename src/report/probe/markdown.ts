import type { BatchReport, ProbeProblem, ProbeReport, ProbeStatus } from "../../probe/types.ts";
import { annotation } from "../github.ts";
import { count, joinBlocks, OUTCOMES } from "../layout.ts";
import { table } from "../markdown.ts";
import { markdownBlock, markdownCode, markdownText } from "../untrusted.ts";
import { callFacts, repeatsACall, serverTally, skipHints, timing, totalTime } from "./wording.ts";

/** A check or a call that did not pass. */
interface Problem extends ProbeProblem {
  subject: string;
  status: ProbeStatus;
  message: string;
}

/** A probe of one server or of several, for a pull request or a job summary. */
export function probeMarkdown(report: ProbeReport | BatchReport): string {
  if (!("servers" in report)) {
    return joinBlocks(serverBlocks("## MCP probe of", report.target, report));
  }
  const rows = report.servers.map(({ name, report }) => [
    markdownCode(name),
    label(report.overallStatus),
    report.serverInfo ? count(report.tools.length) : "",
    totalTime(report),
  ]);
  return joinBlocks([
    [`## MCP probe: ${label(report.overallStatus)}`],
    [serverTally(report)],
    table(["Server", "Status", "Tools:", "Time:"], rows),
    ...report.servers.flatMap(({ name, report }) => serverBlocks("###", name, report)),
  ]);
}

/** A GitHub workflow command for each check or call that did not pass. */
export function probeAnnotations(report: ProbeReport | BatchReport): string[] {
  const servers = "servers" in report ? report.servers : [{ name: report.target, report }];
  return servers.flatMap(({ name, report }) =>
    problemsOf(report).map(({ subject, status, message, remedy = "" }) =>
      annotation(status === "fail" ? "error" : "warning", `${name}: ${subject}`, [message, remedy])
    )
  );
}

function serverBlocks(lead: string, name: string, report: ProbeReport): string[][] {
  const { checks, toolCallResults: calls = [], skippedTools: skipped = [] } = report;
  const checkRows = checks.map((check) => {
    const { name, status, message } = check;
    return [name, label(status), markdownText(message), timing(check)];
  });
  const callRows = [
    ...calls.map((one) => [markdownCode(one.tool), label(one.status), callFacts(one).join(" · ")]),
    ...skipped.map(({ tool, reason }) => [markdownCode(tool), "skipped", markdownText(reason)]),
  ];
  return [
    [`${lead} ${markdownCode(name)}: ${label(report.overallStatus)}`],
    table(["Check", "Status", "Result", "Time:"], checkRows),
    table(["Tool", "Status", "Call"], callRows),
    skipHints(skipped),
    ...problemsOf(report).flatMap(({ subject, status, code, message, details, remedy }) => [
      [`${OUTCOMES[status].mark} **${markdownText(subject)}** (\`${code}\`): ${
        markdownText(message)
      }`],
      details === undefined ? [] : [markdownBlock(details)],
      remedy === undefined ? [] : [`→ ${markdownText(remedy)}`],
    ]),
    ...calls.filter((call) => "result" in call).flatMap(({ tool, result }) => [
      [`Result of ${markdownCode(tool)}:`],
      [markdownBlock(JSON.stringify(result, null, 2).split("\n"), "json")],
    ]),
  ];
}

function problemsOf(report: ProbeReport): Problem[] {
  const { checks, toolCallResults: calls = [] } = report;
  return [
    ...checks.filter((check) => !repeatsACall(check, report))
      .map((check) => ({ ...check, subject: check.name })),
    ...calls.map((call) => ({ ...call, subject: call.tool, message: call.error ?? "" })),
  ].filter(({ status }) => status !== "pass");
}

function label(status: ProbeStatus): string {
  return `${OUTCOMES[status].mark} ${status}`;
}
