import type { CardResult, CardsReport, CardStatus } from "../cards/status.ts";
import { groupBy } from "../manifest/collections.ts";
import { count, counted, joinBlocks, listSome, tallyOf, Terminal, truncate } from "./layout.ts";
import type { TextOptions, Tone } from "./layout.ts";
import { table } from "./markdown.ts";
import { inline, markdownCode, markdownText } from "./untrusted.ts";

const STATUSES: readonly CardStatus[] = [
  "unreadable",
  "missing",
  "stale",
  "orphaned",
  "updated",
  "created",
  "current",
];
const HEADINGS = ["Tool", "Status", "Level", "Effect", "PII", "Secrets"];
const MAX_ROWS = 40;
const MAX_NAMES = 8;

/** One message, and the cards that it applies to. */
interface Remark {
  tone: Tone;
  text: string;
  names: string[];
}

/** A report on a folder of cards, for a terminal. */
export function cardsText(report: CardsReport, options?: TextOptions): string {
  const term = new Terminal(options);
  const [cards, more] = term.first(worstFirst(report), MAX_ROWS);
  const rows = cards.map((card) => shown(cellsOf(card), report).map(inline));
  const lines = term.table(shown(HEADINGS, report), rows, "")
    .map((line, at) => at === 0 || cards[at - 1].ok ? line : term.paint("red", line));
  const remarks = remarksOf(report).flatMap(({ tone, text, names }) => [
    ...term.wrapIn(tone, inline(text), tone === "red" ? "✗ " : "· "),
    ...term.wrap(listed(names, report, inline, term.all || needsAction(tone)), "    "),
  ]);
  return joinBlocks([
    term.wrapIn("bold", inline(headline(report))),
    [...lines, ...more],
    remarks,
    advice(report).flatMap((text) => term.wrap(text)),
  ]);
}

/** The same report, for a pull request or a review. */
export function cardsMarkdown(report: CardsReport): string {
  const rows = worstFirst(report).map((card) => {
    const [name, ...rest] = shown(cellsOf(card), report);
    return [markdownCode(name), ...rest];
  });
  return joinBlocks([
    ["## Tool Cards"],
    [markdownText(headline(report))],
    remarksOf(report).map(({ tone, text, names }) =>
      `- ${markdownText(text)}: ${listed(names, report, markdownCode, needsAction(tone))}`
    ),
    table(shown(HEADINGS, report), rows),
    advice(report).map(markdownText),
  ]);
}

function headline({ server, folder, cards }: CardsReport): string {
  const tally = tallyOf(cards.map(({ status }) => status), STATUSES);
  const failing = cards.filter((card) => card.status !== "unreadable" && card.problems.length > 0);
  return [
    counted(cards.length, "card"),
    server ? ` for ${server}` : "",
    folder ? ` in ${folder}` : "",
    tally && folder !== undefined ? `: ${tally}` : "",
    failing.length > 0 ? `; ${count(failing.length)} to put right` : "",
  ].join("");
}

function worstFirst({ cards }: CardsReport): CardResult[] {
  return cards.toSorted((a, b) =>
    Number(a.ok) - Number(b.ok) || STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status)
  );
}

/** Cards that are in no folder have no status. */
function shown(cells: string[], { folder }: CardsReport): string[] {
  return folder === undefined ? cells.toSpliced(1, 1) : cells;
}

function cellsOf({ tool, file, status, level, safety }: CardResult): string[] {
  const hasCard = status !== "missing" && status !== "unreadable";
  return [
    tool ?? file,
    status,
    String(level ?? (hasCard ? "invalid" : "")),
    safety?.side_effect_class ?? "",
    safety?.pii_exposure ?? "",
    safety?.secrets_exposure.replace(/_secret_material$/, "").replace(/^handles_/, "") ?? "",
  ];
}

/** Grouped by cause, so that one option changed on 200 cards is one remark. */
function remarksOf({ cards }: CardsReport): Remark[] {
  const when = (applies: boolean, text: string): string[] => applies ? [text] : [];
  const orphaned = "The source does not list this tool: delete its card";
  const kinds: [Tone, (card: CardResult) => string[]][] = [
    ["red", (card) => card.problems],
    ["red", (card) => when(card.status === "orphaned", orphaned)],
    ["yellow", (card) => when(card.toolChanged, "The tool changed since its card was generated")],
    ["yellow", (card) => card.warnings],
    ["cyan", ({ changes, status }) => changes.map((c) => status === "stale" ? `Behind: ${c}` : c)],
    [
      "dim",
      ({ unreviewed }) => when(unreviewed.length > 0, `Unreviewed: ${unreviewed.join(", ")}`),
    ],
  ];
  return kinds.flatMap(([tone, textsOf]) => {
    const said = cards.flatMap((card) =>
      textsOf(card).map((text) => ({ text, name: card.tool ?? card.file }))
    );
    return [...groupBy(said, ({ text }) => text)]
      .map(([text, group]) => ({ tone, text, names: group.map(({ name }) => name) }));
  });
}

/** The cards that someone must look at are all named, however many they are. */
function needsAction(tone: Tone): boolean {
  return tone === "red" || tone === "yellow";
}

function listed(
  names: string[],
  { cards }: CardsReport,
  escape: (name: string) => string,
  all?: boolean,
): string {
  if (names.length === cards.length && names.length > 2) return `all ${count(names.length)} cards`;
  return listSome(names, all ? Infinity : MAX_NAMES, (name) => escape(truncate(name, 128)));
}

function advice({ cards, compared, folder, record }: CardsReport): string[] {
  if (folder === undefined) return [];
  const any = (test: (card: CardResult) => boolean): boolean => cards.some(test);
  return [
    any(({ status }) => status === "stale" || status === "missing") &&
    "To update the folder, run toolfit cards with the source and --out, and without --check.",
    !compared && "Name the server's tool list too, to find stale cards and tools without one.",
    any(({ unreviewed }) => unreviewed.length > 0) &&
    `Edit an unreviewed field, or confirm it by deleting it from "unreviewed" in ${record}.`,
  ].filter((text) => text !== false);
}
