import type { VNode } from "preact";
import { counted } from "../../../report/layout.ts";
import { visible } from "../../../report/untrusted.ts";
import { labelOf } from "../model/source.ts";
import { withActive, withoutSource } from "../model/workspace.ts";
import { Button, passFocus } from "../parts/buttons.tsx";
import { Check } from "../parts/fields.tsx";
import { usePage } from "./page.ts";

/** Every tool list on the page. The pack is cut from those that are ticked. */
export function SourceList(): VNode {
  const { workspace, change } = usePage();
  const { sources, active, isExample } = workspace;
  return (
    <fieldset class="sources">
      <legend>{isExample ? "Example tool lists to pack" : "Tool lists to pack"}</legend>
      <ul>
        {sources.map((source) => {
          const { file, pack, manifest: { tools, serverInfo } } = source;
          const isActive = active.includes(source);
          const about = [
            pack && "pack",
            source.recorded && "live",
            serverInfo?.version,
            counted(tools.length, "tool"),
          ];
          return (
            <li key={file}>
              <Check
                checked={isActive}
                onChange={() => change((now) => withActive(now, source, !isActive))}
              >
                <span>
                  {labelOf(source, sources)}{" "}
                  <small>{visible(about.filter(Boolean).join(" · "))}</small>
                </span>
              </Check>
              <Button
                class="icon-button"
                aria-label={`Remove ${labelOf(source, sources)}`}
                onClick={({ currentTarget }) => {
                  passFocus(currentTarget, ".sources .icon-button");
                  change((now) => withoutSource(now, source));
                }}
              >
                ×
              </Button>
            </li>
          );
        })}
      </ul>
      {(isExample || sources.length === 0) && <p class="hint">Paste or drop your own anywhere.</p>}
    </fieldset>
  );
}
