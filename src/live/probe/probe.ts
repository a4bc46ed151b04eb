import { oneOf, type ToolfitError } from "../../manifest/errors.ts";
import type { JsonObject } from "../../manifest/json.ts";
import { descriptionOf, isTool } from "../../manifest/tool.ts";
import {
  checkCalls,
  checkCatalog,
  checkEntries,
  checkMessageFormat,
  type CheckResult,
  checkSchemas,
  checkStrayOutput,
  checkToolList,
} from "../../probe/checks.ts";
import { finishReport, type ReportDraft } from "../../probe/report.ts";
import { percentiles } from "../../probe/status.ts";
import { StderrLog } from "../../probe/stderr.ts";
import type { ProbeProblem, ProbeReport, ProbeSettings } from "../../probe/types.ts";
import { checkConnect, PROBE_SETTINGS } from "../arguments.ts";
import { connect } from "../connect.ts";
import type { Connection, PagedList } from "../connection.ts";
import { shellQuote } from "../grants.ts";
import { createRedactor } from "../redact.ts";
import { secretsOf } from "../secrets.ts";
import type { ConnectOptions, Target } from "../target.ts";
import { settlesWithin } from "../time.ts";
import { causeOf, since, type Timed, timed } from "./timing.ts";

/** How to connect, and what to check. Here `timeoutMs` defaults to 10,000. */
export interface ProbeOptions extends ConnectOptions, ProbeSettings {}

/** How long each of a probe's requests may take, unless it is told otherwise. */
export const PROBE_TIMEOUT_MS = 10_000;

/** The values of `probeTools`. */
export const CALL_MODES: readonly string[] = ["read", "listed", "all"];

const NOT_STARTED = ["command-not-found", "folder-not-found", "cannot-start"];

const QUICK_START_MS = 50;
const MAX_REJECTIONS = 10;

type Results = [method: string, result: JsonObject][];

/** A probe under way. */
interface ProbeRun {
  draft: ReportDraft;
  options: ProbeOptions;
  stderr: StderrLog;
  /** The results to judge at the end. Those of calls are judged with each call. */
  results: Results;
}

/**
 * Checks that a server works: the handshake, discovery, schemas and, on request, calls. A broken
 * server gives a report that says why. Only a missing grant or a bad option rejects.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { probe } from "@toolfit/toolfit/live";
 *
 * const command = Deno.execPath();
 * const spec = { transport: "stdio" as const, command, args: ["eval", "Deno.exit(3)"] };
 *
 * const report = await probe({ spec }, { grants: { run: [command] } });
 * assert.equal(report.overallStatus, "fail");
 * assert.equal(report.checks[1].code, "server-exited");
 * ```
 */
export async function probe(target: Target, options: ProbeOptions = {}): Promise<ProbeReport> {
  checkConnect(target, options, PROBE_SETTINGS);
  if (options.probeTools !== undefined) oneOf("--probe-tools", options.probeTools, CALL_MODES);
  const start = performance.now();
  const timestamp = new Date().toISOString();
  const stderr = new StderrLog(options.stderr);
  const results: Results = [];
  const connecting = timed(() =>
    connect(target, {
      ...options,
      timeoutMs: options.timeoutMs ?? PROBE_TIMEOUT_MS,
      onStderr: (line) => stderr.add(line),
      onResult: (method, result) =>
        void (method === "tools/call" || results.push([method, result])),
    })
  );
  let redact = createRedactor(secretsOf(target, options));
  const { spec } = target;
  const address = spec.transport === "stdio"
    ? shellQuote([spec.command, ...spec.args].map(redact))
    : spec.url;
  const label = target.name ?? address;
  const draft: ReportDraft = { target: label, timestamp, checks: [], tools: [], totalLatencyMs: 0 };
  const run = { draft, options, stderr, results };

  // The SDK loads while a slow server starts, and never delays the timing of a quick one.
  if (!await settlesWithin(connecting, QUICK_START_MS)) await import("./replies.ts");
  const connected = await connecting;
  const { error, latencyMs } = connected;
  if (error !== undefined && NOT_STARTED.includes(error.code)) {
    record(run, "Target resolution", failure(error, stderr));
  } else {
    record(run, "Target resolution", { status: "pass", message: address });
    const outcome = error === undefined
      ? recordHandshake(draft, connected.value)
      : failure(error, stderr);
    record(run, "MCP protocol handshake", { ...outcome, latencyMs });
  }
  if (error === undefined) {
    redact = connected.value.redact;
    try {
      await checkServer(connected.value, run);
      draft.totalLatencyMs = since(start);
    } finally {
      await connected.value.close();
    }
    const { noise, noiseCount, flaws } = connected.value.output();
    const rejected = await rejectedResults(connected.value, run);
    record(run, "Message format", checkMessageFormat([...flaws, ...rejected]));
    record(run, "Server output", checkStrayOutput(noise, noiseCount));
    // The standard error of a server that died is already given as the cause.
    const died = [...draft.checks, ...draft.toolCallResults ?? []].some(hasExited);
    if (!died) record(run, "Server stderr", stderr.outcome());
  } else draft.totalLatencyMs = since(start);
  return finishReport({ ...draft, stderr: stderr.lines }, redact);
}

