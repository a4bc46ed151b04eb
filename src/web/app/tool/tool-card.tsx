import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { generateCards } from "../../../cards/generate.ts";
import { formatJson } from "../../../manifest/json.ts";
import type { Row } from "../model/session.ts";
import { DownloadButton } from "../parts/buttons.tsx";
import { CodeBlock } from "../parts/code-block.tsx";
import { Facts } from "../parts/facts.tsx";
import { usePage } from "../shell/page.ts";

/** A tool's MCP Tool Card. */
export function ToolCard({ row: { source, name } }: { row: Row }): VNode {
  const { run } = usePage();
  const { filename, card, unreviewed } = useMemo(() => {
    const { manifest } = source;
    const { effects } = run.servers[run.sources.indexOf(source)].options;
    // A tool's class depends on how its server annotates the others.
    return generateCards(manifest, { effects }).find(({ card }) => card.tool.name === name)!;
  }, [source, name]);
  const { safety } = card;
  const text = formatJson(card);
  return (
    <section>
      <div class="card-head">
        <h3>Tool card</h3>
        <DownloadButton name={filename} text={text} what="the card" look="button" />
      </div>
      <Facts
        of={{
          "Reversible": safety.reversible ? "yes" : "no",
          "Approval": safety.human_approval_required
            ? "a person must approve each call"
            : "not required",
          "Personal data": safety.pii_exposure,
          "Secrets": safety.secrets_exposure.replaceAll("_", " "),
          "Unreviewed": <span class="muted">{unreviewed.join(", ")}</span>,
        }}
      />
      <details>
        <summary>The whole card</summary>
        <CodeBlock label="Tool card" text={text} />
      </details>
    </section>
  );
}
