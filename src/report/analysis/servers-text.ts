import type { Analysis, MultiAnalysis, ServerFailure } from "../../analysis/types.ts";
import { hasGoal } from "../../select/options.ts";
import { findingsText } from "../findings.ts";
import { bar, count, counted, fit, joinBlocks, Terminal } from "../layout.ts";
import { nextText, type ReportOptions } from "../next.ts";
import { inline } from "../untrusted.ts";
import { notesBlock, someRows, toolRow, toolTable, totalsBlock } from "./blocks.ts";
import { allFindings, riskiestTools, splitServers } from "./parts.ts";

const RISKIEST_ROWS = 5;
const KEPT_ROWS = 10;
const BAR_WIDTH = 8;

/** Several servers for a terminal: totals, a row each, the riskiest tools, and what failed. */
export function serversText(result: MultiAnalysis, options: ReportOptions = {}): string {
  const term = new Terminal(options);
  const { answered, failed } = splitServers(result);
  const title = counted(answered.length, "server") +
    (failed.length > 0 ? `, and ${failed.length} that could not be checked` : "");
  const blocks = answered.length === 0 ? [] : [
    totalsBlock(title, result, answered, result.clients, term),
    serverTable(answered, term),
    keptBlock(answered, term),
    riskiestBlock(answered, term),
    notesBlock(result.selection, term),
    findingsText(allFindings(result), options),
  ];
  return joinBlocks([
    ...blocks,
    term.section("Could not check", failed.flatMap((failure) => failureLines(failure, term))),
    nextText(options.next, term),
  ]);
}

function serverTable(servers: readonly Analysis[], term: Terminal): string[] {
  const costliestFirst = servers.toSorted((a, b) => b.summary.allTokens - a.summary.allTokens);
  const costliest = Math.max(1, costliestFirst[0].summary.allTokens);
  const rows = costliestFirst.map(({ server, summary, breakdown }) => [
    inline(server),
    count(summary.allTools),
    count(summary.allTokens),
    fit(bar(summary.allTokens / costliest, BAR_WIDTH), BAR_WIDTH),
    count(breakdown.byRisk.find(({ name }) => name === "high")?.allTools ?? 0),
    count(summary.selectedCount),
    count(summary.selectedTokens),
  ]);
  return term.table(["Server", "Tools:", "Tokens:", "", "High-risk:", "Kept:", "Tokens:"], rows)
    .map((line) => line.replace(/[█-▏]+/, (drawn) => term.paint("cyan", drawn)));
}

/** With no task the pack is nearly everything, which the table of servers has said already. */
function keptBlock(servers: readonly Analysis[], term: Terminal): string[] {
  if (!term.all && !hasGoal(servers[0].options)) return [];
  const rows = servers
    .flatMap(({ server, tools }) =>
      tools.map((tool, turn) => ({ ...toolRow(tool), name: `${server}/${tool.name}`, turn }))
    )
    .filter(({ selected }) => selected || term.all);
  // A short list takes each server's most relevant tools in turn.
  if (!term.all) rows.sort((a, b) => a.turn - b.turn);
  return toolTable(someRows(rows, KEPT_ROWS, "kept", term), term);
}

function riskiestBlock(servers: readonly Analysis[], term: Terminal): string[] {
  const rows = riskiestTools(servers).map((tool) => ({
    ...toolRow(tool),
    name: `${tool.server}/${tool.name}`,
    why: tool.exposure.runsCode ? "runs code" : tool.effect,
  }));
  const shown = someRows(rows, RISKIEST_ROWS, "at high risk", term);
  return term.section("Riskiest tools", toolTable(shown, term, "Effect"));
}

function failureLines({ server, error, remedy }: ServerFailure, term: Terminal): string[] {
  // A config that cannot be read goes by its path, which its error starts with.
  const cause = error.startsWith(`${server}:`) ? error : `${server}: ${error}`;
  return [
    ...term.paintLabel("red", "✗", term.wrap(inline(cause), "✗ ")),
    ...remedy === undefined ? [] : term.wrapIn("dim", inline(remedy), "  → "),
  ];
}
