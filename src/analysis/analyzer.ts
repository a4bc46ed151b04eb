import { groupBy } from "../manifest/collections.ts";
import { withoutAbsent } from "../manifest/json.ts";
import type { Manifest } from "../manifest/types.ts";
import type { ProfiledTool } from "../risk/types.ts";
import { checkPack, checkServer, checkServers, settleFindings } from "../rules/check.ts";
import type { Finding } from "../rules/types.ts";
import { resolveSelection } from "../select/options.ts";
import { createSelector } from "../select/select.ts";
import {
  type NearMiss,
  PROFILES,
  type Selection,
  type SelectionNotes,
  type SelectionOptions,
  type Selector,
} from "../select/types.ts";
import { countTokens, ENCODING } from "../tokens/count.ts";
import { optionsFor } from "./overrides.ts";
import { profileTools } from "./profile.ts";
import { recommend } from "./recommend.ts";
import { breakDown, summarize, windowShare } from "./totals.ts";
import type {
  Analysis,
  AnalyzedTool,
  MultiAnalysis,
  ProfileOutcome,
  ServersOptions,
} from "./types.ts";

/** A server with all that is known of it before any task is considered. */
interface Subject {
  server: string;
  manifest: Manifest;
  tools: ProfiledTool[];
  /** Each tool's cost as sent, where `tools` holds its cost when compacted. */
  sentTokens?: number[];
  findings: Finding[];
  /** The index of its first tool among those of all servers. */
  offset: number;
}

/** One selection, and the same under each profile. */
interface Selections {
  options: SelectionOptions;
  chosen: Selection;
  byProfile: Selection[];
  contextWindow?: number;
}

/** Measures, classifies and checks servers once, so that trying another task costs little. */
export class Analyzer {
  readonly #subjects: Subject[];
  readonly #selector: Selector;

  constructor(
    manifests: readonly Manifest[],
    options: Pick<ServersOptions, "effects" | "compact" | "overrides"> = {},
  ) {
    let total = 0;
    this.#subjects = manifests.map((manifest) => {
      const tools = profileTools(manifest, optionsFor(manifest.server, options));
      const sentTokens = options.compact
        ? manifest.tools.map((tool) => countTokens(tool))
        : undefined;
      const offset = total;
      total += tools.length;
      const findings = checkServer({ manifest, tools });
      return { server: manifest.server, manifest, tools, sentTokens, findings, offset };
    });
    this.#selector = createSelector(this.#subjects);
  }

  /**
   * Chooses across all the servers for one task. Findings that take several servers are sought
   * within each of `groups`, the names of those that one agent loads. By default that is all.
   */
  analyze(
    given: Omit<ServersOptions, "effects" | "compact">,
    groups: readonly (readonly string[])[] = [this.#subjects.map(({ server }) => server)],
  ): MultiAnalysis & { servers: Analysis[] } {
    const options = resolveSelection(given);
    const byProfile = PROFILES.map((profile) => this.#selector.select({ ...options, profile }));
    const chosen = byProfile[PROFILES.indexOf(options.profile ?? PROFILES[0])];
    const kept = this.#subjects.map((subject) => keptBy(chosen, subject));
    const servers = this.#subjects.map((subject, index) => {
      const found = [...subject.findings, ...checkPack(subject, kept[index], options)];
      return describe(
        subject,
        { options, chosen, byProfile, contextWindow: given.contextWindow },
        settleFindings(found, optionsFor(subject.server, given).waivers),
      );
    });
    const shared = checkGroups(this.#subjects, kept, groups);
    const waived = [...groupBy(shared, ({ server }) => server)].flatMap(([server = "", found]) =>
      settleFindings(found, optionsFor(server, given).waivers)
    );
    const summary = summarize(servers.flatMap(({ tools }) => tools));
    return withoutAbsent({
      version: 1,
      summary,
      contextWindow: windowShare(summary, given.contextWindow),
      servers,
      selection: chosen.notes,
      findings: settleFindings(waived),
    });
  }
}

/** What several groups share is found in each, and told once. */
function checkGroups(
  subjects: readonly Subject[],
  kept: readonly boolean[][],
  groups: readonly (readonly string[])[],
): Finding[] {
  const found = groups.flatMap((names) => {
    const isMember = (_: unknown, index: number): boolean => names.includes(subjects[index].server);
    return checkServers(subjects.filter(isMember), kept.filter(isMember));
  });
  return [...new Map(found.map((finding) => [JSON.stringify(finding), finding])).values()];
}

function keptBy({ choices }: Selection, { tools, offset }: Subject): boolean[] {
  return tools.map((_, index) => choices[offset + index].selected);
}

function describe(subject: Subject, selections: Selections, findings: Finding[]): Analysis {
  const { options, chosen, byProfile } = selections;
  const [start, end] = [subject.offset, subject.offset + subject.tools.length];
  const tools = chosen.order
    .filter((index) => index >= start && index < end)
    .map((index) => describeTool(subject, index - start, chosen));
  const summary = summarize(tools);
  const selection = notesOn(subject, chosen.notes);
  return withoutAbsent({
    version: 1,
    server: subject.server,
    encoding: ENCODING,
    incomplete: subject.manifest.incomplete,
    options,
    summary,
    contextWindow: windowShare(summary, selections.contextWindow),
    recommendation: recommend({ summary, tools, options, selection, findings }),
    tools,
    selection,
    findings,
    breakdown: breakDown(tools),
    profiles: byProfile.map((selection, index) => ({
      profile: PROFILES[index],
      ...outcome(subject, keptBy(selection, subject)),
    })),
  });
}

function describeTool(subject: Subject, index: number, { choices }: Selection): AnalyzedTool {
  const { tool, tokens, classification } = subject.tools[index];
  const { effect, risk, evidence, category, exposure } = classification;
  const { selected, reasons } = choices[subject.offset + index];
  const cost = subject.sentTokens
    ? { tokens: subject.sentTokens[index], compactTokens: tokens }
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
  { tools, sentTokens }: Subject,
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
function notesOn({ server, manifest }: Subject, notes: SelectionNotes): SelectionNotes {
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
