// Signals a server together with all that it started, by the best means that there is.

import { ifPossible, succeeds } from "../failure.ts";
import { statOf } from "../files.ts";
import { isPermitted, readVariable, WINDOWS } from "../permissions.ts";
import { serverEnvironment } from "./environment.ts";

export interface ProcessTree {
  /** Whether more than the direct child can be reached. */
  readonly whole: boolean;
  /** Sends a signal, and says whether any process was there to take it. */
  signal(signal: "SIGTERM" | "SIGKILL"): boolean;
}

/** The program that Deno's scoped `--allow-run` must also name for a whole tree to be ended. */
export const TREE_KILLER: string = WINDOWS ? "taskkill" : "kill";

/** Ask before the child ends: what has left its process group cannot be found afterwards. */
export function processTree(child: Deno.ChildProcess, running: () => boolean): ProcessTree {
  const { pid } = child;
  const signalChild = (signal: Deno.Signal): boolean => succeeds(() => child.kill(signal));
  if (!WINDOWS && isPermitted({ name: "run" })) {
    const send = (id: number, signal: Deno.Signal): boolean =>
      succeeds(() => Deno.kill(id, signal));
    // Runtimes that cannot spawn detached leave the child in our group, and it has none.
    const hasGroup = !running() || send(-pid, "SIGCONT");
    // Some leave the group, as browsers do. A second SIGTERM makes many skip their clean-up.
    const outsiders = running() ? descendantsOf(pid).filter(({ group }) => group !== pid) : [];
    return {
      whole: true,
      signal(signal): boolean {
        const first = hasGroup ? send(-pid, signal) : signalChild(signal);
        return [first, ...outsiders.map(({ id }) => send(id, signal))].includes(true);
      },
    };
  }
  if (!isPermitted({ name: "run", command: TREE_KILLER })) {
    return { whole: false, signal: signalChild };
  }
  return {
    whole: true,
    signal: (signal) => {
      // Windows gives a dead process's id away quickly.
      if (WINDOWS && !running()) return false;
      const args = WINDOWS
        ? ["/pid", `${pid}`, "/t", "/f"]
        : ["-s", signal.slice(3), "--", `-${pid}`];
      return run(TREE_KILLER, args) !== undefined || signalChild(signal);
    },
  };
}

function descendantsOf(root: number): { id: number; group: number }[] {
  const rows = (run("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="]) ?? "").split("\n")
    .map((row) => row.trim().split(/\s+/).map(Number));
  const groups = new Map([[root, root]]);
  for (const known of groups.keys()) {
    for (const [id, parent, group] of rows) if (parent === known) groups.set(id, group);
  }
  return [...groups].slice(1).map(([id, group]) => ({ id, group }));
}

/** Never from `PATH`, which under npx or npm run starts with a folder of the project's. */
function systemTool(name: string): string | undefined {
  const root = readVariable("SYSTEMROOT") ?? "C:\\Windows";
  const paths = WINDOWS
    ? [`${root}\\System32\\${name}.exe`]
    : ["/bin", "/usr/bin", "/run/current-system/sw/bin"].map((folder) => `${folder}/${name}`);
  const permitted = paths.filter((path) => isPermitted({ name: "run", command: path }));
  const found = permitted.find((path) => !isPermitted({ name: "read", path }) || statOf(path));
  // A scoped permission for the name is the user's own grant of whatever it stands for.
  return found ?? (isPermitted({ name: "run" }) ? undefined : name);
}

/** The output of a system tool, or nothing when it failed. */
function run(name: string, args: string[]): string | undefined {
  const command = systemTool(name);
  if (command === undefined) return undefined;
  return ifPossible(() => {
    // A scoped permission refuses a child that would inherit `LD_*`.
    const env = serverEnvironment({ windows: WINDOWS });
    const { success, stdout } = new Deno.Command(command, { args, env, clearEnv: true })
      .outputSync();
    return success ? new TextDecoder().decode(stdout) : undefined;
  });
}
