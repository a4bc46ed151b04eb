import type { Analysis, AnalyzeOptions, ClientInfo, MultiAnalysis } from "../analysis/types.ts";
import type { Manifest } from "../manifest/types.ts";
import type { Overrides, Pack, RecordedSource } from "../pack/types.ts";
import type { SelectionOptions } from "../select/types.ts";

/** One server, with all that the caller knows of it. */
export interface ServerInput {
  /** Its tools, without its secrets. */
  manifest: Manifest;
  /** Its tools as it sent them, where a secret was taken out. Only fingerprints are made of it. */
  asSent?: Manifest;
  /** Turns a text of `asSent` into that of `manifest`. */
  redact?: (text: string) => string;
  /** For a live server, what its pack records of it. */
  recorded?: RecordedSource;
  /** The saved pack that the tools were read from. */
  pack?: Pack;
  /** The pack that the new one is to replace. */
  previous?: Pack;
  /** Takes over nothing from `previous`. */
  fresh?: boolean;
  /** Overrides from elsewhere. They beat a pack's, and the given ones beat them. */
  overrides?: Overrides;
  /** The tools that call logs show in use. */
  called?: string[];
  /** The clients that load it. Without any, every client is taken to. */
  clients?: ClientInfo[];
}

/** What decides how one server's tools are measured and classed, and which findings count. */
export type ServerOverrides = Pick<AnalyzeOptions, "effects" | "waivers" | "compact">;

/** The selection options in force for one server. */
export interface ServerSelection {
  /** What chooses its tools on this run. */
  selection: SelectionOptions;
  /** What its pack stores. For a saved pack that only gets narrower, this keeps the pack's task. */
  stored: SelectionOptions;
  /** The part of `selection` that was not given, and comes from an earlier pack. */
  inherited: SelectionOptions;
}

/** One server, analyzed. */
export type AnalyzedServer<Input extends ServerInput = ServerInput> = Input & {
  options: ServerOverrides & ServerSelection;
  analysis: Analysis;
};

/** Some servers, analyzed together. */
export interface AnalysisRun<Input extends ServerInput = ServerInput> {
  /** The servers that answered. */
  servers: AnalyzedServer<Input>[];
  result: MultiAnalysis;
}
