import type { VNode } from "preact";
import { visible } from "../../../report/untrusted.ts";
import type { Choices } from "../model/choices.ts";
import { Name } from "../parts/name.tsx";

const LISTS = [["include", "Always keep"], ["exclude", "Never keep"]] as const;

interface Props {
  choices: Choices;
  onChoose: (change: Choices) => void;
}

/** What was ticked and unticked, which holds whatever the task becomes. */
export function ByHand({ choices, onChoose }: Props): VNode {
  return (
    <>
      {LISTS.map(([list, title]) => {
        const globs = choices[list] ?? [];
        return globs.length > 0 && (
          <fieldset key={list} class="field">
            <legend>{title}</legend>
            <div class="name-list">
              {globs.map((glob) => (
                <button
                  key={glob}
                  type="button"
                  class="chip"
                  aria-label={`Let the task decide on ${visible(glob)}`}
                  onClick={() => onChoose({ [list]: globs.filter((other) => other !== glob) })}
                >
                  <Name of={glob} /> ×
                </button>
              ))}
            </div>
          </fieldset>
        );
      })}
    </>
  );
}
