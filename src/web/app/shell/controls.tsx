import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { PRESET_TASKS } from "../../../select/presets.ts";
import { PRESETS, PROFILES } from "../../../select/types.ts";
import type { Choices } from "../model/choices.ts";
import { capitalised } from "../model/text.ts";
import { SelectField } from "../parts/select-field.tsx";
import { BudgetField } from "./budget-field.tsx";
import { ByHand } from "./by-hand.tsx";
import { RiskField } from "./risk-field.tsx";

interface Props {
  choices: Choices;
  onChoose: (change: Choices) => void;
}

export function Controls({ choices, onChoose }: Props): VNode {
  const { task = "", preset, profile = PROFILES[0], risk = "medium" } = choices;
  // On a phone the limits would push the results off the first screen.
  const [isUnfolded, setUnfolded] = useState(false);
  return (
    <div class="controls">
      <div class="field">
        <label for="task">Task</label>
        <textarea
          id="task"
          rows={4}
          placeholder="What is the agent to do?"
          value={preset ? PRESET_TASKS[preset] : task}
          onInput={({ currentTarget }) =>
            onChoose({ task: currentTarget.value, preset: undefined })}
        />
      </div>
      <button
        type="button"
        class="link unfold"
        aria-expanded={isUnfolded}
        onClick={() => setUnfolded(!isUnfolded)}
      >
        Preset, profile and limits
      </button>
      <div class="limits">
        <div class="pair">
          <SelectField
            label="Preset"
            value={preset ?? "none"}
            options={titled(["none", ...PRESETS])}
            onChange={(value) => onChoose({ preset: value === "none" ? undefined : value })}
          />
          <SelectField
            label="Profile"
            value={profile}
            options={titled(PROFILES)}
            onChange={(profile) => onChoose({ profile })}
          />
        </div>
        <RiskField value={risk} onChange={(risk) => onChoose({ risk })} />
        <div class="pair">
          <BudgetField
            label="Most tokens"
            value={choices.maxTokens}
            onChange={(maxTokens) => onChoose({ maxTokens })}
          />
          <BudgetField
            label="Most tools"
            value={choices.maxTools}
            onChange={(maxTools) => onChoose({ maxTools })}
          />
        </div>
        <label class="tick">
          <input
            type="checkbox"
            checked={choices.compact ?? false}
            onChange={({ currentTarget }) =>
              onChoose({ compact: currentTarget.checked || undefined })}
          />
          Compact the schemas
        </label>
        <ByHand choices={choices} onChoose={onChoose} />
      </div>
    </div>
  );
}

function titled<const Value extends string>(values: readonly Value[]): [Value, string][] {
  return values.map((value) => [value, capitalised(value)]);
}
