import type { VNode } from "preact";
import { counted } from "../../../report/layout.ts";
import { shown } from "../model/text.ts";

// Laying out more than this would be felt on each keystroke.
const LONGEST = 60_000;

/** A file's text, in a box that the keyboard can scroll. */
export function CodeBlock({ label, text }: { label: string; text: string }): VNode {
  const rest = text.length - LONGEST;
  return (
    <pre class="code" tabIndex={0} role="group" aria-label={label}>
      {shown(text.slice(0, LONGEST))}
      {rest > 0 && <em class="muted">{`\n… ${counted(rest, "more character")}, which Copy includes`}</em>}
    </pre>
  );
}