/** What the SDKs reject, less the entries of a list whose own check has failed already. */
async function rejectedResults(connection: Connection, run: ProbeRun): Promise<string[]> {
  const { resultProblems } = await import("./replies.ts");
  const isKnown = (problem: string): boolean => {
    const noun = /^\/(tool|resource|prompt)s\//.exec(problem)?.[1];
    return noun !== undefined && run.draft.checks.some(({ code }) => code === `invalid-${noun}`);
  };
  const problems = run.results.flatMap(([method, result]) =>
    resultProblems(connection.protocolVersion, method, result)
      .filter((problem) => !isKnown(problem))
      .map((problem) => `The reply to ${method}: ${problem}`)
  );
  return [...new Set(problems)].slice(0, MAX_REJECTIONS);
}

function hasExited({ code }: ProbeProblem): boolean {
  return code === "server-exited";
}

function record({ draft }: ProbeRun, name: string, outcome: CheckResult | undefined): void {
  if (outcome !== undefined) draft.checks.push({ name, ...outcome });
}

function recordHandshake(draft: ReportDraft, connection: Connection): CheckResult {
  const { serverInfo: { name = "", version = "" }, protocolVersion, transport } = connection;
  draft.serverInfo = { name, version, capabilities: Object.keys(connection.capabilities) };
  draft.protocolVersion = protocolVersion;
  const server = `${name || "An unnamed server"}${version && ` v${version.replace(/^v/, "")}`}`;
  return { status: "pass", message: `${server}, MCP ${protocolVersion} over ${transport}` };
}

async function checkServer(connection: Connection, run: ProbeRun): Promise<void> {
  const { draft, options, stderr } = run;
  const gone = (): boolean => draft.checks.some(hasExited);
  const calling = options.probeTools !== undefined || options.sidecar !== undefined;

  const entries = await discoverTools(connection, run);
  const tools = entries?.filter(isTool) ?? [];
  draft.tools = tools.map((tool) => ({ name: tool.name, description: descriptionOf(tool) }));
  if (entries?.length) {
    record(run, "Tool schema validation", checkSchemas(entries, connection.redact));
  }
  const names = tools.map(({ name }) => name);
  if (entries) record(run, "Tool catalog policy", checkCatalog(names, options));

  for (const [name, noun] of [["Resources", "resource"], ["Prompts", "prompt"]] as const) {
    if (!connection.capabilities[`${noun}s`] || gone()) continue;
    const listed = await timed(() => connection.list(`${noun}s`));
    record(run, `${name} discovery`, judgeList(listed, stderr, (all) => checkEntries(all, noun)));
  }

  if (!calling || !entries || gone()) return;
  // The classifier, the validator and the tokenizer load only for a probe that makes calls.
  const { callTools } = await import("./calls.ts");
  const { results, skipped } = await callTools(connection, tools, options, stderr);
  [draft.toolCallResults, draft.skippedTools] = [results, skipped];
  record(run, "Tool call dry-run", checkCalls(results, skipped));
}

async function discoverTools(
  connection: Connection,
  run: ProbeRun,
): Promise<unknown[] | undefined> {
  const declared = Boolean(connection.capabilities.tools);
  const latencies: number[] = [];
  let listed: Timed<PagedList>;
  const earlier = run.results.length;
  do {
    run.results.length = earlier;
    listed = await timed(() => connection.list("tools", { expected: run.options.expectedTools }));
    latencies.push(listed.latencyMs);
  } while (
    latencies.length < (run.options.repeat ?? 1) && !listed.error && !listed.value.incomplete
  );
  record(run, "Tools discovery", {
    ...judgeList(listed, run.stderr, ({ length }) => checkToolList(length, declared)),
    latencyMs: latencies[0],
    ...percentiles(latencies),
  });
  return listed.error ? undefined : listed.value.items;
}

function judgeList(
  listed: Timed<PagedList>,
  stderr: StderrLog,
  judge: (entries: unknown[]) => CheckResult,
): CheckResult {
  const { latencyMs } = listed;
  if (listed.error) return { ...failure(listed.error, stderr), latencyMs };
  const { items, incomplete } = listed.value;
  return { ...incomplete ? failure(incomplete, stderr) : judge(items), latencyMs };
}

function failure(error: ToolfitError, stderr: StderrLog): CheckResult {
  const { code, remedy } = error;
  const outcome = { status: "fail", message: causeOf(error), code, remedy } as const;
  if (!["server-exited", "timeout", "stdout-noise"].includes(code)) return outcome;
  const { cause, tail } = stderr;
  if (tail.some((line) => /^npm (error|ERR!) (code E404|404)/.test(line))) {
    return {
      ...outcome,
      message: "npm has no such package, or it is private",
      code: "package-not-found",
      details: tail.filter((line) => /Not Found/i.test(line)).slice(0, 1),
      remedy: "Check its name. Write a script as ./server.js, and a command after --",
    };
  }
  const message = outcome.message + (cause === undefined ? "" : `: ${cause.trim()}`);
  return { ...outcome, message, details: tail.length === 1 && tail[0] === cause ? [] : tail };
}
