import type { VNode } from "preact";
import { visible } from "../../../report/untrusted.ts";
import type { Finding } from "../../../rules/types.ts";
import { FindingCard } from "../findings/finding-card.tsx";
import type { Source } from "../model/source.ts";
import { Dialog } from "../parts/dialog.tsx";
import { MarkedText } from "../parts/marked-text.tsx";
import { usePage } from "../shell/page.ts";

/** What a server tells the model, apart from its tools. `marked` is the finding that led here. */
export function InstructionsPanel({ source, marked }: { source: Source; marked?: Finding }): VNode {
  const { open } = usePage();
  const { server, instructions = "" } = source.manifest;
  return (
    <Dialog title={`Instructions of ${visible(server)}`} look="drawer" onClose={() => open()}>
      <MarkedText text={instructions} finding={marked} />
      {marked && <FindingCard group={[marked]} />}
    </Dialog>
  );
}
