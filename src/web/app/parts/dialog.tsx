import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./buttons.tsx";

interface Props {
  title: ComponentChildren;
  look: "sheet" | "drawer";
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog. The browser keeps the focus inside it, and gives it back on closing. */
export function Dialog({ title, look, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current!, document.activeElement as HTMLElement | null];
    element.showModal();
    return () => {
      element.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={look}
      aria-labelledby={heading}
      onCancel={({ target }) => target === dialog.current && onClose()}
      onClose={({ currentTarget }) => currentTarget.isConnected && onClose()}
      onMouseDown={({ target }) => target === dialog.current && onClose()}
    >
      <div class="dialog-body">
        <div class="card-head">
          <h2 id={heading}>{title}</h2>
          <Button class="icon-button" aria-label="Close" onClick={onClose}>×</Button>
        </div>
        {children}
      </div>
    </dialog>
  );
}
