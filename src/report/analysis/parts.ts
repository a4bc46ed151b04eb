// What the text and Markdown reports of one server and of several all say, as plain words.
import type {
  Analysis,
  AnalyzedTool,
  ClientCost,
  ClientInfo,
  MultiAnalysis,
  ServerFailure,
  Summary,
} from "../../analysis/types.ts";
import { groupBy } from "../../manifest/collections.ts";
import type { Finding } from "../../rules/types.ts";
import { hasGoalOrLimit } from "../../select/options.ts";
import type { NearMiss, SelectionNotes, SelectionOptions } from "../../select/types.ts";
import { commandLine } from "../command-line.ts";
import { count, counted, listSome } from "../layout.ts";
import type { ReportOptions } from "../next.ts";

/** How to write an analysis. */
export interface AnalysisOptions extends ReportOptions {
  /** The clients that load the server. */
  clients?: readonly ClientInfo[];
}

/** A note on the selection: what kind it is, what it says, and a flag that acts on it. */
export interface NoteRow {
  label: string;
  text: string;
  flag?: string;
}

/** Whether a saving is the user's own doing: the default limit on risk alone is not one. */
export function claimsSaving(analyses: readonly Analysis[]): boolean {
  return analyses.some(({ options, tools }) =>
    hasGoalOrLimit(options) || tools[0]?.compactTokens !== undefined
  );
}

/** What to add to a claimed saving, where some of the clients would not have paid for it all. */
export function deferralNote(
  analyses: readonly Analysis[],
  clients: readonly ClientInfo[] = [],
): string | undefined {
  const titles = clients.filter(({ defersTools }) => defersTools).map(({ title }) => title);
  if (titles.length === 0 || !claimsSaving(analyses)) return undefined;
  const defer = titles.length === 1 ? "defers tools by itself" : "defer tools by themselves";
  return `${
    titles.join(" and ")
  } ${defer}, sending a definition only when the model searches for it. ` +
    "There a pack limits what the agent can do, and saves far fewer tokens than this.";
}

/** What one set of servers costs. */
export interface CostRow extends Pick<ClientCost, "summary" | "contextWindow"> {
  /** The clients that load these servers, where others load different ones. */
  title?: string;
  servers?: string[];
  /** All of the tools, and the pack, each in a phrase. */
  all: string;
  pack: string;
}

/** What the servers cost: once for each set of clients that load the same ones, or else in all. */
export function costRows(
  result: Analysis | MultiAnalysis,
  analyses: readonly Analysis[],
): CostRow[] {
  const row = (
    { summary, contextWindow: window }: Analysis | MultiAnalysis | ClientCost,
  ): CostRow => ({
    summary,
    contextWindow: window,
    all:
      `${counted(summary.allTools, "tool")}, ${counted(summary.allTokens, "token")} (o200k_base)` +
      (window ? `; ${window.allPercent}% of a ${count(window.tokens)}-token window` : ""),
    pack: packTotals(summary, claimsSaving(analyses)),
  });
  const clients = "clients" in result && result.clients || [];
  const groups = groupBy(clients, ({ servers, summary }) => JSON.stringify([servers, summary]));
  if (groups.size < 2) return [row(result)];
  return [...groups.values()].map((group) => {
    const [{ servers }, titles] = [group[0], group.map(({ title }) => title).join(", ")];
    return { ...row(group[0]), servers, title: `${titles}: ${counted(servers.length, "server")}` };
  });
}

/** `8 tools, 2,104 tokens, 91.7% saved` */
export function packTotals(summary: Summary, withSaving: boolean): string {
  const { selectedCount, selectedTokens, savingsPercent } = summary;
  const totals = `${counted(selectedCount, "tool")}, ${counted(selectedTokens, "token")}`;
  return withSaving ? `${totals}, ${savingsPercent}% saved` : totals;
}

