import type { VNode } from "preact";

import { labelOf, type Source } from "../model/source.ts";

interface Props {
  sources: readonly Source[];
  picked: readonly Source[];
  onPick: (files: string[]) => void;
}

export function SourcePicker({ sources, picked, onPick }: Props): VNode {
  function toggle(source: Source): void {
    const others = picked.filter((one) => one !== source);
    onPick((picked.includes(source) ? others : [...others, source]).map(({ file }) => file));
  }
  return (
    <div class="card">
      <fieldset class="picker">
        <legend>Compare, in the order ticked</legend>
        {sources.map((source) => (
          <label key={source.file} class="tick">
            <input
              type="checkbox"
              checked={picked.includes(source)}
              onChange={() => toggle(source)}
            />
            {labelOf(source, sources)}
            {picked.includes(source) && <span class="badge">{picked.indexOf(source) + 1}</span>}
          </label>
        ))}
      </fieldset>
    </div>
  );
}
