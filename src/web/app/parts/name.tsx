import type { VNode } from "preact";
import { visible } from "../../../report/untrusted.ts";

/** A tool's or a file's name, with whatever is unseen in it spelled out. It wraps after `_`. */
export function Name({ of }: { of: string }): VNode {
  const [first, ...rest] = visible(of).split(/(?<=_)(?!_)/);
  return <code>{first}{rest.map((word, index) => [<wbr key={index} />, word])}</code>;
}
