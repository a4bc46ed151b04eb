import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { ToolfitError } from "../../../manifest/errors.ts";
import { Button } from "../parts/buttons.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { ErrorProblem } from "../parts/problem.tsx";

interface Props {
  draft: string;
  error?: ToolfitError;
  onDraft: (text: string) => void;
  onText: (text: string) => void;
  onFiles: (files: readonly File[]) => void;
  onClose: () => void;
}

export function AddDialog({ draft, error, onDraft, onText, onFiles, onClose }: Props): VNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <Dialog title="Add tools" look="sheet" onClose={onClose}>
      <p class="muted">
        Paste a manifest, the MCP Inspector's output or a pack. You can also paste or drop one
        anywhere on the page. Nothing leaves your browser.
      </p>
      <textarea
        class="code"
        aria-label="Tool list"
        placeholder='{ "tools": [ … ] }'
        rows={12}
        spellcheck={false}
        autofocus
        value={draft}
        onInput={({ currentTarget }) => onDraft(currentTarget.value)}
      />
      {error && <ErrorProblem error={error} />}
      <div class="actions">
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            onFiles([...currentTarget.files!]);
            // The same file, once mended, must count as a change.
            currentTarget.value = "";
          }}
        />
        <Button onClick={() => picker.current!.click()}>
          Open files…
        </Button>
        <Button class="button primary" onClick={() => onText(draft)}>Add</Button>
      </div>
    </Dialog>
  );
}
