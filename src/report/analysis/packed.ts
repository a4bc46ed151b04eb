import type { Pack } from "../../pack/types.ts";
import { selectionFlags } from "../../select/options.ts";
import type { PackReview } from "../../workflow/review.ts";
import type { AnalyzedServer } from "../../workflow/types.ts";
import { commandLine } from "../command-line.ts";
import { namesText } from "../drift/changes.ts";
import { count, counted, Terminal } from "../layout.ts";
import { inline } from "../untrusted.ts";
import { labelled } from "./blocks.ts";
import { claimsSaving } from "./parts.ts";

interface PackedOptions {
  /** Where the pack went, such as `Wrote pack.json`. */
  title: string;
  review: PackReview;
  /** What it would cost with `--compact`, where that is worth offering. */
  compacted?: number;
  all?: boolean;
}

/** What a new pack allows, and how it differs from the one that it replaces. */
export function packedText(
  { analysis, pack: saved, previous, options: { inherited } }: AnalyzedServer,
  { tools, fingerprints, compact }: Pack,
  { title, review, compacted, all }: PackedOptions,
): string[] {
  const { selectedTokens, savingsPercent } = analysis.summary;
  const totals = [
    `${count(tools.length)} of ${counted(Object.keys(fingerprints.tools).length, "tool")}`,
    counted(selectedTokens, "token"),
    // A saved pack no longer has the definitions of the tools that it left out.
    ...saved === undefined && claimsSaving([analysis]) ? [`${savingsPercent}% saved`] : [],
  ];
  const kept = [
    commandLine([
      ...selectionFlags(inherited).flat(),
      ...compact && previous?.compact && !saved ? ["--compact"] : [],
    ]),
    inherited.called ? "the tools seen in call logs" : "",
  ].filter(Boolean).join(" and ");
  const row = (label: string, text: string): string[] =>
    text ? labelled(label, text, new Terminal()) : [];
  return [
    inline(`${title}: ${totals.join(", ")}`),
    ...row("As before", inline(kept && `${kept}${saved ? "" : " (--fresh starts again)"}`)),
    // What allows more is never cut short.
    ...row("Now allows", namesText(review.gained, { all: true })),
    ...row("Changed", namesText(review.changed, { all })),
    ...row("Now without", namesText(review.lost, { all })),
    ...row("High risk", namesText(review.highRisk, { all: true })),
    ...row("Can write", namesText(review.writing, { all: true })),
    ...saved && analysis.selection.unmatchedGlobs.some(({ option }) => option === "include")
      ? row("Note", "A saved pack cannot gain a tool. To add one, pack the server itself")
      : [],
    ...compacted === undefined ? [] : row(
      "Smaller",
      `--compact cuts it to ${counted(compacted, "token")} when toolfit serves it`,
    ),
  ];
}
