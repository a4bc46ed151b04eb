import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../../report/layout.ts";
import { visible } from "../../../report/untrusted.ts";
import { Link } from "./buttons.tsx";

/** A tool's or a file's name, with whatever is unseen in it spelled out. It wraps after `_`. */
export function Name({ of }: { of: string }): VNode {
  const [first, ...rest] = visible(of).split(/(?<=_)(?!_)/);
  return <code>{first}{rest.map((word, index) => [<wbr key={index} />, word])}</code>;
}

/** The first few names, and a button for the rest. */
export function NameList({ names, max = 8 }: { names: readonly string[]; max?: number }): VNode {
  const [isOpen, setOpen] = useState(false);
  const isLong = names.length > max + 1;
  const listed = isLong && !isOpen ? names.slice(0, max) : names;
  const more = isOpen ? "fewer" : `and ${count(names.length - max)} more`;
  return (
    <span class="name-list">
      {listed.map((name) => <Name key={name} of={name} />)}
      {isLong && <Link onClick={() => setOpen(!isOpen)}>{more}</Link>}
    </span>
  );
}
