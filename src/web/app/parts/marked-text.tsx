import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Finding } from "../../../rules/types.ts";
import { quotedRange } from "../model/marks.ts";
import { shown } from "../model/text.ts";

/** A server's text. With a finding, it scrolls to the words that it quotes, or else marks them all. */
export function MarkedText({ text, finding }: { text: string; finding?: Finding }): VNode {
  const mark = useRef<HTMLElement>(null);
  useEffect(() => mark.current?.scrollIntoView({ block: "center" }), [text, finding?.message]);
  if (finding === undefined) return <p class="description">{shown(text)}</p>;
  const [start, end] = quotedRange(text, finding) ?? [0, text.length];
  return (
    <p class="description">
      {shown(text.slice(0, start))}
      <mark ref={mark}>{shown(text.slice(start, end))}</mark>
      {shown(text.slice(end))}
    </p>
  );
}
