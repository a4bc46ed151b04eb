import * as z from "zod";
import type * as types from "../../src/probe/types.ts";
import { count, type Members, object, text, texts, version } from "./shared.ts";

const status = z.enum(["pass", "warn", "fail"]);
const milliseconds = z.number().nonnegative();
const percentiles = {
  p50LatencyMs: milliseconds.optional(),
  p99LatencyMs: milliseconds.optional(),
};

const problem: Members<types.ProbeProblem> = {
  code: text.optional(),
  remedy: text.optional(),
  details: texts.optional(),
};

const report = object<types.ProbeReport>({
  version,
  target: text,
  timestamp: text,
  overallStatus: status,
  checks: z.array(object<types.ProbeCheck>({
    name: text,
    status,
    message: text,
    latencyMs: milliseconds.optional(),
    ...percentiles,
    ...problem,
  })),
  serverInfo: object({ name: text, version: text, capabilities: texts }).optional(),
  protocolVersion: text.optional(),
  tools: z.array(object({ name: text, description: text })),
  toolCallResults: z.array(object<types.ToolCallResult>({
    tool: text,
    status,
    latencyMs: milliseconds,
    source: z.enum(["auto", "sidecar"]),
    error: text.optional(),
    input: z.record(text, z.unknown()).optional(),
    resultTokens: count.optional(),
    calls: count.optional(),
    ...percentiles,
    retries: count.optional(),
    result: z.unknown().optional(),
    ...problem,
  })).optional(),
  skippedTools: z.array(object<types.SkippedTool>({ tool: text, code: text, reason: text }))
    .optional(),
  stderr: z.array(
    object<types.StderrLine>({
      level: z.enum(["debug", "info", "warning", "error", "fatal"]),
      text,
    }),
  ).optional(),
  totalLatencyMs: milliseconds,
}).meta({ id: "probe" });

/** What `probe` writes as JSON, for one server or for a batch. */
export const probeReport: z.ZodType = z.union([
  report,
  object<types.BatchReport>({
    version,
    overallStatus: status,
    servers: z.array(object({ name: text, report })),
  }),
]);
