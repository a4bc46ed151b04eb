import type { ComponentChildren, VNode } from "preact";
import type { ComparedSource, Comparison } from "../../../compare/types.ts";
import { RISKS } from "../../../manifest/types.ts";
import { describeOptions } from "../../../report/analysis/parts.ts";
import { count, counted } from "../../../report/layout.ts";
import { visible } from "../../../report/untrusted.ts";
import { Card } from "../parts/card.tsx";
import { NameList } from "../parts/names.tsx";
import { Scroller } from "../parts/table.tsx";

const MEASURES: Record<string, (source: ComparedSource) => ComponentChildren> = {
  "All tools": ({ summary }) =>
    `${count(summary.allTools)}, at ${counted(summary.allTokens, "token")}`,
  "Pack": ({ summary }) =>
    `${count(summary.selectedCount)}, at ${counted(summary.selectedTokens, "token")}`,
  "Risk": ({ risk }) => (
    <span class="name-list">
      {RISKS.map((level) => (
        <span key={level} class={`risk ${level}`}>{count(risk[level])} {level}</span>
      ))}
    </span>
  ),
  "Findings": ({ findings }) =>
    Object.entries(findings).filter(([, number]) => number > 0)
      .map(([severity, number]) => counted(number, severity)).join(", ") || "none",
  "In its pack": ({ pack }) => pack.length > 0 ? <NameList names={pack} max={4} /> : "none",
  "Only here": ({ own }) => own.length > 0 ? <NameList names={own} max={4} /> : "none",
};

export function SideBySide({ comparison }: { comparison: Comparison }): VNode {
  const { sources, shared, options } = comparison;
  return (
    <Card title="Side by side" aside={<p class="muted">{counted(shared.length, "name")} shared</p>}>
      <Scroller label="Totals of each list">
        <table class="sides" style={{ "--sides": sources.length }}>
          <thead>
            <tr>
              <td />
              {sources.map(({ label }) => <th key={label} scope="col">{visible(label)}</th>)}
            </tr>
          </thead>
          <tbody>
            {Object.entries(MEASURES).map(([title, measure]) => (
              <tr key={title}>
                <th scope="row">{title}</th>
                {sources.map((source) => <td key={source.label}>{measure(source)}</td>)}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="hint">Task: {visible(describeOptions(options))}</p>
    </Card>
  );
}
