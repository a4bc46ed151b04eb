import type { VNode } from "preact";
import type { Segment } from "../../../drift/types.ts";
import { shown } from "../model/text.ts";

const TAGS = { same: "span", removed: "del", added: "ins" } as const;

export function WordDiff({ segments }: { segments: readonly Segment[] }): VNode {
  return (
    <p class="words">
      {segments.map(({ kind, text }, index) => {
        const Tag = TAGS[kind];
        return <Tag key={index}>{shown(text)}</Tag>;
      })}
    </p>
  );
}
