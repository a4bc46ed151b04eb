import type { ComponentChildren, VNode } from "preact";

interface Props {
  name: string;
  text: () => string;
  look: string;
  children: ComponentChildren;
}

// A browser may read the address only once the user has chosen where to save.
const KEEP_ADDRESS_MS = 60_000;

export function DownloadButton({ name, text, look, children }: Props): VNode {
  function download(): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text()], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
  }
  return <button type="button" class={look} onClick={download}>{children}</button>;
}
