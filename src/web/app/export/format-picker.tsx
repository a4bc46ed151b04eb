import type { VNode } from "preact";
import { FORMATS, type OutputFormat } from "../model/outputs.ts";
import { Radios } from "../parts/radios.tsx";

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
          <Radios
            name="format"
            values={formats}
            titleOf={(format) => FORMATS[format][1]}
            {...{ value, onChange }}
          />
        </fieldset>
      ))}
    </div>
  );
}
