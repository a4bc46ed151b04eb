// The active sources, analyzed for the choices of the moment.
import { Analyzer } from "../../../analysis/analyzer.ts";
import { forSavedPack } from "../../../analysis/options.ts";
import type {
  Analysis,
  AnalyzedTool,
  AnalyzeOptions,
  MultiAnalysis,
  ServersOptions,
} from "../../../analysis/types.ts";
import { allFindings } from "../../../report/analysis/parts.ts";
import type { Finding } from "../../../rules/types.ts";
import { type Choices, choosesTools, forgetting, insisting, optionsFrom } from "./choices.ts";
import type { Source } from "./source.ts";

const KEEP_ALL = { include: ["*"] };

// The first tasks take several times as long as later ones, while the browser compiles patterns and
// code. With many tools that is felt in typing, so it is paid once, when they are loaded.
const MANY_TOOLS = 300;
const REHEARSAL = [
  'Find the report named "Q3" and update it, but don\'t delete or send anything.',
  "Which pages changed last week? Read only: never edit files or run commands.",
  "Create a record for each new message, then close it without changing the settings.",
  "Search the project, open the first result and add a comment. Leave the other items alone.",
];
let isRehearsed = false;

/** One tool of one source. */
export interface Row extends AnalyzedTool {
  /** Stays the same while the choices change. */
  id: string;
  source: Source;
}

/** What can be done with a tool wherever it is shown. */
export interface RowActions {
  onToggle: (row: Row) => void;
  onOpen: (row: Row) => void;
}

export interface Study {
  sources: readonly Source[];
  /** What a command line must say to get this result. */
  options: AnalyzeOptions;
  overrides: ServersOptions["overrides"];
  /** Saved packs keep all of their tools until something is chosen. */
  isAsSaved: boolean;
  result: Omit<MultiAnalysis, "servers"> & { servers: Analysis[] };
  /** Those of the pack first, each server's in order of relevance. */
  rows: Row[];
}

/** Measures and classifies sources once, and then studies them for any choices. */
export class Bench {
  readonly #sources: readonly Source[];
  readonly #names: string[];
  readonly #overrides: ServersOptions["overrides"];
  readonly #analyzer: Analyzer;

  constructor(sources: readonly Source[], { effects, compact }: Choices) {
    const manifests = sources.map(({ manifest }) => manifest);
    this.#sources = sources;
    this.#names = manifests.flatMap(({ tools }) => tools.map(({ name }) => name));
    this.#overrides = Object.fromEntries(
      sources.flatMap(({ pack, manifest }) => pack ? [[manifest.server, pack.overrides]] : []),
    );
    this.#analyzer = new Analyzer(manifests, { effects, compact, overrides: this.#overrides });
    if (!isRehearsed && this.#names.length >= MANY_TOOLS) {
      isRehearsed = true;
      for (const task of REHEARSAL) this.#analyzer.analyze({ task });
    }
  }

  study(choices: Choices): Study {
    const [sources, overrides] = [this.#sources, this.#overrides];
    const options = optionsFrom(choices, sources);
    const packs = sources.filter(({ pack }) => pack !== undefined).length;
    const isUnchosen = packs > 0 && !choosesTools(options);
    const isAsSaved = isUnchosen && packs === sources.length;
    // Beside a manifest, stating the default makes the command line cut the packs as well.
    if (isUnchosen && !isAsSaved) options.risk = "medium";
    const result: Study["result"] = this.#analyzer.analyze({
      ...packs > 0 && packs === sources.length ? forSavedPack(options) : options,
      ...isAsSaved && KEEP_ALL,
      overrides,
    });
    const rows = result.servers
      .flatMap(({ tools }, at) =>
        tools.map((tool, place) => ({
          ...tool,
          reasons: isAsSaved ? ["in the saved pack"] : tool.reasons,
          id: `${tool.index} ${sources[at].file}`,
          source: sources[at],
          place,
        }))
      )
      .sort((a, b) => Number(b.selected) - Number(a.selected) || a.place - b.place);
    return { sources, options, overrides, isAsSaved, result, rows };
  }

  /** The choices after a tick box is clicked. A second click undoes the first. */
  toggled(choices: Choices, { id, name, selected }: Row): Choices {
    const start = this.study(choices).isAsSaved ? { ...choices, ...KEEP_ALL } : choices;
    const plain = forgetting(start, name, this.#names);
    const isDone = this.study(plain).rows.find((row) => row.id === id)?.selected !== selected;
    return isDone ? plain : insisting(plain, name, !selected);
  }
}

/** A finding, with the list that it is about where that is sure: two may share a server name. */
export type SourcedFinding = Finding & { source?: Source };

/** Every finding, the gravest first. */
export function findingsIn({ result, sources }: Study): SourcedFinding[] {
  const servers = result.servers.map((analysis, at) => ({
    ...analysis,
    findings: analysis.findings.map((finding) => ({ ...finding, source: sources[at] })),
  }));
  return allFindings({ ...result, servers });
}

/** The rows that a note or a finding may mean by a tool's name. */
export function rowsNamed({ rows }: Study, name: string, server?: string): Row[] {
  return rows.filter((row) =>
    row.name === name && (server === undefined || row.source.manifest.server === server)
  );
}
