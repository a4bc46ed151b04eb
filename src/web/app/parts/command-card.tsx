import type { VNode } from "preact";
import { type Command, commandText } from "../model/command.ts";
import { textOf } from "../model/source.ts";
import { Card } from "./card.tsx";
import { CopyButton } from "./copy-button.tsx";
import { DownloadButton } from "./download-button.tsx";
import { Name } from "./name.tsx";

/** The command line that gives the same result, with the files that it needs. */
export function CommandCard({ command }: { command: Command }): VNode {
  const text = commandText(command);
  return (
    <Card
      title="The same on the command line"
      aside={<CopyButton text={text} what="the command" />}
    >
      <pre class="code command">{text}</pre>
      {command.needs.length > 0 && (
        <p class="muted name-list">
          First save what it reads:
          {command.needs.map((source) => (
            <DownloadButton
              key={source.file}
              name={source.file}
              text={() => textOf(source)}
              look="link"
            >
              <span class="for-readers">Save&nbsp;</span>
              <Name of={source.file} />
            </DownloadButton>
          ))}
        </p>
      )}
    </Card>
  );
}
