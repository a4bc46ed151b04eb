import type { Analysis, Breakdown } from "../../analysis/types.ts";
import { findingsText } from "../findings.ts";
import { count, joinBlocks, Terminal } from "../layout.ts";
import { nextText } from "../next.ts";
import { labelled, notesBlock, someRows, toolRow, toolTable, totalsBlock } from "./blocks.ts";
import type { AnalysisOptions } from "./parts.ts";

const KEPT_ROWS = 14;
const LEFT_OUT_ROWS = 3;
// Joins the words of one item, so that a line breaks only between items.
const NO_BREAK = "·";

/** One server's analysis for a terminal: totals, tools, notes, findings and the next command. */
export function analysisText(analysis: Analysis, options: AnalysisOptions = {}): string {
  const { server, incomplete, tools, selection, findings } = analysis;
  const term = new Terminal(options);
  const missing = "tools are missing from this list, so these are not the server's totals";
  return joinBlocks([
    [
      ...totalsBlock(server, analysis, [analysis], options.clients, term),
      ...incomplete === undefined ? [] : labelled("Incomplete", missing, term),
    ],
    tools.length === 0 ? ["The server has no tools."] : toolsBlock(analysis, term),
    notesBlock(selection, term),
    tools.length === 0 ? [] : breakdownBlock(analysis, term),
    findingsText(findings, options),
    nextText(options.next, term),
  ]);
}

function toolsBlock({ tools, options: { task, preset } }: Analysis, term: Terminal): string[] {
  const rows = tools.map(toolRow);
  const costliestFirst = rows.toSorted((a, b) => b.tokens - a.tokens);
  // With no task nothing is more relevant than anything else, and cost is what matters.
  const kept = (task ?? preset ? rows : costliestFirst).filter(({ selected }) => selected);
  const leftOut = costliestFirst.filter(({ selected }) => !selected);
  return toolTable([
    ...someRows(kept, KEPT_ROWS, "kept", term),
    ...someRows(leftOut, Math.max(LEFT_OUT_ROWS, KEPT_ROWS - kept.length), "left out", term),
  ], term);
}

function breakdownBlock({ breakdown, profiles }: Analysis, term: Terminal): string[] {
  const list = (label: string, items: readonly string[]): string[] =>
    labelled(label, items.map((item) => item.replaceAll(" ", NO_BREAK)).join(", "), term)
      .map((line) => line.replaceAll(NO_BREAK, " "));
  const item = ({ name, selectedCount, allTools }: Breakdown): string =>
    `${name} ${count(selectedCount)} of ${count(allTools)}`;
  const byRisk = list(
    "Kept, risk",
    breakdown.byRisk.filter(({ allTools }) => allTools > 0).map(item),
  );
  if (!term.all) return byRisk;
  const categories = breakdown.byCategory.toSorted((a, b) => b.selectedCount - a.selectedCount);
  return [
    ...byRisk,
    ...list("Kept, field", categories.map(item)),
    ...list(
      "Profiles",
      profiles.map(({ profile, selectedCount, selectedTokens }) =>
        `${profile} ${count(selectedCount)} (${count(selectedTokens)} tokens)`
      ),
    ),
  ];
}
