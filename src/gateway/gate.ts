// Keeps the check of a server's tools up to date, and makes calls wait while it is stale.

import type { Connection } from "../live/connection.ts";
import type { ToolfitError } from "../manifest/errors.ts";
import { fingerprintsByName } from "../manifest/fingerprint.ts";
import { isTool, type Tool } from "../manifest/tool.ts";

/** Some servers announce a change with every reply, so listing again must end somewhere. */
const MAX_LISTINGS = 3;
/** A burst of announcements costs one listing. */
const DEBOUNCE_MS = 50;

/** Compares a server's tools with what was reviewed. */
export interface ToolCheck {
  /** Takes the tools as they are now. Calls wait for it, and fail if it does. */
  apply(tools: Tool[], connection: Connection): unknown;
  /** Without it, a list that is not whole fails the check. */
  onIncomplete?(cause: ToolfitError): void;
  onFailure?(error: unknown): void;
}

export class ToolGate {
  readonly #connection: Connection;
  readonly #toolCheck: ToolCheck;
  /** Counts invalidations. The current check is of a listing that began at `#checkedVersion`. */
  #version = 1;
  #checkedVersion = 0;
  #checking?: Promise<void>;
  #timer?: ReturnType<typeof setTimeout>;
  #closed = false;
  #listed = new Set<string>();
  /** The tools that calls are waiting for, and that the last listing lacked. */
  readonly #awaited = new Set<string>();

  constructor(connection: Connection, toolCheck: ToolCheck) {
    this.#connection = connection;
    this.#toolCheck = toolCheck;
  }

  /** Whether the check is newer than every change that was announced, or may have been missed. */
  get isCurrent(): boolean {
    return this.#checkedVersion === this.#version && !this.#connection.toolsAreStale();
  }

  /**
   * Waits for such a check, and rejects if none can be made. A server that has just started gets a
   * moment to register the `tool` that is wanted of it.
   */
  async current(tool?: string): Promise<void> {
    if (this.#connection.toolsAreStale()) this.#version++;
    await this.#reachVersion();
    if (tool === undefined || this.#listed.has(tool)) return;
    this.#awaited.add(tool);
    await this.fresh().finally(() => this.#awaited.delete(tool));
  }

  async #reachVersion(): Promise<void> {
    for (const wanted = this.#version; this.#checkedVersion < wanted;) {
      await (this.#checking ??= this.#check().finally(() => this.#checking = undefined));
    }
  }

  /** Waits for a check of a listing that begins now. */
  fresh(): Promise<void> {
    this.#version++;
    return this.#reachVersion();
  }

  /** Marks the check as stale, when the server announces a change. */
  invalidate(): void {
    this.#version++;
    if (this.#checking !== undefined || this.#closed) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.check();
    }, DEBOUNCE_MS);
  }

  /** Brings the check up to date in the background. */
  check(): void {
    this.#reachVersion().catch(() => {});
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
  }

  async #check(): Promise<void> {
    try {
      let previous: string | undefined;
      for (let listings = 1;; listings++) {
        const version = this.#version;
        const expected = [...this.#awaited];
        const { items, incomplete } = await this.#connection.list("tools", { expected });
        const tools = items.filter(isTool);
        // A change that was announced during a listing may not be in it.
        const digest = version === this.#version ? previous : digestOf(tools);
        if (digest === previous || listings === MAX_LISTINGS) {
          // The pages that are missing could hold a second tool under a reviewed name.
          if (incomplete && !this.#toolCheck.onIncomplete) throw incomplete;
          if (incomplete) this.#toolCheck.onIncomplete!(incomplete);
          await this.#toolCheck.apply(tools, this.#connection);
          this.#listed = new Set(tools.map(({ name }) => name));
          this.#checkedVersion = version;
          return;
        }
        previous = digest;
      }
    } catch (error) {
      this.#toolCheck.onFailure?.(error);
      throw error;
    }
  }
}

/** A text that is the same for the same tools, in whatever order. */
export function digestOf(tools: readonly Tool[]): string {
  return JSON.stringify([...fingerprintsByName(tools)].sort());
}
