import type { VNode } from "preact";
import type { Segment } from "../../../drift/types.ts";
import { shown } from "../model/text.ts";

const TAGS = { same: "span", removed: "del", added: "ins" } as const;

/** The words or the lines of a diff, each marked as kept, removed or added. */
export function Segments({ of }: { of: readonly Segment[] }): VNode {
  const marked = of.map(({ kind, text }, index) => {
    const Tag = TAGS[kind];
    return <Tag key={index}>{shown(text)}</Tag>;
  });
  return <>{marked}</>;
}
