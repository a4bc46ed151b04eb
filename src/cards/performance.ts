import { ToolfitError } from "../manifest/errors.ts";
import { isObject, type JsonObject } from "../manifest/json.ts";
import type { CardPerformance } from "./types.ts";

/**
 * Latency by tool name, from a probe report or from a batch for the server that goes by one of
 * `names`. Only calls that passed count, since a refusal is often quicker than the work.
 */
export function performanceFrom(
  probed: unknown,
  { names, file }: { names: readonly unknown[]; file?: string },
): Record<string, CardPerformance> {
  const report = reportFor(probed, names, file);
  if (!isObject(report) || !Array.isArray(report.toolCallResults)) {
    throw new ToolfitError("This is not the report of a probe that called tools", {
      code: "no-tool-calls",
      remedy: "Save one with: toolfit probe <source> --probe-tools --repeat 20 --format json",
      file,
    });
  }
  const day = /^\d{4}-\d\d-\d\d/.exec(String(report.timestamp))?.[0];
  return Object.fromEntries(
    report.toolCallResults.filter(isObject).flatMap((call) => {
      const figures = call.status === "pass" ? figuresOf(call, day) : undefined;
      return typeof call.tool === "string" && figures ? [[call.tool, figures]] : [];
    }),
  );
}

function reportFor(probed: unknown, names: readonly unknown[], file?: string): unknown {
  if (!isObject(probed) || !Array.isArray(probed.servers)) return probed;
  const members = probed.servers.filter(isObject);
  const introducedAs = ({ report }: JsonObject): unknown =>
    isObject(report) && isObject(report.serverInfo) ? report.serverInfo.name : undefined;
  const member = members.find(({ name }) => names.includes(name)) ??
    members.find((candidate) => names.includes(introducedAs(candidate)));
  if (member !== undefined) return member.report;
  throw new ToolfitError(`The batch has no probe of "${names[0]}"`, {
    code: "server-not-probed",
    remedy: `Probe it too, or give --server-id one of: ${
      members.map(({ name }) => name).join(", ")
    }`,
    file,
  });
}

function figuresOf(call: JsonObject, day?: string): CardPerformance | undefined {
  const p50 = milliseconds(call.p50LatencyMs ?? call.latencyMs);
  const p99 = milliseconds(call.p99LatencyMs);
  if (p50 === undefined) return undefined;
  const calls = call.p50LatencyMs === undefined
    ? "1 probe call"
    : `${Number(call.calls) || "repeated"} probe calls`;
  return {
    p50_latency_ms: p50,
    ...(p99 !== undefined && { p99_latency_ms: p99 }),
    measurement_window: day === undefined ? calls : `${calls} on ${day}`,
  };
}

function milliseconds(value: unknown): number | undefined {
  const whole = typeof value === "number" ? Math.round(value) : NaN;
  return Number.isSafeInteger(whole) && whole >= 0 ? whole : undefined;
}
