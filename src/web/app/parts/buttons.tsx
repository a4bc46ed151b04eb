import type { JSX, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

type ButtonProps = JSX.IntrinsicElements["button"];

const NOTICE_MS = 2000;
// A browser may read the address only once the user has chosen where to save.
const KEEP_ADDRESS_MS = 60_000;

export function Button(props: ButtonProps): VNode {
  return <button type="button" class="button" {...props} />;
}

/** A button that looks like a link. */
export function Link(props: ButtonProps): VNode {
  return <Button class="link" {...props} />;
}

/** `what` says to a screen reader what it copies. */
export function CopyButton(
  { text, what, label = "Copy" }: { text: string; what: string; label?: string },
): VNode {
  const [notice, setNotice] = useState<string>();
  useEffect(() => {
    if (notice === undefined) return;
    const timer = setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setNotice("Copied");
    } catch {
      setNotice("The browser refused to copy");
    }
  }
  return (
    <Button aria-live="polite" onClick={copy}>
      {notice ?? label}
      <span class="for-readers">{` ${what}`}</span>
    </Button>
  );
}

/** `what` says to a screen reader what it saves. */
export function DownloadButton(
  { name, text, what = name, look = "button primary" }: {
    name: string;
    text: string;
    what?: string;
    look?: string;
  },
): VNode {
  return (
    <Button class={look} onClick={() => download(name, text)}>
      Download<span class="for-readers">{` ${what}`}</span>
    </Button>
  );
}

/** Has the browser save a text as a file. */
export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
}

/** Moves the focus off a button that is about to go: to the next like it, or else to the results. */
export function passFocus(button: HTMLElement, group: string): void {
  const all = [...document.querySelectorAll<HTMLElement>(group)];
  const at = all.indexOf(button);
  (all[at + 1] ?? all[at - 1] ?? document.querySelector("main")!).focus({ preventScroll: true });
}
