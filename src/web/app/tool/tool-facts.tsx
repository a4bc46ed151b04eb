import type { VNode } from "preact";
import { count } from "../../../report/layout.ts";
import { visible } from "../../../report/untrusted.ts";
import type { Row } from "../model/session.ts";
import { Facts } from "../parts/facts.tsx";
import { RiskMark } from "../parts/marks.tsx";

const ABILITIES = [
  ["runsCode", "runs code that the model supplies"],
  ["readsPrivateData", "reads private data"],
  ["takesUntrustedContent", "takes in outsiders' text"],
  ["sendsDataOut", "can send data out"],
] as const;

/** What a tool costs and does, and why it was kept or left out. */
export function ToolFacts({ row }: { row: Row }): VNode {
  const { source, sentTokens, compactTokens, risk, effect, exposure, selected } = row;
  const lines = (texts: readonly string[]): VNode[] | false =>
    texts.length > 0 && texts.map((text) => <p key={text}>{visible(text)}</p>);
  return (
    <Facts
      of={{
        "Server": visible(source.manifest.server),
        "Tokens": count(sentTokens) +
          (compactTokens === undefined ? "" : `, or ${count(compactTokens)} compacted`),
        [selected ? "Why kept" : "Why left out"]: lines(row.reasons),
        "Risk": <RiskMark risk={risk} />,
        "Effect": effect,
        "Evidence": lines(row.evidence),
        "Reach": lines(ABILITIES.filter(([key]) => exposure[key]).map(([, text]) => text)),
      }}
    />
  );
}
