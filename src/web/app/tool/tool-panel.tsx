import type { VNode } from "preact";
import { formatJson } from "../../../manifest/json.ts";
import { descriptionOf } from "../../../manifest/tool.ts";
import { groupFindings } from "../../../report/findings.ts";
import { visible } from "../../../report/untrusted.ts";
import type { Finding } from "../../../rules/types.ts";
import { FindingCard } from "../findings/finding-card.tsx";
import { textAt } from "../model/marks.ts";
import type { Row } from "../model/session.ts";
import { shown } from "../model/text.ts";
import { CopyButton } from "../parts/buttons.tsx";
import { CodeBlock } from "../parts/code-block.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Check } from "../parts/fields.tsx";
import { MarkedText } from "../parts/marked-text.tsx";
import { Name } from "../parts/names.tsx";
import { usePage } from "../shell/page.ts";
import { ToolCard } from "./tool-card.tsx";
import { ToolFacts } from "./tool-facts.tsx";

/** All that is known of one tool. `marked` is the finding that led here. */
export function ToolPanel({ row, marked }: { row: Row; marked?: Finding }): VNode {
  const { run, toggle, open } = usePage();
  const { manifest } = row.source;
  const tool = manifest.tools[row.index];
  const definition = formatJson(tool);
  const { servers, result: { findings: shared } } = run;
  const own = [...servers[run.sources.indexOf(row.source)].analysis.findings, ...shared]
    .filter(({ tool, server = manifest.server }) =>
      tool === row.name && server === manifest.server
    );
  const found = marked && textAt(tool, marked);
  return (
    <Dialog title={<Name of={row.name} />} look="drawer" onClose={() => open()}>
      {!(found !== undefined && marked!.path === "/description") && (
        <p class="description">
          {shown(descriptionOf(tool)) || <em class="muted">No description</em>}
        </p>
      )}
      {found !== undefined && (
        <div>
          <p class="hint">Found in {visible(marked!.path!)}</p>
          <MarkedText text={found} finding={marked} />
        </div>
      )}
      <Check checked={row.selected} onChange={() => toggle(row)}>Keep it in the pack</Check>
      <ToolFacts row={row} />
      {groupFindings(own).map((group, index) => <FindingCard key={index} group={group} />)}
      <ToolCard row={row} />
      <section>
        <div class="card-head">
          <h3>Definition</h3>
          <CopyButton text={definition} what="the definition" />
        </div>
        <CodeBlock label="Definition" text={definition} />
      </section>
    </Dialog>
  );
}
