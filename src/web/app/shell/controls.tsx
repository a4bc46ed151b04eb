import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { capitalised } from "../../../manifest/text.ts";
import { type Risk, RISKS } from "../../../manifest/types.ts";
import { hasGoal } from "../../../select/options.ts";
import { PRESET_TASKS } from "../../../select/presets.ts";
import { PRESETS, PROFILES } from "../../../select/types.ts";
import { optionsInForce } from "../model/session.ts";
import { Link } from "../parts/buttons.tsx";
import { Check, Field, Radios, SelectField } from "../parts/fields.tsx";
import { BudgetField } from "./budget-field.tsx";
import { NameChoices } from "./name-choices.tsx";
import { usePage } from "./page.ts";

const ADMITS: Record<Risk, string> = {
  low: "Only tools that read, and show no secrets.",
  medium: "Writes that the task calls for. High risk only where it asks for that very action.",
  high: "Every tool competes, whatever it can do.",
};

/** Each control shows what is in force: what the user gave, or else what a saved pack holds. */
export function Controls(): VNode {
  const { workspace: { choices }, run, choose } = usePage();
  const now = optionsInForce(run);
  const preset = choices.preset ??
    (choices.task === undefined && !now.task ? now.preset : undefined);
  const packs = run.sources.flatMap(({ pack }) => pack ?? []);
  const isCompactPack = packs.length > 0 && packs.length === run.sources.length &&
    packs.every(({ compact }) => compact);
  // On a phone the limits would push the results off the first screen.
  const [isUnfolded, setUnfolded] = useState(false);
  return (
    <div class="controls">
      <Field id="task" label="Task">
        <textarea
          id="task"
          rows={4}
          placeholder={now.task === null
            ? "Each pack keeps its own"
            : now.task ?? "What is the agent to do?"}
          readOnly={Boolean(preset)}
          value={preset ? PRESET_TASKS[preset] : choices.task ?? now.task ?? ""}
          onInput={({ currentTarget }) => choose({ task: currentTarget.value }, "task")}
        />
        {preset && (
          <p class="hint">This is the preset's task. Set Preset to None to write your own.</p>
        )}
        {packs.length > 0 && (
          <p class="hint">
            {hasGoal(run.options)
              ? "A new task chooses again among a saved pack's tools. Its limits still hold, but not what it always kept."
              : "A saved pack can only be narrowed. To add a tool, pack its server."}
          </p>
        )}
      </Field>
      <Link class="link unfold" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
        Preset, profile and limits
      </Link>
      <div class="limits">
        <div class="pair">
          <SelectField
            label="Preset"
            value={preset ?? "none"}
            options={titled(["none", ...PRESETS])}
            onChange={(value) =>
              choose(
                value === "none"
                  ? { preset: undefined, task: choices.task ?? "" }
                  : { preset: value },
              )}
          />
          <SelectField
            label="Profile"
            value={now.profile ?? undefined}
            unset="Each pack's own"
            options={titled(PROFILES)}
            onChange={(profile) => choose({ profile })}
          />
        </div>
        <fieldset class="field">
          <legend>Risk to admit</legend>
          <div class="segments">
            <Radios
              name="risk"
              values={RISKS}
              titleOf={capitalised}
              value={now.risk ?? undefined}
              onChange={(risk) => choose({ risk })}
            />
          </div>
          <p class="hint">{now.risk ? ADMITS[now.risk] : "Each pack keeps its own."}</p>
        </fieldset>
        <div class="pair">
          <BudgetField label="Most tokens" name="maxTokens" />
          <BudgetField label="Most tools" name="maxTools" />
        </div>
        <Check
          checked={choices.compact ?? isCompactPack}
          disabled={isCompactPack}
          onChange={() => choose({ compact: !choices.compact || undefined })}
        >
          Compact the schemas
        </Check>
        <NameChoices list="include" title="Always keep" />
        <NameChoices list="exclude" title="Never keep" />
      </div>
    </div>
  );
}

function titled<const Value extends string>(values: readonly Value[]): [Value, string][] {
  return values.map((value) => [value, capitalised(value)]);
}
