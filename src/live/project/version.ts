// Asks `npx` or `uvx` which version they would run. Their own settings choose the registry.
import { tryParseJson } from "../../manifest/json.ts";
import type { RunPackage } from "../../policy/lock/start.ts";
import { installedPackage } from "../files.ts";
import { secretsOf } from "../secrets.ts";
import { track } from "../shutdown.ts";
import { launch } from "../stdio/launch.ts";
import { processTree } from "../stdio/tree.ts";
import { type ConnectOptions, DEFAULT_TIMEOUT_MS, type Target } from "../target.ts";
import { after } from "../time.ts";
import { Transcript } from "../transcript.ts";

/**
 * The newest version that an entry's package may have, or nothing when the runner does not say. It
 * takes the same grant as starting the server.
 */
export async function newestVersion(
  target: Target,
  named: RunPackage,
  options: ConnectOptions,
): Promise<string | undefined> {
  const { spec } = target;
  const { runner, name, wanted, before } = named;
  // The range goes through a shell.
  if (spec.transport !== "stdio" || !/^[\w.,^~<>=!|* +-]*$/.test(wanted)) return undefined;
  const transcript = new Transcript(secretsOf(target, options), {});
  if (target.sandbox !== undefined) {
    const { fetchedVersion } = await import("../sandbox/open.ts");
    return ifVersion(await fetchedVersion({ target, options, transcript }));
  }
  // npx prefers the project's own copy.
  const own = runner === "npx" && wanted === "" && installedPackage(spec.cwd ?? ".", name).version;
  if (own) return ifVersion(own);
  const range = /^(latest)?$/.test(wanted) ? "" : /^\d/.test(wanted) ? `==${wanted}` : wanted;
  const question = runner === "npx"
    ? ["--call", `npm view --json "${name}@${wanted || "latest"}" version`]
    : [
      ...["--isolated", ...spec.args.includes("--offline") ? [] : ["--refresh-package", name]],
      ...["--from", name + range, "python", "-I", "-c"],
      `import importlib.metadata as m; print('"' + m.version("${name}") + '"')`,
    ];
  const asked = { ...spec, args: [...spec.args.slice(0, before), ...question] };
  const child = launch(asked, { target, options, transcript });
  let running = true;
  const tree = processTree(child, () => running);
  const kill = (): void => void tree.signal("SIGKILL");
  const untrack = track({ kill });
  const cancelTimer = after(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, kill);
  await child.stdin.close().catch(() => {});
  const { stdout, success } = await child.output();
  running = false;
  cancelTimer();
  untrack();
  if (!success) return undefined;
  return [tryParseJson(new TextDecoder().decode(stdout))].flat()
    .flatMap((one) => ifVersion(one) ?? [])
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
}

function ifVersion(value: unknown): string | undefined {
  return typeof value === "string" && /^\d[\w.!+-]*$/.test(value) ? value : undefined;
}
