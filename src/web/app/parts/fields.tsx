// The inputs, each with its label.
import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { visible } from "../../../report/untrusted.ts";

/** A label over the input that has this `id`. */
export function Field(
  { id, label, children }: { id: string; label: string; children: ComponentChildren },
): VNode {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children}
    </div>
  );
}

interface CheckProps {
  /** The name of its group, for a radio button. */
  group?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: () => void;
  children: ComponentChildren;
}

/** A checkbox or a radio button, beside its label. */
export function Check({ group, children, ...input }: CheckProps): VNode {
  return (
    <label class="tick">
      {group
        ? <input type="radio" name={group} {...input} />
        : <input type="checkbox" {...input} />}
      {children}
    </label>
  );
}

/** The search box over a table of tools. */
export function Filter(
  { value, onChange }: { value: string; onChange: (value: string) => void },
): VNode {
  return (
    <input
      type="search"
      aria-label="Filter the tools"
      placeholder="Filter"
      value={value}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}

interface SelectProps<Value> {
  label: string;
  /** Without one, the field shows `unset`. */
  value?: Value;
  unset?: string;
  options: readonly (readonly [value: Value, text: string])[];
  onChange: (value: Value) => void;
}

export function SelectField<Value extends string>(
  { label, value, unset = "Choose…", options, onChange }: SelectProps<Value>,
): VNode {
  const id = useId();
  return (
    <Field id={id} label={label}>
      <select
        id={id}
        value={value ?? ""}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
      >
        {options.map(([value, text]) => <option key={value} value={value}>{visible(text)}</option>)}
        {value === undefined && <option value="" disabled>{unset}</option>}
      </select>
    </Field>
  );
}

interface RadioProps<Value> {
  name: string;
  values: readonly Value[];
  value?: Value;
  titleOf?: (value: Value) => string;
  onChange: (value: Value) => void;
}

/** A labelled radio button for each value. What stands around them gives them their look. */
export function Radios<Value extends string>(
  { name, values, value, titleOf = String, onChange }: RadioProps<Value>,
): VNode {
  return (
    <>
      {values.map((one) => (
        <label key={one}>
          <input type="radio" name={name} checked={one === value} onChange={() => onChange(one)} />
          {titleOf(one)}
        </label>
      ))}
    </>
  );
}
