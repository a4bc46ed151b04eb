import type { VNode } from "preact";
import { allFindings } from "../../../report/analysis/parts.ts";
import { count } from "../../../report/layout.ts";
import { Button } from "../parts/buttons.tsx";
import { usePage } from "./page.ts";
import { type View, VIEWS } from "./route.ts";

export function Header({ views, view }: { views: readonly View[]; view: View }): VNode {
  const { data, run, undo, redo, onAdd } = usePage();
  const hasDrifted = data.replays?.some((found) => "error" in found || found.drifted);
  const open = allFindings(run.result).filter(({ severity, waived }) =>
    severity !== "note" && !waived
  );
  const tone = open.some(({ severity }) => severity === "error") ? "high" : "";
  return (
    <header class="header">
      <Button class="button skip" onClick={() => document.querySelector("main")!.focus()}>
        Skip to the results
      </Button>
      <p class="brand">
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <rect x="0" y="0" width="9" height="16" rx="1.5" />
          <rect x="10.5" y="0" width="5.5" height="9" rx="1.5" />
          <rect x="10.5" y="10.5" width="5.5" height="5.5" rx="1.5" />
        </svg>
        <strong>toolfit</strong> workbench
      </p>
      <nav aria-label="Views">
        {views.map((name) => (
          <a key={name} href={`#${name}`} aria-current={name === view ? "page" : undefined}>
            {VIEWS[name]}
            {name === "findings" && open.length > 0 && (
              <span class={`badge ${tone}`}>{count(open.length)}</span>
            )}
            {name === "replay" && hasDrifted && (
              <span class="badge high" role="img" aria-label="drifted">!</span>
            )}
          </a>
        ))}
      </nav>
      <div class="actions">
        <Button aria-disabled={!undo} onClick={undo}>
          Undo
        </Button>
        <Button aria-disabled={!redo} onClick={redo}>
          Redo
        </Button>
        <Button class="button primary" onClick={onAdd}>Add tools</Button>
      </div>
    </header>
  );
}
