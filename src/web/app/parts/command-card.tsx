import type { VNode } from "preact";
import { type Command, commandText } from "../model/command.ts";
import { textOf } from "../model/source.ts";
import { CopyButton, download, Link } from "./buttons.tsx";
import { Card } from "./card.tsx";
import { Name } from "./names.tsx";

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
            <Link
              key={source.file}
              onClick={() => download(source.file, textOf(source))}
            >
              <span class="for-readers">Save&nbsp;</span>
              <Name of={source.file} />
            </Link>
          ))}
        </p>
      )}
    </Card>
  );
}
