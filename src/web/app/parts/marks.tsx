// Small signs of a severity, a risk or an outcome. Colour is never the only sign.
import type { ComponentChildren, VNode } from "preact";
import type { Risk } from "../../../manifest/types.ts";

const TONES: Record<string, string> = {
  error: "high",
  breaking: "high",
  warning: "medium",
  risky: "medium",
  compatible: "low",
  poisoned: "high",
  "high risk": "high",
};

/** A severity, a verdict or a danger. */
export function Badge({ label }: { label: string }): VNode {
  return <span class={`badge ${TONES[label] ?? ""}`}>{label}</span>;
}

/** A risk as a word beside a shape of its own. */
export function RiskMark({ risk }: { risk: Risk }): VNode {
  return <span class={`risk ${risk}`}>{risk}</span>;
}

/** A verdict's words, behind its mark. */
export function Outcome(
  { isClean, children }: { isClean: boolean; children: ComponentChildren },
): VNode {
  return (
    <>
      <span class={`outcome ${isClean ? "low" : "high"}`} aria-hidden="true">
        {isClean ? "✓" : "!"}
      </span>
      {children}
    </>
  );
}
