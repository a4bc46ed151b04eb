import { isAbsolute, relative } from "node:path";
import { structuredPatch } from "diff";
import type { FileChange } from "../clients/edit/config-edits.ts";
import { maskConfig } from "../clients/edit/mask.ts";
import { redactWords } from "../live/secrets.ts";
import { painter } from "../report/layout.ts";
import { logLine, visible } from "../report/untrusted.ts";
import type { Context } from "./context.ts";

/** The search for a shortest diff is quadratic in the lines that differ. */
const MAX_CHANGED_LINES = 2000;

/** A change as a unified diff in which no secret shows. */
export function diffText(
  { file, before, after, edited = [] }: FileChange,
  context: Context,
): string {
  const paint = painter(context.textOptions());
  const shown = (text = ""): string =>
    context.redact(maskConfig(text, file, edited, (words) => redactWords(words, (word) => word)))
      .replace(/\r\n?/g, "\n");
  const name = visible(shownPath(file));
  const patch = structuredPatch(name, name, shown(before), shown(after), "", "", {
    context: 2,
    maxEditLength: MAX_CHANGED_LINES,
  });
  const hunks = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    paint("cyan", `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`),
    ...lines.filter((line) => !line.startsWith("\\")).map((line) => {
      const safe = logLine(line.replaceAll("\t", "  "));
      return line[0] === " " ? safe : paint(line[0] === "+" ? "green" : "red", safe);
    }),
  ]);
  return [
    paint("bold", `--- ${before === undefined ? "/dev/null" : name}`),
    paint("bold", `+++ ${after === undefined ? "/dev/null" : name}`),
    ...hunks ?? [`More than ${MAX_CHANGED_LINES} lines change`],
    "",
  ].join("\n");
}

/** An empty range is named by the line before it. */
function range(start: number, lines: number): string {
  return `${lines === 0 ? start - 1 : start},${lines}`;
}

/** A path as the user would type it. */
export function shownPath(file: string): string {
  const near = relative(Deno.cwd(), file);
  return near.startsWith("..") || isAbsolute(near) ? file : near;
}
