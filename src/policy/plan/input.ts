import type { ProjectFiles } from "../../clients/project/files.ts";
import type { Change, FailOn } from "../../drift/types.ts";
import type { ToolfitError } from "../../manifest/errors.ts";
import type { Host } from "../adopt/portable.ts";
import type { LockComparison } from "../lock/compare.ts";
import type { Lock } from "../lock/types.ts";
import type { Policy } from "../types.ts";
import type { GrantLists } from "./grants.ts";

/** A file in the lock's folder. */
export interface LockFile {
  /** Its path from the project's folder, with forward slashes. */
  path: string;
  text: string;
  /** Absent when the file cannot be used. */
  lock?: Lock;
  error?: ToolfitError;
}

/** A project as it is on disk. */
export interface ProjectState extends ProjectFiles {
  policy: Policy;
  /** Why an empty policy stands in for the file's. Only an undo goes on without it. */
  policyError?: ToolfitError;
  lockFiles: LockFile[];
  host: Host;
  /** A file's path from the project's folder, as messages show it. */
  shown(path: string): string;
}

/** What a server is today. */
export interface Review {
  /** The lock that it would get. */
  lock: Lock;
  /** How it differs from the lock that it has, if it has one. */
  comparison?: LockComparison;
  /** How those two locks differ. */
  changes: Change[];
}

/** What the user asked of `sync` or `check`. */
export interface PlanOptions {
  /** Each server's review, or why there is none. Without them, the plan is made offline. */
  reviews?: ReadonlyMap<string, Review | ToolfitError>;
  /** The servers whose changes are taken in. */
  accept?: readonly string[];
  failOn?: readonly FailOn[];
  /** The grants that were typed. */
  grants?: GrantLists;
  /** Whether they go into the clients' entries. Otherwise each entry keeps its own. */
  carriesGrants?: boolean;
  /** Other words that a suggested command needs, such as `--project`. */
  words?: readonly string[];
}
