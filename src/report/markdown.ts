// The parts of a Markdown report, from text that is already escaped. An empty one is left out.
import { count } from "../manifest/text.ts";

/** A table. A heading ending in `:` aligns right. */
export function table(headings: readonly string[], rows: readonly string[][]): string[] {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  return rows.length === 0 ? [] : [
    line(headings.map((heading) => heading.replace(/:$/, ""))),
    line(headings.map((heading) => heading.endsWith(":") ? "--:" : "---")),
    ...rows.map(line),
  ];
}

export function bullets(lines: readonly string[]): string[] {
  return lines.map((line) => `- ${line}`);
}

/** Blocks as one, with a blank line between them. */
export function paragraphs(...blocks: readonly string[][]): string[] {
  return blocks.filter(({ length }) => length > 0).flatMap((block) => ["", ...block]).slice(1);
}

export function section(heading: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [`### ${heading}`, "", ...lines];
}

/** Lines that show only when their summary is clicked. */
export function folded(summary: string, lines: string[]): string[] {
  if (lines.length === 0) return [];
  return [`<details><summary>${summary}</summary>`, "", ...lines, "", "</details>"];
}

/** Says how many items were left out, if any, and which flag gives them. */
export function andMore(hidden: number, flag: string = "--format json"): string[] {
  return hidden > 0 ? [`And ${count(hidden)} more, which \`${flag}\` lists.`] : [];
}
