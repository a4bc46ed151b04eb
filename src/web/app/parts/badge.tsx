import type { VNode } from "preact";

const TONES: Record<string, string> = {
  error: "high",
  breaking: "high",
  warning: "medium",
  risky: "medium",
  compatible: "low",
};

/** A severity or a verdict. */
export function Badge({ label }: { label: string }): VNode {
  return <span class={`badge ${TONES[label] ?? ""}`}>{label}</span>;
}
