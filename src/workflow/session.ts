// The one path from servers and options to analyses. The program, the library and the workbench
// all take it.
import { Analyzer, checkTogether, measure, type MeasuredServer } from "../analysis/analyzer.ts";
import type { ProfileCache } from "../analysis/profile.ts";
import { summarize, windowShare } from "../analysis/totals.ts";
import type {
  Analysis,
  AnalyzeOptions,
  ClientCost,
  ClientInfo,
  ServerFailure,
} from "../analysis/types.ts";
import { groupBy } from "../manifest/collections.ts";
import { isObject, withoutAbsent } from "../manifest/json.ts";
import { settleFindings } from "../rules/check.ts";
import type { Finding } from "../rules/types.ts";
import { resolveSelection } from "../select/options.ts";
import type { NearMiss, SelectionNotes, SelectionOptions } from "../select/types.ts";
import { serverOverrides, serverSelection } from "./options.ts";
import { unmatchedGlobs } from "./tool-names.ts";
import type { AnalysisRun, AnalyzedServer, ServerInput, ServerOverrides } from "./types.ts";

type Member = AnalyzedServer & { measured: MeasuredServer };

/** Whether an entry stands for a server that could not be listed. */
export function isFailure(server: unknown): server is ServerFailure {
  return isObject(server) && typeof server.error === "string";
}

/** Some servers, which can be analyzed again and again at little cost. */
export class Session<Input extends ServerInput = ServerInput> {
  readonly #all: readonly (Input | ServerFailure)[];
  readonly #inputs: Input[];
  readonly #cache?: ProfileCache;
  #measuredFor?: string;
  #measured: MeasuredServer[] = [];
  readonly #analyzers: Map<string, Analyzer> = new Map();

  /** A failure among the servers is passed through to each result, in its place. */
  constructor(servers: readonly (Input | ServerFailure)[], cache?: ProfileCache) {
    this.#cache = cache;
    this.#all = servers;
    this.#inputs = servers.filter((server): server is Input => !isFailure(server));
  }

  analyze(given: AnalyzeOptions): AnalysisRun<Input> {
    resolveSelection(given);
    const { contextWindow } = given;
    const inputs = this.#inputs;
    const overrides = inputs.map((input) => serverOverrides(input, given));
    const measured = this.#measure(overrides);
    const options = inputs.map((input, at) => (
      { ...overrides[at], ...serverSelection(input, given, measured[at].tools) }
    ));
    const globs = unmatchedGlobs(given, inputs.map(({ manifest }) => manifest));
    const analyses: Analysis[] = [];
    const notes = [...groupBy(inputs.keys(), (at) => goalKey(options[at].selection)).values()]
      .map((group) => {
        const found = this.#analyzerOf(group)
          .analyze(group.map((at) => options[at]), { contextWindow, unmatchedGlobs: globs });
        group.forEach((at, place) => analyses[at] = found.analyses[place]);
        return inputs.length > 1
          ? withServerName(inputs[group[0]].manifest.server, found.notes)
          : found.notes;
      });
    const servers = inputs.map((input, at) => (
      { ...input, options: options[at], analysis: analyses[at] }
    ));
    const members = servers.map((server, at) => ({ ...server, measured: measured[at] }));
    const clients = byClient(members);
    const summary = summarize(analyses.flatMap(({ tools }) => tools));
    let next = 0;
    const result = withoutAbsent({
      version: 1 as const,
      summary,
      contextWindow: windowShare(summary, contextWindow),
      clients: clients.length === 0 ? undefined : clients
        .map(([client, loaded]) => costOf(client, loaded, contextWindow))
        .sort((a, b) => b.summary.allTokens - a.summary.allTokens),
      servers: this.#all.map((server) => isFailure(server) ? server : analyses[next++]),
      selection: {
        prohibitions: notes.flatMap(({ prohibitions }) => prohibitions),
        heldBack: notes.flatMap(({ heldBack }) => heldBack),
        runnersUp: notes.flatMap(({ runnersUp }) => runnersUp),
        unmatched: notes.flatMap(({ unmatched }) => unmatched),
        unmatchedGlobs: globs,
      },
      findings: sharedFindings(
        clients.length === 0 ? [members] : clients.map(([, loaded]) => loaded),
      ),
    });
    return { servers, result };
  }

  #measure(options: readonly ServerOverrides[]): MeasuredServer[] {
    const key = JSON.stringify(options.map(({ effects, compact }) => [effects, compact]));
    if (key !== this.#measuredFor) {
      this.#measured = this.#inputs.map(({ manifest }, at) =>
        measure(manifest, options[at], this.#cache)
      );
      this.#measuredFor = key;
      this.#analyzers.clear();
    }
    return this.#measured;
  }

  #analyzerOf(group: readonly number[]): Analyzer {
    const analyzer = this.#analyzers.get(group.join()) ??
      new Analyzer(group.map((at) => this.#measured[at]));
    this.#analyzers.set(group.join(), analyzer);
    return analyzer;
  }
}

/** Servers that agree in this compete for one task and share its budget. */
function goalKey({ task, preset, profile, maxTokens, maxTools }: SelectionOptions): string {
  return JSON.stringify([task, preset, profile, maxTokens, maxTools]);
}

/** A server that competed alone did not name itself in its notes. */
function withServerName<Notes extends Pick<SelectionNotes, "heldBack" | "runnersUp">>(
  server: string,
  notes: Notes,
): Notes {
  const named = (miss: NearMiss): NearMiss => ({ ...miss, server: miss.server ?? server });
  return { ...notes, heldBack: notes.heldBack.map(named), runnersUp: notes.runnersUp.map(named) };
}

function byClient(servers: readonly Member[]): [client: ClientInfo, loaded: Member[]][] {
  const all = new Map(
    servers.flatMap(({ clients = [] }) => clients.map((one) => [one.client, one])),
  );
  return [...all].map(([id, info]) => [
    info,
    servers.filter(({ clients }) => clients?.some(({ client }) => client === id) ?? true),
  ]);
}

function costOf(client: ClientInfo, loaded: readonly Member[], window?: number): ClientCost {
  const summary = summarize(loaded.flatMap(({ analysis }) => analysis.tools));
  const servers = loaded.map(({ analysis }) => analysis.server);
  return withoutAbsent({
    ...client,
    servers,
    summary,
    contextWindow: windowShare(summary, window),
  });
}

/** Servers collide only where one agent loads both. What several agents meet is told once. */
function sharedFindings(groups: readonly (readonly Member[])[]): Finding[] {
  const found = groups.filter(({ length }) => length > 1).flatMap((group) =>
    [...groupBy(checkTogether(group), ({ server }) => server)].flatMap(([server, findings]) => {
      const about = group.filter(({ analysis }) =>
        server === undefined || analysis.server === server
      );
      return settleFindings(findings, about.flatMap(({ options }) => options.waivers ?? []));
    })
  );
  return settleFindings([...new Map(found.map((one) => [JSON.stringify(one), one])).values()]);
}
