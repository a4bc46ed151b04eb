import type { ServerSpec } from "../manifest/server.ts";

/** A server to connect to, and where it was named. */
export interface Target {
  /** The name for reports. Without one, the server's own is used. */
  name?: string;
  /** How to reach it, with variables already expanded. */
  spec: ServerSpec;
  /** The file that named it. Absent when the user typed it. */
  origin?: string;
  /** The values of the variables that were expanded in `spec`, to be kept out of every message. */
  secrets?: string[];
  /** The folder of the project that has it. A granted command's path may start there too. */
  project?: string;
  /** What the operating system lets a started server use. It needs `srt`, and a grant for that. */
  sandbox?: Sandbox;
}

/** All that a server may use, beside what it needs to run and a temporary folder. */
export interface Sandbox {
  /** The project's folder, from which the paths start. */
  root: string;
  /** The files and folders that it may read. */
  read?: string[];
  /** Those that it may read and write. */
  write?: string[];
  /** Those that the policy lets it write, and the role does not. It may read them. */
  withheld?: string[];
  /** The hosts that it may reach: `example.com`, `*.example.com` or `localhost:3000`. */
  net?: string[];
}

/** What the user allowed. Never fill this from a file. */
export interface Grants {
  /** The commands that may be started, by name or path, or `true` for any. */
  run?: true | string[];
  /** The hosts (`host` or `host:port`) to allow besides a typed URL's, or `true` for any. */
  net?: true | string[];
}

/** How to connect. */
export interface ConnectOptions {
  /** What the user allowed. Deno's own scoped `--allow-run=…` and `--allow-net=…` count too. */
  grants?: Grants;
  /** How long each request may take, in milliseconds. The default is 30,000, and 0 is no limit. */
  timeoutMs?: number;
  /** The one protocol revision to speak, such as `2025-06-18`. By default it is negotiated. */
  protocol?: string;
  /** Variables that the user typed, for a started server. They override the target's. */
  env?: Record<string, string>;
  /** Headers that the user typed, for a remote server. They override the target's. */
  headers?: Record<string, string>;
  /** Leaves a login that `toolfit login` saved for the URL unused. */
  anonymous?: boolean;
  /** Ends the connection, and the server that was started for it. */
  signal?: AbortSignal;
  /** Receives what the user should see as it happens, with secrets redacted. */
  onNotice?(text: string): void;
}

export const DEFAULT_TIMEOUT_MS = 30_000;

/** The revision that has no handshake. */
export const MODERN_PROTOCOL = "2026-07-28";

/** The revisions that begin with `initialize`, newest first. */
export const LEGACY_PROTOCOLS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"] as const;

/** Every revision that toolfit speaks, newest first. */
export const PROTOCOLS: readonly string[] = [MODERN_PROTOCOL, ...LEGACY_PROTOCOLS];

/** A remote server's URL, if it is valid. */
export function urlOf(spec: ServerSpec | undefined): URL | undefined {
  return spec === undefined || spec.transport === "stdio"
    ? undefined
    : URL.parse(spec.url) ?? undefined;
}
