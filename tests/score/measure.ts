import { existsSync } from "node:fs";
import { join } from "node:path";
import { analyze } from "../../src/analysis/analyze.ts";
import { Analyzer } from "../../src/analysis/analyzer.ts";
import { own } from "../../src/manifest/json.ts";
import { parseManifest } from "../../src/manifest/parse.ts";
import type { Effect, Manifest } from "../../src/manifest/types.ts";

/** A labelled task. An array among the needs means any one of its tools. */
export interface LabelledTask {
  server?: string;
  task: string;
  needs: (string | string[])[];
  avoid?: string[];
}

/** A tool's label beside the class that it was given. */
export interface ClassedTool {
  label: Effect;
  effect: Effect;
}

/** How one task's pack fared. */
export interface PackOutcome {
  complete: boolean;
  /** Absent when the task forbids nothing. */
  forbidden?: boolean;
  spareWrites: number;
  saving: number;
}

/** All that was observed on one server. */
export interface Observations {
  tools: ClassedTool[];
  packs: PackOutcome[];
}

/** Scores by name. One that has no cases to be taken on is undefined. */
export type Scores = Record<string, number | undefined>;

export type Labels = Record<string, Effect | "unsure">;

function readManifest(file: string): Manifest {
  return parseManifest(Deno.readTextFileSync(file), { file });
}

function readTasks(file: string): LabelledTask[] {
  if (!existsSync(file)) return [];
  const lines = Deno.readTextFileSync(file).split("\n").filter((line) => line.trim() !== "");
  return lines.map((line) => JSON.parse(line));
}

/** Classifies every labelled server of a corpus, and makes a pack for each of its tasks. */
export function observeCorpus(folder: string): Map<string, Observations> {
  const labels: Record<string, Labels> = JSON.parse(
    Deno.readTextFileSync(join(folder, "effects.json")),
  );
  const tasks = readTasks(join(folder, "tasks.jsonl"));
  const servers = new Set([...Object.keys(labels), ...tasks.map(({ server }) => server!)]);
  return new Map([...servers].map((server) => [
    server,
    observe(
      readManifest(join(folder, "manifests", `${server}.json`)),
      own(labels, server) ?? {},
      tasks.filter((task) => task.server === server),
    ),
  ]));
}

/** Classifies one server's tools without their annotations, and makes its packs with them. */
export function observe(manifest: Manifest, labels: Labels, tasks: LabelledTask[]): Observations {
  const bare = manifest.tools.map(({ annotations: _, ...tool }) => tool);
  const labelOf = (name: string): Labels[string] => own(labels, name) ?? "unsure";
  const tools = analyze(bare).tools.flatMap(({ name, effect }) => {
    const label = labelOf(name);
    return label === "unsure" ? [] : [{ label, effect }];
  });
  const packs = tasks.map(({ task, needs, avoid = [] }) => {
    const { tools, summary } = analyze(manifest, { task });
    const pack = tools.filter(({ selected }) => selected).map(({ name }) => name);
    const writes = pack.filter((name) => !/^(read|unsure)$/.test(labelOf(name)));
    return {
      complete: needs.every((need) => [need].flat().some((name) => pack.includes(name))),
      forbidden: avoid.length === 0 ? undefined : avoid.some((name) => pack.includes(name)),
      spareWrites: writes.filter((name) => !needs.flat().includes(name)).length,
      saving: 100 * (1 - summary.selectedTokens / summary.allTokens),
    };
  });
  return { tools, packs };
}

function mean(values: number[]): number | undefined {
  return values.length === 0 ? undefined : values.reduce((a, b) => a + b) / values.length;
}

function median(values: number[]): number | undefined {
  const middle = (values.length - 1) / 2;
  return mean(values.toSorted((a, b) => a - b).slice(Math.floor(middle), Math.ceil(middle) + 1));
}

function percent<T>(cases: T[], holds: (item: T) => boolean | undefined): number | undefined {
  return mean(cases.map((item) => holds(item) ? 100 : 0));
}

/** The scores of the classifier and of the packs. */
export function scoresOf({ tools, packs }: Observations): Scores {
  const labelled = (label: Effect): ClassedTool[] => tools.filter((tool) => tool.label === label);
  const classed = (effect: Effect) => (tool: ClassedTool) => tool.effect === effect;
  return {
    "writes called read": percent(tools.filter(({ label }) => label !== "read"), classed("read")),
    "reads recognised": percent(labelled("read"), classed("read")),
    "destructive caught": percent(labelled("destructive"), classed("destructive")),
    "destructive precision": percent(
      tools.filter(classed("destructive")),
      ({ label }) => label === "destructive",
    ),
    complete: percent(packs, ({ complete }) => complete),
    saving: median(packs.map(({ saving }) => saving)),
    forbidden: percent(packs.filter((p) => p.forbidden !== undefined), (p) => p.forbidden),
    "spare writes": mean(packs.map(({ spareWrites }) => spareWrites)),
  };
}

/** Top-1 and recall@5 on a public set's single-tool queries. No scores where the set is absent. */
export function rankingScores(folder: string, set: string): Scores {
  const catalog = join(folder, "public", set, "catalog.json");
  if (!existsSync(catalog)) return {};
  const manifest = readManifest(catalog);
  // `analyze` is this, made anew for each task; one for all spares thousands of token counts.
  const analyzer = new Analyzer([manifest]);
  const places = readTasks(join(folder, "public", set, "tasks.jsonl"))
    .filter(({ needs }) => needs.length === 1)
    .map(({ task, needs }) => {
      const [{ tools }] = analyzer.analyze({ task }).servers;
      return tools.findIndex(({ name }) => needs.flat().includes(name));
    });
  return {
    [`${set} top-1`]: percent(places, (place) => place === 0),
    [`${set} recall@5`]: percent(places, (place) => place >= 0 && place < 5),
  };
}
