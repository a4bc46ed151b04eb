// Runs scenarios of the official conformance suite, each by name and under a time limit.

import { fileURLToPath } from "node:url";
import { isolatedEnvironment } from "../support/servers.ts";

const SUITE = "npm:@modelcontextprotocol/conformance@0.2.0-alpha.12";
const TIME_LIMIT_MS = 60_000;
const AT_ONCE = 2;

export const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** One run of the suite's command line. */
export interface Scenario {
  name: string;
  args: string[];
}

/** Prints a line for each scenario and the output of those that fail. Says whether all passed. */
export async function runScenarios(scenarios: readonly Scenario[]): Promise<boolean> {
  const fetched = await new Deno.Command(Deno.execPath(), {
    args: ["cache", "--quiet", "--no-config", SUITE],
  }).spawn().status;
  if (!fetched.success) return false;
  const waiting = [...scenarios];
  let failed = 0;
  await Promise.all(Array.from({ length: AT_ONCE }, async () => {
    for (let scenario; (scenario = waiting.shift());) {
      const { passed, output } = await run(scenario);
      console.log(`${passed ? "ok    " : "FAILED"} ${scenario.name}${passed ? "" : `\n${output}`}`);
      if (!passed) failed++;
    }
  }));
  console.log(`conformance: ${scenarios.length - failed} passed, ${failed} failed`);
  return failed === 0;
}

async function run({ args }: Scenario): Promise<{ passed: boolean; output: string }> {
  const scratch = await Deno.makeTempDir({ prefix: "toolfit-conformance-" });
  try {
    const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: [
        "run",
        "--no-config",
        "--cached-only",
        "--allow-net=localhost,127.0.0.1",
        ...["read", "write", "env", "sys", "run"].map((kind) => `--allow-${kind}`),
        `--preload=${here("../servers/loopback.ts")}`,
        SUITE,
        ...args,
      ],
      cwd: scratch,
      env: { ...isolatedEnvironment(), HOME: scratch, PATH: Deno.env.get("PATH") ?? "" },
      clearEnv: true,
      signal: AbortSignal.timeout(TIME_LIMIT_MS),
    }).output();
    const output = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("");
    // A scenario that made no check has shown nothing.
    return { passed: success && /Passed: [1-9]\d*\/\d+, 0 failed/.test(output), output };
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}
