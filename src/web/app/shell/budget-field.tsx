import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";

interface Props {
  label: string;
  value?: number;
  onChange: (value?: number) => void;
}

export function BudgetField({ label, value, onChange }: Props): VNode {
  const id = useId();
  const [text, setText] = useState(String(value ?? ""));
  const isWrong = text.trim() !== "" && value === undefined;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        inputMode="numeric"
        autocomplete="off"
        placeholder="No limit"
        value={text}
        aria-invalid={isWrong}
        aria-describedby={isWrong ? `${id}-remedy` : undefined}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
          onChange(Number(/^\s*\d{1,15}\s*$/.exec(currentTarget.value)?.[0]) || undefined);
        }}
      />
      {isWrong && <p id={`${id}-remedy`} class="hint wrong">Give a whole number above zero.</p>}
    </div>
  );
}
