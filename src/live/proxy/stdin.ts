import { fstatSync } from "node:fs";
import { Socket } from "node:net";
import type { ChunkReader } from "../stdio/lines.ts";

/**
 * Reads standard input. `Deno.stdin` hands each read to another thread and back, which is a large
 * part of a proxied call's time, so a pipe is polled as a socket is.
 */
export function stdinReader(): ChunkReader {
  const socket = pollableStdin();
  if (socket === undefined) return Deno.stdin.readable.getReader();
  const chunks: (Uint8Array | undefined)[] = [];
  let wake: (() => void) | undefined;
  const put = (chunk?: Uint8Array): void => {
    chunks.push(chunk);
    wake?.();
  };
  socket.on("data", put).on("end", put).on("error", () => put());
  return {
    read: () =>
      new Promise((resolve) => {
        wake = () => {
          wake = undefined;
          resolve({ value: chunks.shift() });
        };
        if (chunks.length > 0) wake();
      }),
  };
}

function pollableStdin(): Socket | undefined {
  if (Deno.build.os === "windows" || Deno.stdin.isTerminal()) return undefined;
  try {
    // Polling makes it non-blocking, and with it an output that is the same socket.
    if (fstatSync(0).ino === fstatSync(1).ino) return undefined;
    // Half open, or its end would close descriptor 0, which a server's pipe would then be given.
    return new Socket({ fd: 0, allowHalfOpen: true });
  } catch {
    // It is a file.
    return undefined;
  }
}
