import type { ClientInfo } from "../../analysis/types.ts";
import type { ConfiguredServer } from "../../clients/types.ts";
import type { ServerInput } from "../../workflow/types.ts";
import type { Target } from "../target.ts";
import type { ToolfitError } from "../../manifest/errors.ts";
import type { Manifest } from "../../manifest/types.ts";
import type { Pack, RecordedSource } from "../../pack/types.ts";

interface Named {
  /** The config entry's or the list's name, or else the command or the address. */
  name: string;
  /** What other clients call the server. */
  aliases?: string[];
  /** The file that holds or names it. Absent for standard input and for a typed server. */
  file?: string;
}

/** A tool list that was read from a file or from standard input. */
export interface SavedSource extends Named {
  kind: "saved";
  manifest: Manifest;
  /** Present when the file is a pack. */
  pack?: Pack;
}

/** A server that has yet to be started or reached. */
export interface LiveSource extends Named, Partial<ConfiguredServer> {
  kind: "live";
  target: Target;
  /** What a pack records of it. */
  recorded: RecordedSource;
  /** What an earlier listing had and how it was made, for one that is to be compared with it. */
  earlier?: { tools: string[]; protocol?: string };
  /** The clients that load it. */
  clients?: ClientInfo[];
}

/** A config, an entry or a server that cannot be used, which does not stop the others. */
export interface BrokenSource extends Named, Partial<ConfiguredServer> {
  kind: "broken";
  error: ToolfitError;
  /** Present when it was connecting that failed. */
  target?: Target;
}

export type Source = SavedSource | LiveSource | BrokenSource;

/** A source with its tools. */
export interface LoadedSource extends ServerInput {
  kind: "loaded";
  source: SavedSource | LiveSource;
  asSent: Manifest;
}

/** The servers that were asked for, with the tools of those that answered. */
export interface LoadedSources {
  all: (LoadedSource | BrokenSource)[];
  loaded: LoadedSource[];
  broken: BrokenSource[];
}
