// The sentences that the text and the Markdown of a check share.
import type { RoleChange } from "../../policy/role/diff.ts";
import type {
  BaseDiff,
  CheckResult,
  Problem,
  RoleDiff,
  RoleStatus,
  ServerStatus,
} from "../../policy/plan/types.ts";
import { groupBy } from "../../manifest/collections.ts";
import { counted, tallyOf } from "../layout.ts";

/** The outcome that each status is shown as. */
export const OUTCOME_OF = { passed: "pass", failed: "fail", unchecked: "warn" } as const;

const STATES: Readonly<Record<ServerStatus["state"], string>> = {
  same: "matches its lock",
  changed: "differs from its lock",
  locked: "locked",
  unlocked: "not locked as it is",
  unreachable: "could not be checked",
  accepted: "newly locked",
};

/** The outcome in one sentence. */
export function verdict({ status, offline, problems }: CheckResult): string {
  const [errors, warnings] = ["error", "warning"].map((kind) =>
    problems.filter(({ severity }) => severity === kind).length
  );
  const counts = [
    errors > 0 && counted(errors, "error"),
    warnings > 0 && counted(warnings, "warning"),
  ].filter(Boolean).join(", ");
  if (status !== "passed") {
    return `${status === "failed" ? "Out of step" : "Not all could be checked"}: ${counts}`;
  }
  return `In step${counts && `, with ${counts}`}${
    offline ? ". No server was started or reached" : ""
  }`;
}

/** How a server stands, with its package. */
export function serverState({ state, package: now, previousPackage }: ServerStatus): string {
  const earlier = previousPackage === undefined
    ? ""
    : `, was ${previousPackage.replace(/^.+@/, "")}`;
  return STATES[state] + (now === undefined ? "" : ` (${now}${earlier})`);
}

/** How many of a role's tools do more than read, need approval, or are narrowed. */
export function roleMix({ tools }: RoleStatus): string {
  const traits = tools.flatMap(({ effect, access }) => [
    effect === "read" ? "" : "can write",
    access === "ask" ? "with approval" : access,
  ]);
  return tallyOf(traits, ["can write", "with approval", "narrowed"]);
}

/** A role's tools by server, those that do more than read first. */
export function toolsByServer({ tools }: RoleStatus): [server: string, names: string[]][] {
  const marks = { allowed: "", denied: "", ask: " (ask)", narrowed: " (narrowed)" };
  return [...groupBy(tools, ({ server }) => server)].map(([server, own]) => [
    server,
    own.toSorted((a, b) => Number(a.effect === "read") - Number(b.effect === "read")).map((
      { name, access },
    ) => name + marks[access]),
  ]);
}

/** A role's gains and losses, those that are no plain read first. */
export function roleChanges(
  { gains, losses }: Pick<RoleDiff, "gains" | "losses">,
): [lead: "can now" | "can no longer", messages: string[]][] {
  const sorted = (changes: RoleChange[]): string[] =>
    changes.map(({ message }) => message).sort((a, b) =>
      Number(a.endsWith("(read)")) - Number(b.endsWith("(read)"))
    );
  const all: ReturnType<typeof roleChanges> = [["can now", sorted(gains)], [
    "can no longer",
    sorted(losses),
  ]];
  return all.filter(([, messages]) => messages.length > 0);
}

/** What there is to say of the roles since a revision, beside their gains and losses. */
export function baseNotes({ notes, roles }: BaseDiff): string[] {
  return roles.length === 0 ? [...notes, "No role can do more or less"] : notes;
}

/** A problem's place, as in `toolfit.json:3:5`. */
export function placeOf({ file, line, column }: Problem): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}
