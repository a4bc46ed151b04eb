// The ways to add a tool list: a paste or a drop anywhere on the page, and the dialog.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { decodeText, tooLarge } from "../../../manifest/decode.ts";
import { attempt, ToolfitError } from "../../../manifest/errors.ts";
import { LIMITS } from "../../../manifest/limits.ts";
import { type Input, readSources } from "../model/source.ts";
import { AddDialog } from "./add-dialog.tsx";

/** What to draw, and what opens the dialog. `add` refuses bad input by throwing. */
export function useAddTools(add: (inputs: readonly Input[]) => void): [VNode, () => void] {
  const [isOpen, setOpen] = useState(false);
  const [isDragging, setDragging] = useState(false);
  const [draft, setDraft] = useState("");
  const [error, setError] = useState<ToolfitError>();

  function refuse(error: unknown): void {
    if (!(error instanceof ToolfitError)) throw error;
    setError(error);
    setOpen(true);
  }
  function close(): void {
    setError(undefined);
    setOpen(false);
  }
  function onText(text: string): void {
    try {
      add([{ text }]);
      setDraft("");
      close();
    } catch (error) {
      setDraft(text);
      refuse(error);
    }
  }
  function onFiles(files: readonly File[]): void {
    Promise.all(files.map(readFile)).then(add).then(close, refuse);
  }
  function take(event: Event, transfer: DataTransfer | null): void {
    const [files, text] = [[...transfer?.files ?? []], transfer?.getData("text/plain") ?? ""];
    if (files.length === 0 && (text === "" || takesText(event.target, text))) return;
    event.preventDefault();
    if (files.length > 0) onFiles(files);
    else onText(text);
  }

  useLayoutEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    document.addEventListener("paste", (event) => take(event, event.clipboardData), options);
    document.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    }, options);
    document.addEventListener("dragleave", ({ relatedTarget }) => {
      if (relatedTarget === null) setDragging(false);
    }, options);
    document.addEventListener("drop", (event) => {
      setDragging(false);
      take(event, event.dataTransfer);
    }, options);
    return () => stop.abort();
  });

  const overlay = (
    <>
      {isDragging && <div class="drop-hint">Drop to add</div>}
      {isOpen && (
        <AddDialog {...{ draft, error, onText, onFiles }} onDraft={setDraft} onClose={close} />
      )}
    </>
  );
  return [overlay, () => setOpen(true)];
}

/** Whether a field should get the text. A tool list is meant for the page, wherever the cursor is. */
function takesText(target: EventTarget | null, text: string): boolean {
  if (!(target instanceof Element)) return false;
  if (!target.matches("textarea, input:not([type=checkbox], [type=radio])")) return false;
  return target.matches(".code") || !/[[{]/.test(text) ||
    attempt(() => readSources({ text }, [])) instanceof ToolfitError;
}

async function readFile(file: File): Promise<Input> {
  if (file.size > LIMITS.inputBytes) throw tooLarge(file.name);
  const bytes = await file.arrayBuffer().catch((cause) => {
    throw new ToolfitError("Cannot read the file", {
      code: "unreadable-file",
      remedy: "Check that it is a file and not a folder, and that you may read it",
      file: file.name,
      cause,
    });
  });
  return { file: file.name, text: decodeText(new Uint8Array(bytes), file.name) };
}
