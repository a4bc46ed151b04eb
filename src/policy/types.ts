import type { Effect, Risk } from "../manifest/types.ts";
import type { Waiver } from "../rules/types.ts";

/** The name of the policy's file. */
export const POLICY_FILE = "toolfit.json";

/** Where `sync` keeps the clients' original configs, which may hold credentials. */
export const UNDO_FOLDER = ".toolfit/undo";
/** The originals may hold credentials, so their folder is git-ignored and the file private. */
export const UNDO_FILE = `${UNDO_FOLDER}/configs.json`;

/** `toolfit.json`: which servers a project has, and what each role may do. */
export interface Policy {
  /** Where an editor finds the schema. */
  $schema?: string;
  /** The version of this format. */
  version: 1;
  /** The servers, by name. */
  servers: Record<string, ServerEntry>;
  /** The role of each client whose config toolfit writes. */
  clients?: Record<string, string>;
  /** The servers that are left with the client on purpose. */
  unmanaged?: string[];
  /** Side effects by `server/tool`, which overrule the lock for the whole tool. */
  effects?: Record<string, Effect>;
  /** Accepted findings. Each `tool` is `server/tool`, `server/*` or `*`. */
  waivers?: Waiver[];
  /** The roles, by name. */
  roles?: Record<string, Role>;
}

/** A server as in `.mcp.json`, with variables unexpanded. It has a `command` or a `url`. */
export interface ServerEntry {
  /** The transport. Without it, a `url` is tried as HTTP and then as SSE. */
  type?: "stdio" | "http" | "streamable-http" | "sse";
  /** The program to start. */
  command?: string;
  /** Its arguments. */
  args?: string[];
  /** Its variables. */
  env?: Record<string, string>;
  /** The folder to start it in. */
  cwd?: string;
  /** The endpoint of a remote server. */
  url?: string;
  /** Headers for every request. */
  headers?: Record<string, string>;
  /** The paths and hosts that the operating system lets the program use. */
  sandbox?: { read?: string[]; write?: string[]; net?: string[] };
  /** With `schema`, live descriptions are not compared with the lock. */
  pin?: "all" | "schema";
}

/** What one kind of agent may do. Patterns are `server/tool` globs. */
export interface Role {
  /** Admits every locked tool at or below this risk, narrowed where that is enough. */
  risk?: Risk;
  /** Admits whole tools. */
  allow?: string[];
  /** Admits whole tools, with the user's approval for each call. It beats `allow`. */
  ask?: string[];
  /** Keeps tools out. It beats everything. */
  deny?: string[];
  /** Rules by tool pattern, and then by parameter names with `|` between them. */
  arguments?: Record<string, Record<string, ArgumentRule>>;
  /** The size past which a result is cut. */
  maxResultTokens?: number;
  /** The servers whose resources pass. */
  resources?: string[];
  /** Chooses what is listed first. It never changes what is allowed. */
  task?: string;
  /** Whether the model gets every tool, or a search for them. */
  listing?: "all" | "search" | "auto";
}

/** A JSON Schema for one parameter, with three more keywords. `false` forbids the parameter. */
export type ArgumentRule = boolean | {
  /** The folders in which a path must lie. */
  within?: string[];
  /** Globs for the paths to leave out. */
  except?: string[];
  /** The hosts that a URL may have. */
  hosts?: string[];
  /** The keywords of JSON Schema. */
  [keyword: string]: unknown;
};
