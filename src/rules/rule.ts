import type { JsonPath } from "../manifest/json.ts";
import type { Manifest } from "../manifest/types.ts";
import type { ProfiledTool } from "../risk/types.ts";
import type { RuleDescription, Severity } from "./types.ts";
import type { ModelText } from "./text/read.ts";
import type { Signature } from "./text/signatures.ts";
import type { Passage } from "./signs/weigh.ts";
import type { ToolView } from "./view.ts";

/** A server's list with its tools profiled, in the same order. */
export interface CheckedServer {
  manifest: Manifest;
  tools: readonly ProfiledTool[];
}

/** A server with the tools that its pack keeps. */
export interface PackedServer extends CheckedServer {
  kept: readonly ProfiledTool[];
}

/** What the rules need to know of the options that chose a pack. */
export interface PackRequest {
  task?: string;
  preset?: string;
  maxTokens?: number;
  maxTools?: number;
}

/** One thing that a rule found. What it leaves out comes from the rule and from what was checked. */
export interface Hit {
  message: string;
  severity?: Severity;
  remedy?: string;
  path?: JsonPath;
  tool?: string;
  server?: string;
}

type Hits = Hit | readonly Hit[] | undefined;

/** A rule owns its wording and a check for each scope that it looks at. */
export interface Rule extends RuleDescription {
  /** Whether its `text` finds prose that was put out of a reviewer's sight. */
  isDisguise?: boolean;
  /** The sentences that it reports, in any string of a tool or in the server's instructions. */
  signatures?: readonly Signature[];
  /** One such string as a whole. */
  text?(text: ModelText): Hit | undefined;
  /** The passage of a tool that looks most like an order. It is reported where no other text is. */
  passage?(passage: Passage): Hit | undefined;
  /** One tool alone. */
  tool?(tool: ToolView): Hits;
  /** A whole list, whatever is selected. */
  server?(server: CheckedServer): Hits;
  /** One server's selection. It runs on each keystroke in the workbench, so it reads no schemas. */
  pack?(server: PackedServer, options: PackRequest): Hits;
  /** Two or more servers that one agent uses together. */
  servers?(servers: readonly PackedServer[]): Hits;
}
