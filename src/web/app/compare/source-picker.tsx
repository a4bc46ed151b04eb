import type { VNode } from "preact";
import { labelOf, type Source } from "../model/source.ts";
import { Check } from "../parts/fields.tsx";
import { usePage } from "../shell/page.ts";

export function SourcePicker({ picked }: { picked: readonly Source[] }): VNode {
  const { workspace: { sources }, change } = usePage();
  function toggle(source: Source): void {
    const others = picked.filter((one) => one !== source);
    const next = picked.includes(source) ? others : [...others, source];
    change((now) => ({ ...now, compared: next.map(({ file }) => file) }));
  }
  return (
    <div class="card">
      <fieldset class="picker">
        <legend>Compare, in the order ticked</legend>
        {sources.map((source) => (
          <Check
            key={source.file}
            checked={picked.includes(source)}
            onChange={() => toggle(source)}
          >
            {labelOf(source, sources)}
            {picked.includes(source) && <span class="badge">{picked.indexOf(source) + 1}</span>}
          </Check>
        ))}
      </fieldset>
    </div>
  );
}
