/** A server that is started as a process and spoken to on its standard streams. */
export interface StdioServer {
  /** Tells the kinds of {@linkcode ServerSpec} apart. */
  transport: "stdio";
  /** The program: a name to look up on `PATH`, or a path. */
  command: string;
  /** Its arguments. */
  args: string[];
  /** Variables to give it beyond the minimal environment. */
  env?: Record<string, string>;
  /** The folder to start it in. */
  cwd?: string;
}

/** A server that is reached at a URL. */
export interface RemoteServer {
  /** Streamable HTTP, legacy SSE, or `auto`: the first, falling back to the second. */
  transport: "http" | "sse" | "auto";
  /** Its endpoint. */
  url: string;
  /** Headers for every request. */
  headers?: Record<string, string>;
}

/** How to reach a server. */
export type ServerSpec = StdioServer | RemoteServer;

/** A started server's variables, or a remote one's headers. */
export function settingsOf(spec: ServerSpec): Record<string, string> | undefined {
  return spec.transport === "stdio" ? spec.env : spec.headers;
}

/** A copy with other such settings. */
export function withSettings(spec: ServerSpec, settings: Record<string, string>): ServerSpec {
  return { ...spec, [spec.transport === "stdio" ? "env" : "headers"]: settings };
}
