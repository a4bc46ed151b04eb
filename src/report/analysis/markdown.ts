import type { Analysis, AnalyzedTool, Breakdown, MultiAnalysis } from "../../analysis/types.ts";
import type { SelectionNotes } from "../../select/types.ts";
import { findingsMarkdown } from "../findings.ts";
import { count, counted, joinBlocks } from "../layout.ts";
import { andMore, bullets, folded, paragraphs, section, table } from "../markdown.ts";
import { markdownCode, markdownText } from "../untrusted.ts";
import {
  allFindings,
  type AnalysisOptions,
  costRows,
  deferralNote,
  describeOptions,
  noteRows,
  riskiestTools,
  splitServers,
} from "./parts.ts";

/** Rows of one table. A comment on a pull request holds 65,536 characters. */
const MAX_ROWS = 100;
const NOTED_TOOLS = 8;
const RISKIEST_ROWS = 10;

/** One server's analysis for a pull request or a job summary. */
export function analysisMarkdown(analysis: Analysis, options: AnalysisOptions = {}): string {
  const { server, incomplete, tools, breakdown, profiles } = analysis;
  const leftOut = tools.filter(({ selected }) => !selected);
  const outcomes = profiles.map((outcome) => [
    outcome.profile,
    count(outcome.selectedCount),
    count(outcome.selectedTokens),
    `${outcome.savingsPercent}%`,
    count(outcome.highRiskCount),
  ]);
  const breakdowns = paragraphs(
    breakdownTable("Risk", breakdown.byRisk),
    breakdownTable("Category", breakdown.byCategory),
    table(["Profile", "Tools:", "Tokens:", "Saved:", "High-risk:"], outcomes),
  );
  return joinBlocks([
    [`## toolfit: ${markdownText(server)}`],
    totals(analysis, [analysis], options),
    incomplete === undefined ? [] : [`> **Incomplete:** ${markdownText(incomplete)}`],
    [analysis.recommendation],
    toolTable(tools.filter(({ selected }) => selected), options),
    notes(analysis.selection, options),
    findingsMarkdown(analysis.findings),
    folded(`${counted(leftOut.length, "tool")} left out`, toolTable(leftOut, options)),
    tools.length === 0 ? [] : folded("By risk, by category and by profile", breakdowns),
  ]);
}

/** Several servers' analysis for a pull request or a job summary. */
export function serversMarkdown(result: MultiAnalysis, options: AnalysisOptions = {}): string {
  const { answered, failed } = splitServers(result);
  const failures = failed.map(({ server, error, remedy }) =>
    `${markdownCode(server)}: ${markdownText(remedy ? `${error}. ${remedy}` : error)}`
  );
  const riskiest = riskiestTools(answered).slice(0, options.all ? undefined : RISKIEST_ROWS).map((
    tool,
  ) => [
    markdownText(tool.server),
    markdownCode(tool.name),
    tool.effect,
    tool.selected ? "yes" : "no",
  ]);
  return joinBlocks([
    [`## toolfit: ${counted(result.servers.length, "server")}`],
    section("Could not check", bullets(failures)),
    answered.length === 0 ? [] : totals(result, answered, result),
    breakdownTable("Server", answered.map(({ server, summary }) => ({ name: server, ...summary }))),
    notes(result.selection, options),
    section("Riskiest tools", table(["Server", "Tool", "Effect", "Kept"], riskiest)),
    findingsMarkdown(allFindings(result)),
    ...answered.map(({ server, tools }) => {
      const kept = tools.filter(({ selected }) => selected);
      return section(`Kept from ${markdownText(server)}`, toolTable(kept, options));
    }),
  ]);
}

function totals(
  result: Analysis | MultiAnalysis,
  analyses: readonly Analysis[],
  { clients }: AnalysisOptions,
): string[] {
  const deferral = deferralNote(analyses, clients);
  return paragraphs(
    costRows(result, analyses).map(({ title, all, pack }) =>
      `${title ? `- ${title}. ` : ""}**Pack: ${pack}**, out of ${all}.`
    ),
    deferral === undefined ? [] : [deferral],
    [`Task: ${markdownText(describeOptions(analyses[0].options))}`],
  );
}

function toolTable(tools: readonly AnalyzedTool[], { all }: AnalysisOptions): string[] {
  const shown = all ? tools : tools.slice(0, MAX_ROWS);
  const rows = shown.map(({ name, tokens, compactTokens = tokens, risk, effect, reasons }) => [
    markdownCode(name),
    count(tokens) + (compactTokens === tokens ? "" : ` → ${count(compactTokens)}`),
    risk,
    effect,
    markdownText(reasons.join("; ")),
  ]);
  return paragraphs(
    table(["Tool", "Tokens:", "Risk", "Effect", "Why"], rows),
    andMore(tools.length - shown.length, "--all"),
  );
}

function breakdownTable(heading: string, groups: readonly Breakdown[]): string[] {
  const rows = groups.map((group) => [
    markdownText(group.name),
    ...[group.allTools, group.allTokens, group.selectedCount, group.selectedTokens].map(count),
  ]);
  return table([heading, "Tools:", "Tokens:", "Kept:", "Kept tokens:"], rows);
}

function notes(selection: SelectionNotes, { all }: AnalysisOptions): string[] {
  return noteRows(selection, all ? Infinity : NOTED_TOOLS).map(({ label, text, flag }) =>
    `- **${label}:** ${
      flag === undefined ? markdownText(text) : `${markdownCode(flag)} (${markdownText(text)})`
    }`
  );
}
