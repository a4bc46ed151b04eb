import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { own } from "../../src/manifest/json.ts";
import { parseManifest } from "../../src/manifest/parse.ts";
import type { Effect, Manifest } from "../../src/manifest/types.ts";

/** A labelled task. An array among the needs means any one of its tools. */
export interface LabelledTask {
  server?: string;
  task: string;
  needs: (string | string[])[];
  avoid?: string[];
  /** What an agent would search for, written without sight of the tools. */
  queries?: string[];
}

export type Labels = Record<string, Effect | "unsure">;

/** A server of a corpus, with all that is labelled about it. */
export interface LabelledServer {
  name: string;
  manifest: Manifest;
  labels: Labels;
  tasks: LabelledTask[];
}

const corpus = (name: string): string => join(import.meta.dirname!, "corpora", name);
/** The corpora that the weights are fitted on. */
export const FIT_CORPORA = ["second", "third", "fourth", "fifth", "sixth"].map(corpus);
/** The corpus that no rule or weight may be chosen by. */
export const BLIND_CORPUS = corpus("blind");

/** The servers of a corpus that have labels or tasks. docs/selection.md has the layout. */
export function readCorpus(folder: string): LabelledServer[] {
  const labels: Record<string, Labels> = JSON.parse(
    Deno.readTextFileSync(join(folder, "effects.json")),
  );
  const tasks = readTasks(join(folder, "tasks.jsonl"));
  const names = new Set([...Object.keys(labels), ...tasks.map(({ server }) => server!)]);
  const sources = existsSync(join(folder, "servers.json")) ? readServers(folder) : {};
  for (const [name, source] of Object.entries(sources)) {
    if (isFetched(folder, name, source)) continue;
    throw new Error(`The tools of ${name} are missing or changed. Run: deno task score:fetch`);
  }
  return [...names].map((name) => ({
    name,
    manifest: readManifest(join(folder, "manifests", `${name}.json`)),
    labels: own(labels, name) ?? {},
    tasks: tasks.filter(({ server }) => server === name),
  }));
}

export function readManifest(file: string): Manifest {
  return parseManifest(Deno.readTextFileSync(file), { file });
}

export function readTasks(file: string): LabelledTask[] {
  if (!existsSync(file)) return [];
  const lines = Deno.readTextFileSync(file).split("\n").filter((line) => line.trim() !== "");
  return lines.map((line) => JSON.parse(line));
}

/** How to get a server's tool list. */
export interface ServerSource {
  /** An npm package at an exact version. */
  package: string;
  /** Which of its programs to run, if not the first. */
  bin?: string;
  args?: string[];
  /** Dummy credentials, without which it would not start. */
  env?: Record<string, string>;
  /** JSON files that it needs in its folder. */
  files?: Record<string, unknown>;
  /** The hash of the list that was labelled. The first fetch records it. */
  sha256?: string;
}

export function readServers(folder: string): Record<string, ServerSource> {
  return JSON.parse(Deno.readTextFileSync(join(folder, "servers.json")));
}

export function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Whether a server's list is saved, and is the one that was labelled. */
export function isFetched(folder: string, name: string, { sha256 }: ServerSource): boolean {
  const file = join(folder, "manifests", `${name}.json`);
  return existsSync(file) && hashOf(Deno.readTextFileSync(file)) === sha256;
}

/** One hash for all that the fit reads: the tasks, and through servers.json the tool lists. */
export function fitInputsHash(): string {
  const inputs = FIT_CORPORA.map((one) => [readServers(one), readTasks(join(one, "tasks.jsonl"))]);
  return hashOf(JSON.stringify(inputs));
}
