import type { VNode } from "preact";
import { visible } from "../../../report/untrusted.ts";

/** A tool's or a file's name, with whatever is unseen in it spelled out. */
export function Name({ of }: { of: string }): VNode {
  return <code class="name">{visible(of)}</code>;
}
