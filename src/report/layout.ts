import { eastAsianWidth } from "get-east-asian-width";
import { count } from "../manifest/text.ts";
import type { Severity } from "../rules/types.ts";

export { count, counted, listSome, tallyOf } from "../manifest/text.ts";

/** How a text report is drawn. */
export interface TextOptions {
  /** Columns to fit. The default is 80. */
  width?: number;
  /** Whether to use terminal colours. */
  color?: boolean;
  /** Whether to show every row, however many there are. */
  all?: boolean;
}

/** The width of a report that is not told another. */
export const DEFAULT_WIDTH = 80;

/** The looks that a report can give a piece of text. */
export type Tone = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Gives text a look, or leaves it alone where there is no colour. Paint after fitting. */
export type Paint = (tone: Tone, text: string) => string;

const ANSI: Readonly<Record<Tone, readonly [number, number]>> = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
};

/** The colour of each severity. */
export const SEVERITY_TONES: Readonly<Record<Severity, Tone>> = {
  error: "red",
  warning: "yellow",
  note: "cyan",
};

/** How each outcome is shown: its mark and colour in a terminal, and its emoji in Markdown. */
export const OUTCOMES = {
  pass: { mark: "✓", tone: "green", emoji: "✅" },
  warn: { mark: "⚠", tone: "yellow", emoji: "⚠️" },
  fail: { mark: "✗", tone: "red", emoji: "❌" },
} as const;

/** The painter for these options. */
export function painter({ color }: TextOptions): Paint {
  if (!color) return (_tone, text) => text;
  return (tone, text) => text === "" ? "" : `\x1b[${ANSI[tone][0]}m${text}\x1b[${ANSI[tone][1]}m`;
}

/** Draws the parts of a text report, at one width and with or without colour. */
export class Terminal {
  readonly width: number;
  readonly all: boolean;
  readonly paint: Paint;

  constructor(options: TextOptions = {}) {
    this.width = options.width ?? DEFAULT_WIDTH;
    this.all = options.all ?? false;
    this.paint = painter(options);
  }

  /** See {@linkcode wrap}. */
  wrap(text: string, first?: string, rest?: string): string[] {
    return wrap(text, this.width, first, rest);
  }

  /** Wraps, then paints each line. */
  wrapIn(tone: Tone, text: string, first?: string, rest?: string): string[] {
    return this.wrap(text, first, rest).map((line) => this.paint(tone, line));
  }

  /** Paints the label that some wrapped lines start with. */
  paintLabel(tone: Tone, label: string, lines: string[]): string[] {
    return lines.with(0, lines[0].replace(label, this.paint(tone, label)));
  }

  mark(outcome: keyof typeof OUTCOMES): string {
    return this.paint(OUTCOMES[outcome].tone, OUTCOMES[outcome].mark);
  }

  /** Lines under a title, or nothing without any. */
  section(title: string, lines: readonly string[]): string[] {
    return lines.length === 0 ? [] : [this.paint("bold", title), ...lines];
  }

  /** The first `max` items, and a line that counts the rest. One left over is shown too. */
  first<T>(items: readonly T[], max: number): [shown: readonly T[], more: string[]] {
    if (this.all || items.length <= max + 1) return [items, []];
    const more = `  … and ${count(items.length - max)} more (--all shows each)`;
    return [items.slice(0, max), [this.paint("dim", more)]];
  }

  /** A table whose first column is cut to fit. A heading ending in `:` aligns right. */
  table(headings: readonly string[], rows: readonly string[][], indent: string = "  "): string[] {
    if (rows.length === 0) return [];
    const cells = [headings.map((heading) => heading.replace(/:$/, "")), ...rows];
    const widths = headings.map((_, column) => widest(cells.map((row) => row[column])));
    const others = widths.slice(1).reduce((sum, width) => sum + width + 2, indent.length);
    widths[0] = Math.min(widths[0], Math.max(8, this.width - others));
    const lines = cells.map((row) =>
      indent +
      row.map((cell, column) =>
        fit(cell, widths[column], headings[column].endsWith(":") ? "right" : "left")
      ).join("  ").trimEnd()
    );
    return lines.with(0, this.paint("dim", lines[0]));
  }
}

const ASCII = /^[ -~]*$/;
const NO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;

/** The terminal columns that a text takes, by code point: a grapheme segmenter is slow to load. */
export function widthOf(text: string): number {
  if (ASCII.test(text)) return text.length;
  let width = 0;
  for (const character of text) {
    if (!NO_WIDTH.test(character)) width += eastAsianWidth(character.codePointAt(0)!);
  }
  return width;
}

/** The columns that the widest of some texts takes. */
export function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
}

/** The longest start of `text` that fits `width` columns, and at least one character. */
function head(text: string, width: number): string {
  let start = "";
  let used = 0;
  for (const character of text) {
    used += widthOf(character);
    if (used > width && start !== "") break;
    start += character;
  }
  return start;
}

/** Cuts text to `width` columns, marking the cut. */
export function truncate(text: string, width: number): string {
  return head(text, width).length === text.length ? text : `${head(text, width - 1)}…`;
}

/** Cuts or pads text to exactly `width` columns. */
export function fit(text: string, width: number, align: "left" | "right" = "left"): string {
  const cut = truncate(text, width);
  const padding = " ".repeat(Math.max(0, width - widthOf(cut)));
  return align === "left" ? cut + padding : padding + cut;
}

/** Breaks one line of text into lines of `width` columns: `first` leads one, `rest` the others. */
export function wrap(
  text: string,
  width: number,
  first: string = "",
  rest: string = " ".repeat(widthOf(first)),
): string[] {
  const lines: string[] = [];
  let remaining = text;
  do {
    const lead = lines.length === 0 ? first : rest;
    let line = head(remaining, width - widthOf(lead));
    const endsInWord = line.length < remaining.length && remaining[line.length] !== " ";
    if (endsInWord && line.includes(" ")) line = line.slice(0, line.lastIndexOf(" "));
    lines.push((lead + line).trimEnd());
    remaining = remaining.slice(line.length).trimStart();
  } while (remaining !== "");
  return lines;
}

/** A bar of up to `width` columns for a share between 0 and 1. Any share above 0 shows. */
export function bar(share: number, width: number): string {
  const eighths = share > 0 ? Math.max(1, Math.round(Math.min(share, 1) * width * 8)) : 0;
  return "█".repeat(eighths >> 3) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
}

/** Joins blocks of lines into a report, a blank line between them and empty ones left out. */
export function joinBlocks(blocks: readonly (readonly string[])[]): string {
  return blocks.filter((block) => block.length > 0).map((block) => block.join("\n")).join("\n\n") +
    "\n";
}
