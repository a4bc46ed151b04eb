import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { parseCount } from "../../../manifest/text.ts";
import { optionsInForce } from "../model/session.ts";
import { Field } from "../parts/fields.tsx";
import { usePage } from "./page.ts";

/** A limit on the pack. A saved pack keeps its own in force until another is given. */
export function BudgetField(
  { label, name }: { label: string; name: "maxTokens" | "maxTools" },
): VNode {
  const { workspace, run, choose } = usePage();
  const [value, inForce] = [workspace.choices[name], optionsInForce(run)[name]];
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const read = (text: string): number | undefined => parseCount(text.trim()) || undefined;
  // What was typed stays as it was written, until Undo gives the field another value.
  const text = typed !== undefined && read(typed) === value ? typed : String(inForce ?? "");
  const isWrong = text.trim() !== "" && read(text) === undefined;
  return (
    <Field id={id} label={label}>
      <input
        id={id}
        type="text"
        inputMode="numeric"
        placeholder={inForce === null ? "Each pack's own" : String(inForce ?? "No limit")}
        value={text}
        aria-invalid={isWrong}
        aria-describedby={isWrong ? `${id}-remedy` : undefined}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          choose({ [name]: read(currentTarget.value) }, name);
        }}
      />
      {isWrong && <p id={`${id}-remedy`} class="hint wrong">Give a whole number above zero.</p>}
    </Field>
  );
}
