import type { VNode } from "preact";
import type { Risk } from "../../../manifest/types.ts";

/** A risk as a word beside a shape of its own, so that colour is never the only sign. */
export function RiskMark({ risk }: { risk: Risk }): VNode {
  return <span class={`risk ${risk}`}>{risk}</span>;
}
