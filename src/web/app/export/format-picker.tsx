import type { VNode } from "preact";
import { FORMATS, type OutputFormat } from "../model/outputs.ts";

const GROUPS = Map.groupBy(Object.keys(FORMATS) as OutputFormat[], (format) => FORMATS[format][0]);

interface Props {
  value: OutputFormat;
  onChange: (format: OutputFormat) => void;
}

export function FormatPicker({ value, onChange }: Props): VNode {
  return (
    <div class="formats">
      {[...GROUPS].map(([group, formats]) => (
        <fieldset key={group}>
          <legend>{group}</legend>
          {formats.map((format) => (
            <label key={format}>
              <input
                type="radio"
                name="format"
                checked={format === value}
                onChange={() => onChange(format)}
              />
              {FORMATS[format][1]}
            </label>
          ))}
        </fieldset>
      ))}
    </div>
  );
}
