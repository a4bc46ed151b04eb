import type { Change, Verdict } from "../../drift/types.ts";
import { groupBy } from "../../manifest/collections.ts";
import { type ChangeGroup, groupChanges } from "./groups.ts";
import { wordsMarkdown, wordsText } from "./word-diff.ts";
import {
  count,
  counted,
  listSome,
  tallyOf,
  type Terminal,
  type Tone,
  truncate,
} from "../layout.ts";
import { andMore, folded, paragraphs, table } from "../markdown.ts";
import { inline, markdownCode, markdownText } from "../untrusted.ts";

const TONES: Readonly<Record<Verdict, Tone>> = {
  breaking: "red",
  risky: "yellow",
  unknown: "cyan",
  compatible: "green",
};
const INDENT = " ".repeat("  compatible ".length);
const MAX_CAUSES: Readonly<Record<Verdict, number>> = {
  breaking: 10,
  risky: 10,
  unknown: 4,
  compatible: 4,
};
const SHORT_LIST = 12;
const MAX_NAMES = 5;
const MAX_DANGERS = 3;
const MAX_NAME_LENGTH = 64;

// GitHub takes 65,536 characters in a comment.
const MARKDOWN_CHARACTERS = 40_000;
const MARKDOWN_ROWS = 75;
const MARKDOWN_OPEN_ROWS = 15;

/** Tool names for a text report: the first few, or with `all` every one. */
export function namesText(names: readonly string[], { all }: { all?: boolean }): string {
  const max = all ? Infinity : MAX_NAMES;
  return listSome(names, max, (name) => truncate(inline(name), MAX_NAME_LENGTH));
}

/** Tool names for a Markdown report. */
export function namesMarkdown(names: readonly string[], max: number = 8): string {
  return listSome(names, max, (name) => markdownCode(truncate(name, MAX_NAME_LENGTH)));
}

/** The changes, one entry a cause, from changes sorted most dangerous first. */
export function changesText(changes: readonly Change[], term: Terminal): string[] {
  const groups = groupChanges(changes, term.all);
  const hidden = new Set(term.all ? [] : overflow(groups.filter((group) => !isAdded(group))));
  const rest = tallyOf([...hidden].map(({ change }) => change.verdict));
  const more = `… and ${counted(hidden.size, "more cause")}: ${rest} (--all shows each)`;
  return [
    ...groups.filter((group) => !hidden.has(group)).flatMap((group) => entry(group, term)),
    ...hidden.size === 0 ? [] : term.wrapIn("dim", more, "  ", "    "),
  ];
}

function isAdded({ change }: ChangeGroup): boolean {
  return change.kind === "added";
}

/** The causes that are only counted. Each verdict has its own limit, so none hides another. */
function overflow(groups: readonly ChangeGroup[]): ChangeGroup[] {
  if (groups.length <= SHORT_LIST) return [];
  return [...groupBy(groups, ({ change }) => change.verdict)]
    .flatMap(([verdict, same]) => same.slice(MAX_CAUSES[verdict]));
}

/** The verdict that sets an entry's colour. A new high-risk tool must stand out. */
function emphasisOf({ verdict, risk }: Change): Verdict {
  return verdict === "compatible" && risk === "high" ? "risky" : verdict;
}

/** What came with a change, each danger with its tools unless it holds for them all. */
function dangersOf(
  { dangers, tools }: ChangeGroup,
  escape: (text: string) => string,
  list: (names: readonly string[]) => string,
): string[] {
  return dangers.map((own) =>
    escape(own.danger.message) + (own.tools.length === tools.length ? "" : `: ${list(own.tools)}`)
  );
}

function entry(group: ChangeGroup, term: Terminal): string[] {
  const { change, tools, varies } = group;
  const label = isAdded(group) ? "added" : change.verdict;
  const lead = `  ${label}`.padEnd(INDENT.length);
  const names = namesText(tools, term);
  const message = inline(change.message);
  const heading = tools.length === 1 ? term.wrap(`${names}: ${message}`, lead) : [
    ...term.wrap(tools.length ? `${message} (${counted(tools.length, "tool")})` : message, lead),
    ...tools.length ? term.wrap(names, INDENT) : [],
  ];
  const dangers = dangersOf(group, inline, (names) => namesText(names, term));
  const unseen = term.all ? 0 : dangers.splice(MAX_DANGERS).length;
  if (unseen > 0) dangers.push(`and ${count(unseen)} more`);
  return [
    ...term.paintLabel(TONES[emphasisOf(change)], label, heading),
    ...(term.all ? group.paths : []).flatMap((path) => term.wrapIn("dim", inline(path), INDENT)),
    ...change.words?.length && !varies ? wordsText(change.words, INDENT, term) : [],
    ...dangers.flatMap((text) => term.wrapIn("yellow", text, `${INDENT}! `)),
  ];
}

/** The changes as Markdown tables: the first causes shown, and the rest folded. */
export function changesMarkdown(changes: readonly Change[]): string[] {
  const groups = groupChanges(changes, false);
  const tableOf = (some: readonly ChangeGroup[]): string[] =>
    table(["Verdict", "Change", "Tools"], some.map(row));
  const drift = groups.filter((group) => !isAdded(group));
  let room = MARKDOWN_CHARACTERS;
  const listed = drift.slice(0, MARKDOWN_ROWS)
    .filter((group, index) => (room -= row(group).join().length) >= 0 || index === 0);
  const [first, rest] = [listed.slice(0, MARKDOWN_OPEN_ROWS), listed.slice(MARKDOWN_OPEN_ROWS)];
  return paragraphs(
    tableOf(groups.filter((group) => isAdded(group) || first.includes(group))),
    folded(counted(rest.length, "more cause"), tableOf(rest)),
    andMore(drift.length - listed.length),
  );
}

function row(group: ChangeGroup): string[] {
  const { change, tools, varies } = group;
  const label = isAdded(group) ? "added" : change.verdict;
  const isSevere = ["breaking", "risky"].includes(emphasisOf(change));
  const dangers = dangersOf(group, markdownText, namesMarkdown).slice(0, MAX_DANGERS)
    .map((text) => `⚠ ${text}`);
  const words = change.words?.length && !varies ? [wordsMarkdown(change.words)] : [];
  return [
    isSevere ? `**${label}**` : label,
    [markdownText(change.message), ...words, ...dangers].join("<br>"),
    tools.length === 0 ? "the server" : namesMarkdown(tools),
  ];
}
