import type { VNode } from "preact";
import { count, counted } from "../../../report/layout.ts";
import type { Study } from "../model/study.ts";

export function Totals({ study: { result, rows } }: { study: Study }): VNode {
  const { summary, contextWindow } = result;
  const share = (percent?: number): string => contextWindow ? `, ${percent}% of the window` : "";
  const high = rows.filter(({ risk }) => risk === "high");
  const figures = [
    [
      "Saved",
      `${summary.savingsPercent}%`,
      `${counted(summary.allTokens - summary.selectedTokens, "token")} a request`,
    ],
    [
      "Tokens",
      count(summary.selectedTokens),
      `of ${count(summary.allTokens)}${share(contextWindow?.allPercent)}`,
    ],
    ["Tools", count(summary.selectedCount), `of ${count(summary.allTools)}`],
    [
      "High risk",
      count(high.filter(({ selected }) => selected).length),
      `of ${count(high.length)}`,
    ],
  ];
  return (
    <>
      <dl class="totals">
        {figures.map(([title, figure, context]) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>
              <strong>{figure}</strong> <span>{context}</span>
            </dd>
          </div>
        ))}
      </dl>
      <p class="for-readers" role="status">
        {`The pack has ${
          counted(summary.selectedCount, "tool")
        } and saves ${summary.savingsPercent}%`}
      </p>
    </>
  );
}
