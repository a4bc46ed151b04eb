// Signals a server together with all that it started, by the best means that there is.

import { isPermitted } from "../permissions.ts";
import { serverEnvironment } from "./environment.ts";

export interface ProcessTree {
  /** Whether more than the direct child can be reached. */
  readonly whole: boolean;
  /** Sends a signal, and says whether any process was there to take it. */
  signal(signal: "SIGTERM" | "SIGKILL"): boolean;
}

/** The program that Deno's scoped `--allow-run` must also name for a whole tree to be ended. */
export const TREE_KILLER: string = Deno.build.os === "windows" ? "taskkill" : "kill";

/** Ask before the child ends: without a process group, its children cannot be found afterwards. */
export function processTree(child: Deno.ChildProcess, running: () => boolean): ProcessTree {
  const { pid } = child;
  const signalChild = (signal: Deno.Signal): boolean => succeeds(() => child.kill(signal));
  if (Deno.build.os !== "windows" && isPermitted({ name: "run" })) {
    const signalGroup = (signal: Deno.Signal): boolean => succeeds(() => Deno.kill(-pid, signal));
    // Runtimes that cannot spawn detached leave the child in our group, and it has none.
    if (!running() || signalGroup("SIGCONT")) return { whole: true, signal: signalGroup };
    const descendants = descendantsOf(pid);
    return {
      whole: true,
      signal: (signal) =>
        [signalChild(signal), ...descendants.map((id) => succeeds(() => Deno.kill(id, signal)))]
          .includes(true),
    };
  }
  if (!isPermitted({ name: "run", command: TREE_KILLER })) {
    return { whole: false, signal: signalChild };
  }
  return {
    whole: true,
    signal: (signal) => {
      // Windows gives a dead process's id away quickly.
      if (Deno.build.os === "windows" && !running()) return false;
      const args = Deno.build.os === "windows"
        ? ["/pid", `${pid}`, "/t", "/f"]
        : ["-s", signal.slice(3), "--", `-${pid}`];
      return run(TREE_KILLER, args) !== undefined || signalChild(signal);
    },
  };
}

function descendantsOf(root: number): number[] {
  const children = new Map<number, number[]>();
  for (const row of (run("ps", ["-A", "-o", "pid=", "-o", "ppid="]) ?? "").split("\n")) {
    const [pid, parent] = row.trim().split(/\s+/).map(Number);
    children.set(parent, [...children.get(parent) ?? [], pid]);
  }
  const found = new Set(children.get(root));
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child);
  return [...found];
}

/** The output of a system tool, or nothing when it failed. */
function run(command: string, args: string[]): string | undefined {
  try {
    // A scoped permission refuses a child that would inherit `LD_*`.
    const env = serverEnvironment({ windows: Deno.build.os === "windows" });
    const { success, stdout } = new Deno.Command(command, { args, env, clearEnv: true })
      .outputSync();
    return success ? new TextDecoder().decode(stdout) : undefined;
  } catch {
    return undefined;
  }
}

function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
