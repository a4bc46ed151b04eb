// Decides which lock each server gets.
import { failedValues } from "../../drift/gate.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { withoutAbsent } from "../../manifest/json.ts";
import { LOCK_FOLDER, lockFilenames } from "../lock/file.ts";
import { isCurrent } from "../lock/start.ts";
import type { Lock } from "../lock/types.ts";
import { placeOf } from "../parse.ts";
import { resolveRole } from "../role/resolve.ts";
import type { Policy } from "../types.ts";
import type { LockFile, PlanOptions, ProjectState, Review } from "./input.ts";
import type { Problems } from "./problems.ts";
import type { ServerStatus } from "./types.ts";

/** The lock as it is to be. */
export interface LockPlan {
  /** The usable locks of today. */
  before: Lock[];
  locks: Lock[];
  servers: ServerStatus[];
  /** The files to write, or without a lock to delete. */
  writes: { path: string; before?: string; lock?: Lock }[];
  /** Whether a lock is damaged or waits for `--accept`, so that it is not known what will start. */
  unsettled: boolean;
}

/** Each server's file in the lock's folder, from the project's folder. */
export function lockPaths(policy: Policy): Map<string, string> {
  const names = lockFilenames(Object.keys(policy.servers));
  return new Map(
    Object.keys(policy.servers).map((server) => [server, `${LOCK_FOLDER}/${names.get(server)}`]),
  );
}

/** The locks of a policy's servers that can be used. */
export function usableLocks(
  { policy, lockFiles }: Pick<ProjectState, "policy" | "lockFiles">,
): Lock[] {
  return [...lockPaths(policy).values()].flatMap((path) =>
    lockFiles.find((file) => file.path === path)?.lock ?? []
  );
}

/** Compares each server with its lock, and takes in what is new, edited or accepted. */
export function planLocks(state: ProjectState, options: PlanOptions, problems: Problems): LockPlan {
  const { policy, lockFiles, shown } = state;
  const before = usableLocks(state);
  const plan: LockPlan = { before, locks: [], servers: [], writes: [], unsettled: false };
  const paths = lockPaths(policy);
  for (const [server, path] of paths) {
    const file = lockFiles.find((one) => one.path === path);
    const old = file?.lock;
    const { lock, ...status } = file?.error === undefined
      ? decide(state, server, old, options, problems)
      : damaged(file.error, server, problems);
    plan.unsettled ||= status.held === true;
    if (lock !== undefined) plan.locks.push(lock);
    if (lock !== old) plan.writes.push({ path, before: file?.text, lock });
    const [now, then] = [lock, old].map((one) =>
      one?.package && `${one.package.name}@${one.package.version}`
    );
    plan.servers.push(withoutAbsent({
      name: server,
      state: status.state,
      tools: lock?.tools.length ?? 0,
      package: now,
      previousPackage: now === then ? undefined : then,
      changes: status.changes ?? [],
    }));
  }
  const isLeftOver = ({ path, lock }: LockFile): boolean =>
    lock !== undefined && ![...paths.values()].includes(path);
  for (const { path, text, lock } of lockFiles.filter(isLeftOver)) {
    plan.writes.push({ path, before: text });
    problems.add("unused-lock", { file: shown(path), mended: true }, lock!.server);
  }
  return plan;
}

/** What becomes of one server's lock. */
interface Decision {
  state: ServerStatus["state"];
  changes?: ServerStatus["changes"];
  lock?: Lock;
  /** Set when the lock is damaged, or waits for `--accept`. */
  held?: boolean;
}

/** An edit is a failed check. With other damage, nothing can be checked. */
function damaged(error: ToolfitError, server: string, problems: Problems): Decision {
  problems.addError(error, { server, ...error.code !== "lock-edited" && { unchecked: true } });
  return { state: "unlocked", held: true };
}

function decide(
  { policy }: ProjectState,
  server: string,
  old: Lock | undefined,
  options: PlanOptions,
  problems: Problems,
): Decision {
  const at = { ...placeOf(policy, ["servers", server], true), server };
  const review = options.reviews?.get(server);
  const isLocked = old !== undefined && isCurrent(old, policy.servers[server]);
  const addStale = (mended: boolean, needsReview: boolean = false): void =>
    old === undefined
      ? problems.add("not-locked", { ...at, mended }, server)
      : problems.add("entry-changed", { ...at, mended }, server, needsReview);
  if (review === undefined || review instanceof ToolfitError) {
    if (review !== undefined) problems.addError(review, { ...at, unchecked: true });
    if (!isLocked && (old !== undefined || review === undefined)) addStale(false);
    return { lock: old, state: review ? "unreachable" : isLocked ? "locked" : "unlocked" };
  }
  const isAccepted = options.accept?.includes(server) === true;
  if (old === undefined || isAccepted) {
    if (!isLocked) addStale(true);
    if (JSON.stringify(old) === JSON.stringify(review.lock)) return { lock: old, state: "same" };
    return { lock: review.lock, state: "accepted", changes: review.changes };
  }
  const { used, unused, added, changes } = sortDrift(policy, old, review, isLocked);
  if (!isLocked) {
    const held = used.length > 0;
    addStale(!held, held);
    return { lock: held ? old : review.lock, state: held ? "unlocked" : "accepted", changes, held };
  }
  // Otherwise the problem keeps its own severity.
  const severityOf = (tools: readonly string[], fails?: boolean): "error" | undefined => {
    const own = changes.filter(({ tool }) => tools.includes(tool));
    return fails || failedValues(own, options.failOn).length > 0 ? "error" : undefined;
  };
  const shown = (tools: string[]): string[] => tools.map((tool) => tool || "its instructions");
  if (used.length > 0) problems.add("tool-changed", at, server, shown(used));
  if (unused.length > 0) {
    problems.add("unused-changed", { ...at, severity: severityOf(unused) }, server, shown(unused));
  }
  if (review.comparison!.promptsChanged) problems.add("prompts-changed", at, server);
  if (added.length > 0) {
    const severity = severityOf(added, options.failOn?.includes("added"));
    problems.add("tool-added", { ...at, severity }, server, added);
  }
  return { lock: old, state: review.comparison!.same ? "same" : "changed", changes };
}

/** The tools that differ, by whether a role may use them. The empty name is the instructions. */
function sortDrift(
  policy: Policy,
  old: Lock,
  review: Review,
  isLocked: boolean,
): Record<"used" | "unused" | "added", string[]> & Pick<Review, "changes"> {
  const { tools, instructionsChanged } = review.comparison!;
  const named = (...states: string[]): string[] =>
    [...tools].flatMap(([name, state]) => states.includes(state) ? [name] : []);
  // Another entry brings its wording into the lock, even where wording is not compared.
  const differing = isLocked
    ? [...named("changed", "gone"), ...instructionsChanged ? [""] : []]
    : [...new Set(review.changes.filter(({ kind }) => kind !== "added").map(({ tool }) => tool))];
  // A tool that now passes for harmless is as much in use as one that was let in before.
  const roles = Object.keys(policy.roles ?? {})
    .flatMap((role) =>
      (isLocked ? [old] : [old, review.lock]).map((lock) => resolveRole(policy, [lock], role))
    );
  const isUsed = (name: string): boolean =>
    roles.some(({ tools }) =>
      tools.some((tool) => tool.access !== "denied" && (name === "" || tool.name === name))
    );
  const added = named("new");
  return {
    used: differing.filter(isUsed),
    unused: differing.filter((name) => !isUsed(name)),
    added,
    changes: review.changes.filter(({ tool }) => differing.includes(tool) || added.includes(tool)),
  };
}
