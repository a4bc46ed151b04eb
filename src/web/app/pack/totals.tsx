import type { VNode } from "preact";
import {
  claimsSaving,
  costRows,
  deferralNote,
  packTotals,
} from "../../../report/analysis/parts.ts";
import { count, counted } from "../../../report/layout.ts";
import { usePage } from "../shell/page.ts";

/** The totals: for each client, where the clients load different servers. */
export function Totals(): VNode {
  const { result, servers } = usePage().run;
  const analyses = servers.map(({ analysis }) => analysis);
  const saves = claimsSaving(analyses);
  const deferral = deferralNote(analyses, result.clients);
  return (
    <>
      {costRows(result, analyses).map(({ title, servers: names, summary, contextWindow }) => {
        const high = analyses.filter(({ server }) => names?.includes(server) ?? true)
          .flatMap(({ tools }) => tools.filter(({ risk }) => risk === "high"));
        const share = contextWindow ? `, ${contextWindow.allPercent}% of the window` : "";
        const saved = counted(summary.allTokens - summary.selectedTokens, "token");
        const keptHigh = high.filter(({ selected }) => selected);
        const figures = [
          saves
            ? ["Saved", `${summary.savingsPercent}%`, `${saved} a request`]
            : ["Saved", "–", "name a task or a limit"],
          ["Tokens", count(summary.selectedTokens), `of ${count(summary.allTokens)}${share}`],
          ["Tools", count(summary.selectedCount), `of ${count(summary.allTools)}`],
          ["High risk", count(keptHigh.length), `of ${count(high.length)}`],
        ];
        return (
          <div key={title}>
            {title && <h2>{title}</h2>}
            <dl class="totals">
              {figures.map(([label, figure, context]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    <strong>{figure}</strong> <span>{context}</span>
                  </dd>
                </div>
              ))}
            </dl>
          </div>
        );
      })}
      {deferral && <p class="muted">{deferral}</p>}
      <p class="for-readers" role="status">The pack has {packTotals(result.summary, saves)}</p>
    </>
  );
}
