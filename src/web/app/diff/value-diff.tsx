import { diffLines } from "diff";
import type { VNode } from "preact";
import type { Change, Segment } from "../../../drift/types.ts";
import { formatJson } from "../../../manifest/json.ts";
import { visible } from "../../../report/untrusted.ts";
import { usePaging } from "../parts/paging.tsx";
import { Segments } from "./segments.tsx";

// The search costs the square of the edits. Past these, the whole value is shown as replaced.
const MAX_EDITS = 400;

interface Props {
  change: Change;
  /** The tool that stands for several. */
  of?: string;
  /** Shows every line at once. */
  isWhole: boolean;
}

/** The JSON at a change's place, before and after. */
export function ValueDiff({ change, of, isWhole }: Props): VNode | null {
  const [lines, more] = usePaging(linesOf(change), 16, () => isWhole);
  if (lines.length === 0 || change.kind === "renamed") return null;
  const place = [change.path, of && `in ${of}`].filter(Boolean).join(" ");
  return (
    <div class="values">
      {place !== "" && <p class="place">{visible(place)}</p>}
      <pre><Segments of={lines} /></pre>
      {more}
    </div>
  );
}

function linesOf({ before, after }: Change): Segment[] {
  const [old, now] = [before, after].map((value) => value === undefined ? "" : formatJson(value));
  const parts = diffLines(old, now, { maxEditLength: MAX_EDITS }) ?? [
    { value: old, removed: true, added: false },
    { value: now, removed: false, added: true },
  ];
  return parts.flatMap(({ value, removed, added }) =>
    value.split("\n").slice(0, -1).map((text): Segment => (
      { kind: removed ? "removed" : added ? "added" : "same", text }
    ))
  );
}
