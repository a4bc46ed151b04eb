import type { VNode } from "preact";
import { visible } from "../../../report/untrusted.ts";
import { Button, passFocus } from "../parts/buttons.tsx";
import { Name } from "../parts/names.tsx";
import { usePage } from "./page.ts";

/** The tools that were ticked, or unticked, which holds whatever the task becomes. */
export function NameChoices(
  { list, title }: { list: "include" | "exclude"; title: string },
): VNode | null {
  const { workspace, run, choose } = usePage();
  const globs = workspace.choices[list] ?? [];
  const saved = run.servers.flatMap(({ pack, options: { stored } }) =>
    stored[list]?.filter((glob) => pack?.options[list]?.includes(glob)) ?? []
  ).filter((glob) => !globs.includes(glob));
  if (globs.length + saved.length === 0) return null;
  return (
    <fieldset class="field">
      <legend>{title}</legend>
      <div class="name-list">
        {[...new Set(saved)].map((glob) => (
          <span key={glob} class="chip saved">
            <Name of={glob} /> <span class="muted">saved</span>
          </span>
        ))}
        {globs.map((glob) => (
          <Button
            key={glob}
            class="chip"
            aria-label={`Let the task decide on ${visible(glob)}`}
            onClick={({ currentTarget }) => {
              passFocus(currentTarget, "button.chip");
              choose({ [list]: globs.filter((other) => other !== glob) });
            }}
          >
            <Name of={glob} /> ×
          </Button>
        ))}
      </div>
    </fieldset>
  );
}
