import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

const NOTICE_MS = 2000;

export function CopyButton({ text, what }: { text: string; what: string }): VNode {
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
    <button type="button" class="button" aria-live="polite" onClick={copy}>
      {notice ?? "Copy"}
      <span class="for-readers">{` ${what}`}</span>
    </button>
  );
}
