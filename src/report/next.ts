import { commandLine, commandLines } from "./command-line.ts";
import type { Terminal, TextOptions } from "./layout.ts";
import { markdownBlock } from "./untrusted.ts";

/** A command that the reader may want next. */
export interface NextStep {
  /** What it achieves, in words of our own that follow "Next,": `pin this pack`. */
  purpose: string;
  /** The command line, unquoted. */
  words: readonly string[];
}

/** How to write a report, and what it suggests at its end. */
export interface ReportOptions extends TextOptions {
  next?: NextStep;
}

/** The block that a text report ends with. */
export function nextText(next: NextStep | undefined, { width, paint }: Terminal): string[] {
  return next === undefined ? [] : [
    `${paint("bold", "Next")}, ${next.purpose}:`,
    ...commandLines(next.words, width).map((line) => paint("cyan", line)),
  ];
}

/** The same in Markdown. */
export function nextMarkdown(next: NextStep | undefined): string[] {
  return next === undefined
    ? []
    : [`Next, ${next.purpose}:`, "", markdownBlock([commandLine(next.words)], "sh")];
}
