import type {
  BatchReport,
  ProbeCheck,
  ProbeReport,
  SkippedTool,
  ToolCallResult,
} from "../../probe/types.ts";
import { count, counted, tallyOf } from "../layout.ts";

/** The check under which the calls are listed. */
export const CALLS_CHECK = "Tool call dry-run";

const SKIP_HINTS = new Map([
  ["may-write", "To call these, name them in a --tools-file, or use --probe-tools=all."],
  ["no-input", "Give the input in a sidecar; --init writes one."],
]);

/** A time as people read it: `0.4 ms`, `1,392 ms`. */
function duration(milliseconds: number): string {
  return `${milliseconds < 10 ? milliseconds.toFixed(1) : count(milliseconds)} ms`;
}

/** How long a probe took; nothing where the server was never tried. */
export function totalTime({ totalLatencyMs }: ProbeReport): string {
  return totalLatencyMs === 0 ? "" : duration(totalLatencyMs);
}

/** Whether a check only repeats what one of the calls listed under it says. */
export function repeatsACall({ name, code }: ProbeCheck, report: ProbeReport): boolean {
  return name === CALLS_CHECK && (report.toolCallResults ?? []).some((call) => call.code === code);
}

/** How long a step took: its percentiles where it was repeated. */
export function timing({ latencyMs, p50LatencyMs, p99LatencyMs }: Partial<ProbeCheck>): string {
  if (p50LatencyMs === undefined || p99LatencyMs === undefined) {
    return latencyMs === undefined ? "" : duration(latencyMs);
  }
  return `p50 ${duration(p50LatencyMs)}, p99 ${duration(p99LatencyMs)}`;
}

/** What was measured of a call, leaving out what does not apply. */
export function callFacts(call: ToolCallResult): string[] {
  const { code, resultTokens, source, retries } = call;
  return code === "tool-missing" ? [] : [
    timing(call),
    resultTokens === undefined ? "" : counted(resultTokens, "token"),
    source === "sidecar" ? source : "",
    retries === undefined ? "" : counted(retries, "retry", "retries"),
  ].filter(Boolean);
}

/** How the skipped tools could be called. */
export function skipHints(skipped: readonly SkippedTool[]): string[] {
  const codes = new Set(skipped.map(({ code }) => code));
  return [...codes].flatMap((code) => SKIP_HINTS.get(code) ?? []);
}

/** A batch in a few words: `3 servers: 2 passed, 1 failed`. */
export function serverTally({ servers }: BatchReport): string {
  const statuses = servers.map(({ report }) => `${report.overallStatus}ed`);
  const tally = tallyOf(statuses, ["passed", "warned", "failed"]);
  return [counted(servers.length, "server"), tally].filter(Boolean).join(": ");
}
