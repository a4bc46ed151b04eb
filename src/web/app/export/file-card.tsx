import type { VNode } from "preact";
import { visible } from "../../../report/untrusted.ts";
import type { OutputFile } from "../model/outputs.ts";
import { CopyButton, DownloadButton } from "../parts/buttons.tsx";
import { Card } from "../parts/card.tsx";
import { CodeBlock } from "../parts/code-block.tsx";
import { Name } from "../parts/names.tsx";

/** A file to copy or save. One of several shows its text only when asked. */
export function FileCard({ name, text, notes, isAlone }: OutputFile & { isAlone: boolean }): VNode {
  const content = <CodeBlock label={`The text of ${name}`} text={text} />;
  const actions = (
    <div class="actions">
      <CopyButton text={text} what={name} />
      <DownloadButton name={name} text={text} />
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
