// Keeps track of what is open, so that nothing outlives a run. Light enough for every start-up.

/** Something that must be ended before the program is. */
export interface Closable {
  /** Ends it gracefully. Never rejects. Without it, `kill` is used. */
  close?(): Promise<void> | void;
  /** Ends it at once. Only processes have this. */
  kill?(): void;
}

const EXIT_STATUS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143, SIGBREAK: 149 } as const;

const open = new Set<Closable>();
let stopListening: (() => void) | undefined;
let interrupted = false;

/** Ends every open connection and every server that was started. Never rejects. */
export async function closeAll(): Promise<void> {
  while (open.size > 0) {
    await Promise.all([...open].map(async (resource) => {
      await (resource.close ?? resource.kill)?.();
      forget(resource);
    }));
  }
}

/** Whether the program is ending on a signal, in which case a server's exit is expected. */
export function isInterrupted(): boolean {
  return interrupted;
}

/** Registers a resource until the returned function is called. */
export function track(resource: Closable): () => void {
  open.add(resource);
  if (resource.kill) stopListening ??= listen();
  return () => forget(resource);
}

function forget(resource: Closable): void {
  open.delete(resource);
  if ([...open].some(({ kill }) => kill)) return;
  stopListening?.();
  stopListening = undefined;
}

function killAll(): void {
  for (const resource of open) resource.kill?.();
}

function listen(): () => void {
  const signals = Deno.build.os === "windows"
    ? ["SIGINT", "SIGBREAK"] as const
    : ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  const listeners = signals.map((signal) =>
    [signal, () => interrupt(EXIT_STATUS[signal])] as const
  );
  for (const [signal, listener] of listeners) Deno.addSignalListener(signal, listener);
  globalThis.addEventListener("unload", killAll);
  return () => {
    for (const [signal, listener] of listeners) Deno.removeSignalListener(signal, listener);
    globalThis.removeEventListener("unload", killAll);
  };
}

async function interrupt(status: number): Promise<void> {
  // A second signal means "now": exiting kills whatever is left.
  if (!interrupted) {
    interrupted = true;
    await closeAll();
  }
  Deno.exit(status);
}
