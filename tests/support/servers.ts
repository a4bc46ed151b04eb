// How tests launch servers: our own from tests/servers, and the real ones that deno.json pins.
// All run on this Deno, with a scratch HOME, and listen on loopback only.

import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { StdioServer } from "../../src/manifest/server.ts";
import type { StdioScript } from "../servers/stdio.ts";

export { serveOnLoopback, serveScripted } from "../servers/http.ts";
export { TOOLS } from "../servers/script.ts";

const inProject = (path: string): string =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The grant that every server here needs. */
export const GRANTS: { run: string[] } = { run: [Deno.execPath()] };

let home: string | undefined;
let cache: string | undefined;

function scratchHome(): string {
  if (home === undefined) {
    const made = home = Deno.makeTempDirSync({ prefix: "toolfit-home-" });
    globalThis.addEventListener("unload", () => Deno.removeSync(made, { recursive: true }));
  }
  return home;
}

/** Variables that keep a Deno process out of the user's home, but let it use the package cache. */
export function isolatedEnvironment(): Record<string, string> {
  if (cache === undefined) {
    const info = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
    cache = JSON.parse(new TextDecoder().decode(info.stdout)).denoDir as string;
  }
  return { HOME: scratchHome(), DENO_DIR: cache, DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1" };
}

function denoRun(flags: string[], args: string[]): StdioServer {
  return {
    transport: "stdio",
    command: Deno.execPath(),
    args: ["run", "--quiet", ...flags, ...args],
    env: isolatedEnvironment(),
  };
}

/** Third-party code gets no network unless a test adds loopback. */
const WITH_PACKAGES = [
  `--config=${inProject("deno.json")}`,
  "--cached-only",
  "--allow-read",
  "--allow-write",
  "--allow-env",
  "--allow-sys",
];

/** Our own stdio server, behaving or misbehaving as its script says. */
export function scriptedServer(script: StdioScript = {}): StdioServer {
  return denoRun(["--no-config", "-A"], [
    inProject("tests/servers/stdio.ts"),
    JSON.stringify(script),
  ]);
}

/** A server on the official SDK: its first version, or its second with one era or both. */
export function sdkServer(kind: "v1" | "modern" | "both"): StdioServer {
  const file = `tests/servers/sdk-${kind === "v1" ? "v1" : "v2"}.ts`;
  return denoRun(WITH_PACKAGES, [inProject(file), kind]);
}

/** A real server from npm, on stdio. `filesystem` takes the folders that it may use. */
export function realServer(
  name: "everything" | "filesystem" | "memory",
  ...args: string[]
): StdioServer {
  const { imports } = JSON.parse(Deno.readTextFileSync(inProject("deno.json")));
  const spec = denoRun(WITH_PACKAGES, [imports[`@modelcontextprotocol/server-${name}`], ...args]);
  if (name === "memory") {
    spec.env!.MEMORY_FILE_PATH = join(scratchHome(), `${crypto.randomUUID()}.jsonl`);
  }
  return spec;
}

/** The real server-everything on a free loopback port. Use it with `await using`. */
export async function serveEverything(
  transport: "http" | "sse",
): Promise<{ url: string } & AsyncDisposable> {
  const spec = realServer("everything", transport === "http" ? "streamableHttp" : "sse");
  const loopback = ["--allow-net=127.0.0.1", `--preload=${inProject("tests/servers/loopback.ts")}`];
  const child = new Deno.Command(spec.command, {
    args: spec.args.toSpliced(1, 0, ...loopback),
    // Windows has no sockets without SYSTEMROOT.
    env: { ...spec.env, PORT: "0", SYSTEMROOT: Deno.env.get("SYSTEMROOT") ?? "" },
    clearEnv: true,
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  let printed = "";
  const drained = child.stdout.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => void (printed += text) }));
  const stop = async (): Promise<void> => {
    child.kill("SIGKILL");
    await Promise.all([child.status, drained]);
  };
  const port = await eventually(() => /port=(\d+);/.exec(printed)?.[1]).catch(async (error) => {
    await stop();
    throw error;
  });
  const url = `http://127.0.0.1:${port}/${transport === "http" ? "mcp" : "sse"}`;
  return { url, [Symbol.asyncDispose]: stop };
}

/** The end of a toolfit command line that grants and starts a server. */
export function commandLine({ command, args, env = {} }: StdioServer): string[] {
  const variables = Object.entries(env).flatMap(([name, value]) => ["--env", `${name}=${value}`]);
  return [`--allow-run=${command}`, ...variables, "--", command, ...args];
}

/** Waits for `look` to find something. The limit is only there so that a failing test ends. */
export async function eventually<T>(look: () => T | undefined | false): Promise<T> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    const found = look();
    if (found !== undefined && found !== false) return found;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  assert.fail(`Never happened: ${look}`);
}

/** Pass `pidFile` to `scriptedServer`, to learn what was started and that it is gone. */
export class ProcessWatch {
  readonly pidFile: string = join(scratchHome(), `${crypto.randomUUID()}.pids`);

  /** The id of every process that was started, in order. */
  started(): number[] {
    try {
      return Deno.readTextFileSync(this.pidFile).split("\n").filter(Boolean).map(Number);
    } catch {
      return [];
    }
  }

  running(): number[] {
    return this.started().filter(isRunning);
  }

  assertAllGone(): void {
    assert.notDeepEqual(this.started(), [], "no process was started");
    assert.deepEqual(this.running(), [], "processes were left");
  }
}

function isRunning(pid: number): boolean {
  const windows = Deno.build.os === "windows";
  const { stdout } = windows
    ? new Deno.Command("tasklist", { args: ["/nh", "/fi", `pid eq ${pid}`] }).outputSync()
    : new Deno.Command("ps", { args: ["-o", "stat=", "-p", `${pid}`] }).outputSync();
  const row = new TextDecoder().decode(stdout).trim();
  // A zombie has ended, and only waits for an init process that a container may lack.
  return windows ? row.includes(` ${pid} `) : row !== "" && !row.startsWith("Z");
}
