import type { Replay } from "../../drift/types.ts";
import { tally } from "./groups.ts";
import { changesMarkdown, changesText, namesMarkdown, namesText } from "./changes.ts";
import { count, counted, joinBlocks, OUTCOMES, Terminal, truncate } from "../layout.ts";
import { bullets } from "../markdown.ts";
import { nextMarkdown, nextText, type ReportOptions } from "../next.ts";
import { inline, markdownCode, markdownText } from "../untrusted.ts";

/** A replay for a terminal. */
export function replayText(result: Replay, options: ReportOptions = {}): string {
  const term = new Terminal(options);
  const { mark, tone } = OUTCOMES[outcomeOf(result)];
  const title = `${truncate(inline(result.server), 40)}: ${headline(result)}`;
  const counts = tally(result.summary);
  return joinBlocks([
    [
      ...term.paintLabel(tone, mark, term.wrapIn("bold", title, `${mark} `)),
      ...counts === "" ? [] : term.wrap(counts, "  "),
    ],
    changesText(result.changes, term),
    remarks(result, (names) => namesText(names, term), inline)
      .flatMap((remark) => term.wrap(remark, "", "  ")),
    nextText(options.next, term),
  ]);
}

/** A replay for a pull request or a job summary. */
export function replayMarkdown(result: Replay, { next }: ReportOptions = {}): string {
  const { emoji } = OUTCOMES[outcomeOf(result)];
  const counts = tally(result.summary);
  return joinBlocks([
    [`## ${emoji} ${markdownCode(truncate(result.server, 80))}: ${headline(result)}`],
    counts === "" ? [] : [`${counts}.`],
    changesMarkdown(result.changes),
    bullets(remarks(result, namesMarkdown, markdownText)),
    nextMarkdown(next),
  ]);
}

/** A replay that could not check everything is a warning, whatever it found. */
export function outcomeOf({ incomplete, drifted }: Replay): keyof typeof OUTCOMES {
  return incomplete !== undefined ? "warn" : drifted ? "fail" : "pass";
}

/** A replay's outcome, worded to follow the server's name. */
export function headline({ summary, drifted, incomplete, baseline, changes }: Replay): string {
  const kept = counted(summary.kept, "kept tool");
  if (incomplete !== undefined) return `could not check all of ${kept}`;
  if (!drifted) return `no drift, ${kept} ${baseline === "names" ? "present" : "unchanged"}`;
  const parts = [
    summary.driftedTools > 0 && `${count(summary.driftedTools)} of ${kept}`,
    changes.some(({ tool }) => tool === "") && "the instructions",
  ];
  return `${parts.filter(Boolean).join(" and ")} drifted`;
}

/** What the report says beside the drift, a sentence each. */
export function remarks(
  { incomplete, others, recommendation, baseline, notes, summary }: Replay,
  list: (names: readonly string[]) => string,
  escape: (text: string) => string,
): string[] {
  const about = (lead: string, names: readonly string[] = []): string[] =>
    names.length === 0 ? [] : [`${lead} ${list(names)}.`];
  return [
    ...incomplete === undefined ? [] : [`The tool list is incomplete: ${escape(incomplete)}`],
    ...about("Changed, but not kept:", others.changed),
    ...about("Gone, but not kept:", others.removed),
    ...about("Today's recommendation would add", recommendation?.add),
    ...about("Today's recommendation would drop", recommendation?.drop),
    ...baseline === "names" && summary.kept > 0
      ? ["Only names were saved, so changed definitions and new tools cannot be seen."]
      : [],
    ...notes.map(escape),
  ];
}