/** The task and the limits, in a phrase. The task is the user's text, and not yet escaped. */
export function describeOptions(
  { task, preset, called, profile, risk, maxTokens, maxTools }: SelectionOptions,
): string {
  const aims = [
    task === undefined ? preset && `preset ${preset}` : `"${task}"`,
    called && `${counted(called.length, "tool")} seen in call logs`,
  ].filter(Boolean);
  const limits = [
    `${profile} profile`,
    `${risk === "high" ? "any" : risk} risk`,
    maxTokens !== undefined && `at most ${counted(maxTokens, "token")}`,
    maxTools !== undefined && `at most ${counted(maxTools, "tool")}`,
  ].filter(Boolean);
  return `${aims.join(" and ") || "none, so all that the limits allow"} (${limits.join(", ")})`;
}

/** What the selection understood, held back and missed, with at most `max` tools of each kind. */
export function noteRows(notes: SelectionNotes, max: number): NoteRow[] {
  const nameOf = ({ server, tool }: NearMiss): string =>
    server === undefined ? tool : `${server}/${tool}`;
  const misses = (label: string, all: readonly NearMiss[]): NoteRow[] => [
    ...all.slice(0, max).map((miss) => ({
      label,
      // The flag names the tool already, unless it lifts a limit.
      text: miss.flag[0] === "--include" && miss.server === undefined
        ? miss.reason
        : `${nameOf(miss)}: ${miss.reason}`,
      flag: commandLine(miss.flag),
    })),
    ...all.length > max ? [{ label, text: `and ${all.length - max} more` }] : [],
  ];
  return [
    ...notes.prohibitions.map(({ phrase, meaning, tools }) => ({
      label: "Forbidden",
      text: `"${phrase}" means ${meaning}; it removes ${listSome(tools, max) || "no tool"}`,
    })),
    ...misses("Held back", notes.heldBack),
    ...misses("Runners-up", notes.runnersUp).slice(0, max),
    ...notes.unmatched.length === 0 ? [] : [{
      label: "Unmatched",
      text: `no tool matched ${notes.unmatched.map((part) => `"${part}"`).join(", ")}`,
    }],
    ...notes.unmatchedGlobs.map(({ option, glob, nearest }) => ({
      label: "Unmatched",
      text: `--${option} ${glob} matches no tool${nearest ? `; did you mean ${nearest}?` : ""}`,
    })),
  ];
}

/** The servers that answered, and those that did not. */
export function splitServers(
  { servers }: MultiAnalysis,
): { answered: Analysis[]; failed: ServerFailure[] } {
  return {
    answered: servers.filter((server): server is Analysis => "summary" in server),
    failed: servers.filter((server): server is ServerFailure => "error" in server),
  };
}

/** Every finding of several servers, each marked with its server. */
export function allFindings(result: MultiAnalysis): Finding[] {
  const rank = ({ severity, waived }: Finding): number =>
    waived ? 3 : ["error", "warning", "note"].indexOf(severity);
  const own = splitServers(result).answered.flatMap(({ server, findings }) =>
    findings.map((finding) => ({ ...finding, server }))
  );
  return [...result.findings, ...own].sort((a, b) => rank(a) - rank(b));
}

/** The high-risk tools of several servers: those that run code, then those that destroy, first. */
export function riskiestTools(servers: readonly Analysis[]): (AnalyzedTool & { server: string })[] {
  const danger = ({ exposure, effect }: AnalyzedTool): number =>
    (exposure.runsCode ? 2 : 0) + (effect === "destructive" ? 1 : 0);
  // Among equals, servers take turns, so that one large server does not fill a short list.
  return servers
    .flatMap(({ server, tools }) =>
      tools.filter(({ risk }) => risk === "high").sort((a, b) => danger(b) - danger(a))
        .map((tool, turn) => ({ ...tool, server, turn }))
    )
    .sort((a, b) => danger(b) - danger(a) || a.turn - b.turn);
}
