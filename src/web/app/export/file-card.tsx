import type { VNode } from "preact";
import { visible } from "../../../report/untrusted.ts";
import type { OutputFile } from "../model/outputs.ts";
import { Card } from "../parts/card.tsx";
import { CodeBlock } from "../parts/code-block.tsx";
import { CopyButton } from "../parts/copy-button.tsx";
import { DownloadButton } from "../parts/download-button.tsx";
import { Name } from "../parts/name.tsx";

interface Props {
  file: OutputFile;

  /** One of several files shows its text only when asked. */
  isAlone: boolean;
}

export function FileCard({ file: { name, text, notes }, isAlone }: Props): VNode {
  const content = <CodeBlock label={`The text of ${name}`} text={text} />;
  const actions = (
    <div class="actions">
      <CopyButton text={text} what={name} />
      <DownloadButton name={name} text={() => text} look="button primary">
        Download<span class="for-readers">{` ${name}`}</span>
      </DownloadButton>
    </div>
  );
  return (
    <Card title={<Name of={name} />} aside={actions}>
      {notes.map((note) => <p key={note} class="muted">{visible(note).replaceAll("`", "")}.</p>)}
      {isAlone ? content : (
        <details>
          <summary>Show the file</summary>
          {content}
        </details>
      )}
    </Card>
  );
}
