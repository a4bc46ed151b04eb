// The blocks that the text reports of one server and of several share.
import type { Analysis, AnalyzedTool, ClientInfo, MultiAnalysis } from "../../analysis/types.ts";
import type { Risk } from "../../manifest/types.ts";
import type { SelectionNotes } from "../../select/types.ts";
import { bar, count, counted, fit, type Terminal, type Tone, truncate, widest } from "../layout.ts";
import { inline } from "../untrusted.ts";
import { costRows, deferralNote, describeOptions, noteRows } from "./parts.ts";

const RISK_TONES: Readonly<Record<Risk, Tone>> = { low: "green", medium: "yellow", high: "red" };
const LABEL_WIDTH = 12;
const BAR_WIDTH = 8;
const NOTED_TOOLS = 3;

/** A text beside its label, wrapped under itself. */
export function labelled(label: string, text: string, term: Terminal): string[] {
  return term.paintLabel("bold", label, term.wrap(text, fit(label, LABEL_WIDTH)));
}

/** The totals and the saving, for each client where they differ. */
export function totalsBlock(
  title: string,
  result: Analysis | MultiAnalysis,
  analyses: readonly Analysis[],
  clients: readonly ClientInfo[] | undefined,
  term: Terminal,
): string[] {
  const task = truncate(inline(describeOptions(analyses[0].options)), term.all ? Infinity : 240);
  const deferral = deferralNote(analyses, clients);
  return term.section(truncate(inline(title), term.width), [
    ...costRows(result, analyses).flatMap(({ title, all, pack }) => [
      ...title === undefined ? [] : labelled("Client", title, term),
      ...labelled("All tools", all, term),
      ...labelled("Pack", pack, term).map((line) =>
        line.replace(/[\d.]+% saved/, (saving) => term.paint("green", saving))
      ),
    ]),
    ...labelled("Task", task, term),
    ...deferral === undefined ? [] : labelled("Note", deferral, term),
  ]);
}

/** A row of the table of tools. */
export interface ToolRow extends Pick<AnalyzedTool, "name" | "tokens" | "risk" | "selected"> {
  why: string;
}

/** A tool as such a row. */
export function toolRow(
  { name, tokens, compactTokens = tokens, risk, selected, reasons: [why = ""] }: AnalyzedTool,
): ToolRow {
  return { name, tokens: selected ? compactTokens : tokens, risk, selected, why };
}

/** A table with a bar for each tool's tokens. A string among the rows is a remark between them. */
export function toolTable(
  rows: readonly (ToolRow | string)[],
  { width, all, paint }: Terminal,
  whyHeading: string = "Why",
): string[] {
  if (rows.length === 0) return [];
  const tools = rows.filter((row) => typeof row !== "string");
  const costliest = tools.reduce((max, { tokens }) => Math.max(max, tokens), 1);
  const tokensWidth = Math.max("Tokens".length, count(costliest).length);
  const free = width - (2 + 1 + tokensWidth + 1 + BAR_WIDTH + 1 + "medium".length + 1);
  const longest = widest(["Tool", ...tools.map(({ name }) => truncate(inline(name), free))]);
  const nameWidth = Math.min(longest, free - (all ? 12 : 20));
  const whyWidth = free - nameWidth;
  const heading = `  ${fit("Tool", nameWidth)} ${fit("Tokens", tokensWidth, "right")} ${
    fit("", BAR_WIDTH)
  } Risk   ${whyHeading}`;
  const line = ({ name, tokens, risk, selected, why }: ToolRow): string =>
    [
      selected ? paint("green", "✓") : paint("dim", "·"),
      fit(inline(name), nameWidth),
      fit(count(tokens), tokensWidth, "right"),
      paint(selected ? "cyan" : "dim", fit(bar(tokens / costliest, BAR_WIDTH), BAR_WIDTH)),
      paint(RISK_TONES[risk], fit(risk, "medium".length)),
      truncate(inline(why), whyWidth),
    ].join(" ").trimEnd();
  return [
    paint("bold", heading),
    ...rows.map((row) => typeof row === "string" ? paint("dim", `  ${row}`) : line(row)),
  ];
}

/** The first `max` rows, then a remark on the rest. One more row is shown in place of a remark. */
export function someRows(
  rows: readonly ToolRow[],
  max: number,
  what: string,
  { all }: Terminal,
): (ToolRow | string)[] {
  if (all || rows.length <= max + 1) return [...rows];
  const rest = rows.slice(max);
  const tokens = rest.reduce((sum, row) => sum + row.tokens, 0);
  return [
    ...rows.slice(0, max),
    `… ${count(rest.length)} more ${what}, ${counted(tokens, "token")} (--all shows every row)`,
  ];
}

/** What the selection understood, held back and missed. */
export function notesBlock(notes: SelectionNotes, term: Terminal): string[] {
  const rows = noteRows(notes, term.all ? Infinity : NOTED_TOOLS);
  return rows.flatMap(({ label, text, flag }, index) =>
    labelled(
      rows[index - 1]?.label === label ? "" : label,
      inline(flag === undefined ? text : `${flag} (${text})`),
      term,
    )
  );
}
