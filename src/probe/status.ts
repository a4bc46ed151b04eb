import { tallyOf } from "../manifest/text.ts";
import type { BatchReport, ProbeReport, ProbeStatus } from "./types.ts";

/** The statuses, best first. */
export const STATUSES = ["pass", "warn", "fail"] as const;

/** The worst of some statuses; `pass` for none. */
export function worst(statuses: readonly ProbeStatus[]): ProbeStatus {
  return STATUSES.findLast((status) => statuses.includes(status)) ?? "pass";
}

/** How many there are of each status, as in `2 passed, 1 failed`. */
export function tally(statuses: readonly ProbeStatus[]): string {
  return tallyOf(statuses.map((status) => `${status}ed`), ["passed", "warned", "failed"]);
}

/** The median and 99th percentile by nearest rank, so that each is a time that was measured. */
export function percentiles(
  latencies: readonly number[],
): { p50LatencyMs?: number; p99LatencyMs?: number } {
  if (latencies.length < 2) return {};
  const sorted = latencies.toSorted((a, b) => a - b);
  const at = (percent: number): number => sorted[Math.ceil(sorted.length * percent / 100) - 1];
  return { p50LatencyMs: at(50), p99LatencyMs: at(99) };
}

/** The content of a shields.io endpoint file. */
export function badgeOf(
  report: ProbeReport | BatchReport,
): { schemaVersion: 1; label: string; message: string; color: string } {
  const { overallStatus } = report;
  const message = "servers" in report
    ? tally(report.servers.map((server) => server.report.overallStatus)) || "no servers"
    : { pass: "passing", warn: "warnings", fail: "failing" }[overallStatus];
  const color = { pass: "brightgreen", warn: "yellow", fail: "red" }[overallStatus];
  return {
    schemaVersion: 1,
    label: "servers" in report ? "MCP servers" : "MCP server",
    message,
    color,
  };
}
