import { groupBy } from "../manifest/collections.ts";
import { count, counted, listSome } from "../manifest/text.ts";
import type { Finding } from "../rules/types.ts";
import {
  SEVERITY_TONES,
  Terminal,
  type TextOptions,
  type Tone,
  truncate,
  widthOf,
} from "./layout.ts";
import { table } from "./markdown.ts";
import { inline, markdownCode, markdownText } from "./untrusted.ts";

/** The findings of one rule at one severity: one cause, however many tools have it. */
type Group = readonly Finding[];

const INDENT = "    ";
/** Warnings beyond this many entries are only named. Errors are always spelled out. */
const FULL_ENTRIES = 3;
const MARKDOWN_TOOLS = 8;

/** The findings block of a text report, heading included, from findings sorted most severe first. */
export function findingsText(findings: readonly Finding[], options?: TextOptions): string[] {
  if (findings.length === 0) return [];
  const term = new Terminal(options);
  const groups = groupFindings(findings);
  const full = groups.filter(([{ severity, waived }], index) =>
    term.all ||
    waived === undefined && (severity === "error" || severity === "warning" && index < FULL_ENTRIES)
  );
  const named = groupBy(groups.filter((group) => !full.includes(group)), ([f]) => labelOf(f));
  const hint = named.size > 0 ? " (--all shows each)" : "";
  return [
    ...term.paintLabel(
      "bold",
      "Findings",
      term.wrap(`Findings: ${tally(findings)}${hint}`, "", INDENT),
    ),
    ...full.flatMap((group) => (term.all ? wholeEntry : shortEntry)(group, term)),
    ...[...named].flatMap(([label, groups]) => {
      const rules = groups.map((group) =>
        group[0].rule + (group.length > 1 ? `×${count(group.length)}` : "")
      ).join(", ");
      return term.paintLabel(toneOf(groups[0][0]), label, term.wrap(rules, `  ${label} `, INDENT));
    }),
  ];
}

/** The findings section of a Markdown report, heading included. */
export function findingsMarkdown(findings: readonly Finding[]): string[] {
  if (findings.length === 0) return [];
  const rows = groupFindings(findings).map((group) => {
    const [first] = group;
    const example = isUniform(group) || subjectOf(first) === ""
      ? ""
      : `${markdownCode(truncate(subjectOf(first), 80))}: `;
    return [
      first.severity === "error" && first.waived === undefined ? "**error**" : labelOf(first),
      markdownCode(first.rule),
      listSome(subjectsOf(group), MARKDOWN_TOOLS, (name) => markdownCode(truncate(name, 80))),
      example + markdownText(first.message),
      markdownText(adviceOf(first)),
    ];
  });
  const headings = ["Severity", "Rule", "Tools", "Finding", "Remedy"];
  return ["### Findings", "", `${tally(findings)}.`, "", ...table(headings, rows)];
}

/** Findings by cause: one rule at one severity. */
export function groupFindings(findings: readonly Finding[]): Group[] {
  const cause = ({ rule, severity, waived }: Finding): string => `${rule} ${severity} ${waived}`;
  return [...groupBy(findings, cause).values()];
}

/** The tools on one line, then the first finding as the example, on two at most. */
function shortEntry(group: Group, term: Terminal): string[] {
  const [first] = group;
  const subjects = subjectsOf(group).map(inline);
  const room = term.width - widthOf(`  ${labelOf(first)} ${first.rule}: `);
  const example = isUniform(group) || subjects.length < 2 ? "" : truncate(subjectOf(first), 40);
  const [line, ...rest] = term.wrap(inline(describe(example, first.message)), INDENT);
  return [
    heading(first, term) + (subjects.length === 0 ? "" : `: ${listWithin(subjects, room)}`),
    line,
    ...rest.length > 0
      ? [truncate(INDENT + rest.map((one) => one.trim()).join(" "), term.width)]
      : [],
    ...term.wrapIn("dim", inline(adviceOf(first)), `${INDENT}→ `),
  ];
}

/** Each distinct message, with every tool that it is about. */
function wholeEntry(group: Group, term: Terminal): string[] {
  const lines = [...groupBy(group, ({ message }) => message)].flatMap(([message, same]) => {
    const place = same.length === 1 && same[0].path ? ` ${same[0].path}` : "";
    const text = describe(subjectsOf(same).join(", ") + place, message);
    return term.wrap(inline(text), INDENT, `${INDENT}  `);
  });
  const advice = term.wrapIn("dim", inline(adviceOf(group[0])), `${INDENT}→ `);
  return [heading(group[0], term), ...lines, ...advice];
}

function heading(finding: Finding, { paint }: Terminal): string {
  return `  ${paint(toneOf(finding), labelOf(finding))} ${paint("bold", finding.rule)}`;
}

/** As many names as fit, and the count of the others. */
function listWithin(names: readonly string[], width: number): string {
  const rest = (shown: number): string =>
    shown < names.length ? ` and ${count(names.length - shown)} more` : "";
  const list = (shown: number): string => names.slice(0, shown).join(", ") + rest(shown);
  let shown = 1;
  while (shown < names.length && widthOf(list(shown + 1)) <= width) shown++;
  if (shown > 1) return list(shown);
  return truncate(names[0], Math.max(8, width - rest(1).length)) + rest(1);
}

/** `1 error, 3 warnings` */
export function tally(findings: readonly Finding[]): string {
  return [...groupBy(findings, labelOf)]
    .map(([label, { length }]) => counted(length, label, label === "waived" ? label : undefined))
    .join(", ");
}

function describe(subject: string, message: string): string {
  return subject === "" ? message : `${subject}: ${message}`;
}

function subjectOf({ server, tool }: Finding): string {
  return server && tool ? `${server}/${tool}` : server ?? tool;
}

function subjectsOf(group: Group): string[] {
  return [...new Set(group.map(subjectOf))].filter((subject) => subject !== "");
}

function isUniform(group: Group): boolean {
  return group.every(({ message }) => message === group[0].message);
}

/** Its severity, or `waived`. */
export function labelOf({ severity, waived }: Finding): string {
  return waived === undefined ? severity : "waived";
}

function toneOf({ severity, waived }: Finding): Tone {
  return waived === undefined ? SEVERITY_TONES[severity] : "dim";
}

/** Its remedy, or why it was waived. */
export function adviceOf({ remedy, waived }: Finding): string {
  return waived === undefined ? remedy : `Waived: ${waived}`;
}
