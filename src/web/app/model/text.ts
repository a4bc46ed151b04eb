import { visible } from "../../../report/untrusted.ts";

/** A server's text with its lines and tabs kept, and all else that is unseen spelled out. */
export function shown(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, visible);
}
