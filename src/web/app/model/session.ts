// The active sources, analyzed for the choices of the moment.
import type { AnalyzedTool, AnalyzeOptions } from "../../../analysis/types.ts";
import { allFindings } from "../../../report/analysis/parts.ts";
import type { Finding } from "../../../rules/types.ts";
import { mapOptions, resolveSelection, selectionIn } from "../../../select/options.ts";
import type { SelectionOptions } from "../../../select/types.ts";
import { Session } from "../../../workflow/session.ts";
import type { AnalysisRun } from "../../../workflow/types.ts";
import { type Choices, optionsFrom, withChoiceOn, withoutChoiceOn } from "./choices.ts";
import type { Source } from "./source.ts";

// The first tasks take several times as long as later ones, while the browser compiles patterns and
// code. With many tools that is felt in typing, so it is paid once, when they are loaded.
const MANY_TOOLS = 300;
const WARM_UP_TASKS = [
  'Find the report named "Q3" and update it, but don\'t delete or send anything.',
  "Which pages changed last week? Read only: never edit files or run commands.",
  "Create a record for each new message, then close it without changing the settings.",
  "Search the project, open the first result and add a comment. Leave the other items alone.",
];
let isWarm = false;

/** One tool of one source. */
export interface Row extends AnalyzedTool {
  /** Stays the same while the choices change. */
  id: string;
  source: Source;
  /** What it costs as sent. `tokens` is what it costs as listed, so compacted where that is on. */
  sentTokens: number;
}

export interface PageAnalysis extends AnalysisRun<Source> {
  sources: readonly Source[];
  /** What a command line must say to get this result. */
  options: AnalyzeOptions;
  /** Whether all sources are saved packs, of which nothing has been chosen yet. */
  isAsSaved: boolean;
  /** Those of the pack first, each server's in order of relevance. */
  rows: Row[];
}

/** Measures and classifies sources once, and then analyzes them for any choices. */
export class PageSession {
  readonly #sources: readonly Source[];
  readonly #session: Session<Source>;

  constructor(sources: readonly Source[], { effects, compact }: Choices) {
    this.#sources = sources;
    const tools = sources.reduce((sum, { manifest }) => sum + manifest.tools.length, 0);
    this.#session = new Session(sources);
    if (!isWarm && tools >= MANY_TOOLS) {
      isWarm = true;
      for (const task of WARM_UP_TASKS) this.#session.analyze({ task, effects, compact });
    }
  }

  analyze(choices: Choices): PageAnalysis {
    const sources = this.#sources;
    const options = optionsFrom(choices, sources);
    const isAsSaved = sources.length > 0 && sources.every(({ pack }) => pack) &&
      !selectionIn(options);
    const run = this.#session.analyze(options);
    const rows = run.servers
      .flatMap(({ analysis: { tools } }, at) =>
        tools.map((tool, place) => ({
          ...tool,
          tokens: tool.compactTokens ?? tool.tokens,
          sentTokens: tool.tokens,
          reasons: isAsSaved && tool.selected ? ["in the saved pack"] : tool.reasons,
          id: `${tool.index} ${sources[at].file}`,
          source: sources[at],
          place,
        }))
      )
      .sort((a, b) => Number(b.selected) - Number(a.selected) || a.place - b.place);
    return { ...run, sources, options, isAsSaved, rows };
  }

  /** The choices after a tick box is clicked. An unticked tool stays out, whatever the task becomes. */
  toggled(choices: Choices, row: Row): Choices {
    const { rows } = this.analyze(choices);
    const plain = withoutChoiceOn(choices, row, rows);
    if (row.selected) return withChoiceOn(plain, "exclude", row, rows);
    const isKept = this.analyze(plain).rows.some(({ id, selected }) => id === row.id && selected);
    return isKept ? plain : withChoiceOn(plain, "include", row, rows);
  }
}

/** The options in force, a saved pack's own included. One in which the lists differ is `null`. */
export type InForce = { [Name in keyof SelectionOptions]?: SelectionOptions[Name] | null };

export function optionsInForce({ servers, options }: PageAnalysis): InForce {
  if (servers.length === 0) return resolveSelection(options);
  return mapOptions((_, name) => {
    const values = servers.map(({ options }) => options.stored[name]);
    return new Set(values.map((value) => JSON.stringify(value))).size > 1 ? null : values[0];
  });
}

/** A finding, with the list that it is about where that is sure: two may share a server name. */
export type SourcedFinding = Finding & { source?: Source };

/** Every finding, the most severe first. */
export function findingsIn({ result, servers: analyzed, sources }: PageAnalysis): SourcedFinding[] {
  const servers = analyzed.map(({ analysis }, at) => ({
    ...analysis,
    findings: analysis.findings.map((finding) => ({ ...finding, source: sources[at] })),
  }));
  return allFindings({ ...result, servers });
}

/** The rows that a note or a finding may mean by a tool's name. */
export function rowsNamed({ rows }: PageAnalysis, name: string, server?: string): Row[] {
  return rows.filter((row) =>
    row.name === name && (server === undefined || row.source.manifest.server === server)
  );
}
