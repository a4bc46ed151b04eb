import type { JsonObject } from "../../manifest/json.ts";
import type { Tool } from "../../manifest/tool.ts";
import type { ServerInfo } from "../../manifest/types.ts";
import type { Class, ParameterClass } from "../../risk/narrowing.ts";
import type { Finding } from "../../rules/types.ts";
import type { ServerEntry } from "../types.ts";

/** What one server was when it was reviewed. */
export interface Lock {
  /** Tells this file from others. */
  kind: "toolfit-lock";
  /** The version of this format. */
  version: 1;
  /** The server's name in the policy. */
  server: string;
  /** Its entry in the policy, with variables unexpanded and the other values of `env` and `headers` hashed. */
  entry: ServerEntry;
  /** The package that `npx` or `uvx` ran. This version is the one to start. */
  package?: { name: string; version: string };
  /** How the server introduced itself. */
  serverInfo?: ServerInfo;
  /** The capabilities that it declared. */
  capabilities?: JsonObject;
  /** Its instructions to the model. */
  instructions?: string;
  /** Its prompts, by name. */
  prompts?: JsonObject[];
  /** Hashes of those two, taken before secrets were redacted. */
  fingerprints: { instructions: string; prompts: string };
  /** The errors that the rules found. Waivers are applied when a role is resolved. */
  findings: Finding[];
  /** Its tools, by name. */
  tools: LockedTool[];
}

/** The fields of a tool that decide what a role admits. They stay while its definition does. */
export interface PinnedClass extends Class {
  /** What decided the effect. */
  evidence: string;
  /** It is about secrets, so that even a read is of medium risk. */
  secrets?: true;
  /** Its risky optional parameters, and every value of its action parameters. */
  parameters?: ParameterClass[];
  /** Its class and cost without the parameters above each lower risk, the lowest first. */
  narrowed?: (Class & { tokens: number })[];
  /** The parameters that name files or folders. */
  paths?: string[];
}

/** One tool in a lock. */
export interface LockedTool extends PinnedClass {
  /** Its name on its server. */
  name: string;
  /** What its definition costs. */
  tokens: number;
  /** The hash of its definition, taken before secrets were redacted. */
  fingerprint: string;
  /** The same without its descriptions, for a server with `"pin": "schema"`. */
  schemaFingerprint?: string;
  /** The definition as sent, with secrets redacted. */
  definition: Tool;
}
