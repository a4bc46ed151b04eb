// The proxy's standard streams. A pipe is polled as a socket is, where the system allows it.

import type { Socket } from "node:net";
import { ifPossible } from "../live/failure.ts";
import type { ChunkReader } from "../live/stdio/lines.ts";
import process from "node:process";

const encoder = new TextEncoder();

/**
 * Reads standard input. `Deno.stdin` hands each read to another thread and back, which is a large
 * part of a proxied call's time.
 */
export function stdinReader(): ChunkReader {
  const socket = pollable(0);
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

/** Standard output. */
export interface Output {
  write(text: string): void;
  /** How many bytes the client has yet to make room for. */
  backlog(): number;
  /** Resolves when those have been written, or the client has closed the pipe. */
  flushed(): Promise<void>;
}

/**
 * Opens standard output, and calls `onClosed` once nobody reads it. `Deno.stdout` would block on a
 * full pipe, ignoring signals and the end of the input, and fail on one that is non-blocking.
 */
export function openStdout(onClosed: () => void): Output {
  const socket = pollable(1)?.on("error", onClosed);
  if (socket === undefined) return blockingStdout(onClosed);
  return {
    write: (text) => void socket.write(encoder.encode(text)),
    backlog: () => socket.writableLength,
    flushed: () => new Promise((resolve) => socket.write("", () => resolve())),
  };
}

function blockingStdout(onClosed: () => void): Output {
  return {
    write(text): void {
      const bytes = encoder.encode(text);
      try {
        for (let at = 0; at < bytes.length;) at += Deno.stdout.writeSync(bytes.subarray(at));
      } catch {
        onClosed();
      }
    },
    backlog: () => 0,
    flushed: () => Promise.resolve(),
  };
}

function pollable(fd: 0 | 1): Socket | undefined {
  if (Deno.build.os === "windows") return undefined;
  // Not every version of Deno can.
  return ifPossible(() => {
    // Imported, the bundle would load them for every command.
    const { fstatSync } = process.getBuiltinModule("node:fs");
    const { Socket } = process.getBuiltinModule("node:net");
    const info = fstatSync(fd);
    // Polling makes it non-blocking, and with it a standard error that is the same pipe.
    if (!(info.isFIFO() || info.isSocket()) || info.ino === fstatSync(2).ino) return undefined;
    // Half open, or its end would close the descriptor, which a server's pipe would then be given.
    return new Socket({ fd, readable: fd === 0, allowHalfOpen: true });
  });
}
