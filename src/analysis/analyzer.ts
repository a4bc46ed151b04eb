import { withoutAbsent } from "../manifest/json.ts";
import type { Manifest } from "../manifest/types.ts";
import type { ProfiledTool } from "../risk/types.ts";
import { checkPack, checkServer, checkServers, settleFindings } from "../rules/check.ts";
import type { Finding, Waiver } from "../rules/types.ts";
import { createSelector } from "../select/select.ts";
import {
  type Choice,
  type NearMiss,
  PROFILES,
  type Selection,
  type SelectionOptions,
  type Selector,
  type UnmatchedGlob,
} from "../select/types.ts";
import { countTokens, ENCODING } from "../tokens/count.ts";
import { type ProfileCache, Profiler } from "./profile.ts";
import { recommend } from "./recommend.ts";
import { breakDown, summarize, windowShare } from "./totals.ts";
import type { Analysis, AnalyzedTool, AnalyzeOptions, ProfileOutcome } from "./types.ts";

/** A server with all that is known of it before any task is considered. */
export interface MeasuredServer {
  server: string;
  manifest: Manifest;
  tools: ProfiledTool[];
  /** Each tool's cost as sent, where `tools` holds its cost when compacted. */
  sentTokens?: number[];
  findings: Finding[];
}

/** What is asked of one server. */
export interface ServerRequest {
  /** With the defaults filled in. */
  selection: SelectionOptions;
  waivers?: Waiver[];
}

/** What holds for all servers of one analysis. */
export interface SharedRequest {
  contextWindow?: number;
  unmatchedGlobs: UnmatchedGlob[];
}

/** One server's part of a selection, which is made under each profile. */
interface Chosen {
  byProfile: Selection[];
  selection: Selection;
  /** The index of its first tool among those that competed. */
  offset: number;
}

/** Measures, classifies and checks a server. It is done once, so that another task costs little. */
export function measure(
  manifest: Manifest,
  options: Pick<AnalyzeOptions, "effects" | "compact">,
  cache?: ProfileCache,
): MeasuredServer {
  const profiler = new Profiler(manifest, options, cache);
  const tools = profiler.profileAll();
  const sentTokens = options.compact ? manifest.tools.map((tool) => countTokens(tool)) : undefined;
  const findings = checkServer({ manifest, tools }, ({ tool }) => profiler.findingsOf(tool));
  return { server: manifest.server, manifest, tools, sentTokens, findings };
}

/** Analyzes servers that share a task, a profile and a budget, and whose tools so compete. */
export class Analyzer {
  readonly #servers: readonly MeasuredServer[];
  readonly #selector: Selector;

  constructor(servers: readonly MeasuredServer[]) {
    this.#servers = servers;
    this.#selector = createSelector(servers);
  }

  /** Each server's analysis, for one request each, and the notes on all of them. */
  analyze(
    requests: readonly ServerRequest[],
    shared: SharedRequest,
  ): { analyses: Analysis[]; notes: Selection["notes"] } {
    const byServer = requests.map(({ selection }) => selection);
    const byProfile = PROFILES.map((profile) =>
      this.#selector.select({ ...byServer[0], profile }, byServer)
    );
    const selection = byProfile[PROFILES.indexOf(byServer[0].profile!)];
    let offset = 0;
    const analyses = this.#servers.map((server, at) => {
      const analysis = describe(server, requests[at], { byProfile, selection, offset }, shared);
      offset += server.tools.length;
      return analysis;
    });
    return { analyses, notes: selection.notes };
  }
}

/** The findings that take several servers, among those that one agent loads together. */
export function checkTogether(
  servers: readonly { measured: MeasuredServer; analysis: Analysis }[],
): Finding[] {
  return checkServers(
    servers.map(({ measured }) => measured),
    servers.map(({ analysis: { tools } }) =>
      tools.toSorted((a, b) => a.index - b.index).map(({ selected }) => selected)
    ),
  );
}

function describe(
  measured: MeasuredServer,
  { selection: options, waivers }: ServerRequest,
  { byProfile, selection: chosen, offset }: Chosen,
  { contextWindow, unmatchedGlobs }: SharedRequest,
): Analysis {
  const end = offset + measured.tools.length;
  const keptBy = ({ choices }: Selection): boolean[] =>
    choices.slice(offset, end).map(({ selected }) => selected);
  const tools = chosen.order
    .filter((index) => index >= offset && index < end)
    .map((index) => describeTool(measured, index - offset, chosen.choices[index]));
  const summary = summarize(tools);
  const selection = { ...notesOn(measured, chosen.notes), unmatchedGlobs };
  const found = [...measured.findings, ...checkPack(measured, keptBy(chosen), options)];
  const findings = settleFindings(found, waivers);
  return withoutAbsent({
    version: 1,
    server: measured.server,
    encoding: ENCODING,
    incomplete: measured.manifest.incomplete,
    options,
    summary,
    contextWindow: windowShare(summary, contextWindow),
    recommendation: recommend({ summary, tools, options, selection, findings }),
    tools,
    selection,
    findings,
    breakdown: breakDown(tools),
    profiles: byProfile.map((selection, index) => ({
      profile: PROFILES[index],
      ...outcome(measured, keptBy(selection)),
    })),
  });
}

function describeTool(
  measured: MeasuredServer,
  index: number,
  { selected, reasons }: Choice,
): AnalyzedTool {
  const { tool, tokens, classification } = measured.tools[index];
  const { effect, risk, evidence, category, exposure } = classification;
  const cost = measured.sentTokens
    ? { tokens: measured.sentTokens[index], compactTokens: tokens }
    : { tokens };
  return {
    name: tool.name,
    ...cost,
    effect,
    risk,
    selected,
    evidence,
    reasons,
    category,
    exposure,
    index,
  };
}

function outcome(
  { tools, sentTokens }: MeasuredServer,
  kept: readonly boolean[],
): Omit<ProfileOutcome, "profile"> {
  const pack = tools.filter((_, index) => kept[index]);
  return {
    ...summarize(tools.map(({ tokens }, index) => ({
      tokens: sentTokens?.[index] ?? tokens,
      compactTokens: tokens,
      selected: kept[index],
    }))),
    highRiskCount: pack.filter(({ classification }) => classification.risk === "high").length,
    tools: pack.map(({ tool }) => tool.name),
  };
}

/** The notes without what concerns other servers' tools. */
function notesOn(
  { server, manifest }: MeasuredServer,
  notes: Selection["notes"],
): Selection["notes"] {
  const names = new Set(manifest.tools.map(({ name }) => name));
  const isOwn = (miss: NearMiss): boolean => (miss.server ?? server) === server;
  return {
    ...notes,
    prohibitions: notes.prohibitions.map((prohibition) => ({
      ...prohibition,
      tools: prohibition.tools.filter((name) => names.has(name)),
    })),
    heldBack: notes.heldBack.filter(isOwn),
    runnersUp: notes.runnersUp.filter(isOwn),
  };
}
