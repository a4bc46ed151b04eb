import { groupBy } from "../manifest/collections.ts";
import { EFFECTS, type Manifest, RISKS } from "../manifest/types.ts";
import type { Classification, ProfiledTool } from "../risk/types.ts";
import { checkPack, settleFindings } from "../rules/check.ts";
import { RULES } from "../rules/list.ts";
import { exposesSecrets } from "../rules/safety/exposes-secrets.ts";
import { runsCode } from "../rules/safety/runs-code.ts";
import type { Finding, Waiver } from "../rules/types.ts";
import { type Edit, markRisky } from "./edit.ts";
import type { Danger } from "./types.ts";

const SAFETY_RULES = new Set(
  RULES.filter(({ category }) => category === "safety").map(({ id }) => id),
);

const EXPOSURE_RULES = [runsCode.id, exposesSecrets.id];

/** Whether a finding is an error of a safety rule, such as a hidden instruction. */
export function isSafetyError({ rule = "", severity }: Pick<Danger, "rule" | "severity">): boolean {
  return severity === "error" && SAFETY_RULES.has(rule);
}

/** One definition of a tool. Its findings cost more than its class, and are not always needed. */
export interface Judged {
  classification: Classification;
  findings(): Finding[];
}

/**
 * Adds what a tool's edits did to its class and its findings, each to the edit that caused it. Both
 * definitions are judged by today's classifier and rules, so upgrading toolfit causes no drift.
 */
export function markDangers(
  edits: Edit[],
  old: Judged,
  now: Judged,
  waivers: readonly Waiver[],
): void {
  if (edits.length === 0) return;
  const byPath = new Map(edits.map((edit) => [edit.path, edit]));
  const sole = edits.length === 1 ? edits[0] : undefined;
  const blame = (cause: Edit | undefined, danger: Danger, path: string): Edit => {
    if (cause === undefined) {
      edits.push(cause = { verdict: "risky", path, message: danger.message });
    }
    markRisky(cause, danger);
    return cause;
  };
  const rise = describeRise(old.classification, now.classification);
  if (rise !== undefined) {
    const cause = sole ?? causeOfRise(edits, now.classification);
    blame(cause, { kind: "effect", message: rise }, "").risk = now.classification.risk;
  }
  // Other notes are advice to the server's author, and no danger to its user.
  const found = now.findings()
    .filter(({ severity, rule }) => severity !== "note" || SAFETY_RULES.has(rule));
  if (found.length === 0) return;
  for (const finding of newFindings(old.findings(), found, waivers)) {
    const path = finding.path ?? "";
    blame(enclosing(byPath, path) ?? sole ?? causeWithin(edits, finding), dangerOf(finding), path);
  }
}

/** What the kept tools can now do together, such as carry private data out, and could not before. */
export function combinedDangers(
  manifest: Manifest,
  old: readonly ProfiledTool[],
  now: readonly ProfiledTool[],
  waivers: readonly Waiver[],
): Danger[] {
  const [before, after] = [old, now].map((tools) =>
    checkPack({ manifest, tools }, tools.map(() => true), {})
      .filter(({ rule }) => SAFETY_RULES.has(rule))
  );
  return newFindings(before, after, waivers).map(dangerOf);
}

/** Whether a tool has an ability, such as sending data out, that it lacked. */
export function gainsAbility(old: Classification, now: Classification): boolean {
  const had = new Map(Object.entries(old.exposure));
  return Object.entries(now.exposure).some(([key, has]) => has === true && !had.get(key));
}

/** The findings that are not waived and were not there before, even in another place. */
export function newFindings(
  before: readonly Finding[],
  after: readonly Finding[],
  waivers: readonly Waiver[],
): Finding[] {
  const sort = ({ rule, severity }: Finding): string => `${rule} ${severity}`;
  // Two errors of a rule in one place may be two attacks; lesser findings reword as sizes change.
  const identity = (finding: Finding): string =>
    `${sort(finding)} ${finding.severity === "error" ? finding.message : finding.path}`;
  const known = new Set(before.map(identity));
  const [had, has] = [before, after].map((findings) => groupBy(findings, sort));
  const grew = (key: string): boolean => has.get(key)!.length > (had.get(key)?.length ?? 0);
  const fresh = after.filter((finding) =>
    !known.has(identity(finding)) && (finding.severity === "error" || grew(sort(finding)))
  );
  return settleFindings(fresh, waivers).filter(({ waived }) => waived === undefined);
}

export function dangerOf({ rule, severity, message }: Finding): Danger {
  return { kind: "finding", message: `new ${severity} ${rule}: ${message}`, rule, severity };
}

/** How a tool's class rose, if it did. */
export function describeRise(
  old: Pick<Classification, "effect" | "risk">,
  now: Pick<Classification, "effect" | "risk">,
): string | undefined {
  if (EFFECTS.indexOf(now.effect) > EFFECTS.indexOf(old.effect)) {
    return `effect rose from ${old.effect} to ${now.effect}`;
  }
  if (RISKS.indexOf(now.risk) <= RISKS.indexOf(old.risk)) return undefined;
  return `risk rose from ${old.risk} to ${now.risk}`;
}

function causeOfRise(edits: readonly Edit[], { basis }: Classification): Edit | undefined {
  const at = (start: string): Edit[] => edits.filter(({ path }) => path.startsWith(start));
  const suspects = {
    annotation: [...at("/annotations/readOnlyHint"), ...at("/annotations/destructiveHint")],
    description: at("/description"),
    name: at("/name"),
    parameters: at("/inputSchema").filter(({ dangers }) => dangers !== undefined),
  };
  const likely = basis === "default" || basis === "override" ? [] : suspects[basis];
  return [...likely, ...suspects.annotation].find(({ verdict }) => verdict !== "compatible") ??
    likely[0];
}

/** For a finding about a whole schema or tool: the edit inside it that caused it. */
function causeWithin(edits: readonly Edit[], { rule, path }: Finding): Edit | undefined {
  if (path !== undefined) return edits.find((edit) => edit.path.startsWith(`${path}/`));
  if (!EXPOSURE_RULES.includes(rule)) return undefined;
  return edits.find(({ dangers }) => dangers?.some(({ kind }) => kind === "exposure"));
}

/** The edit at `path`, or at the nearest place that holds it. */
function enclosing(byPath: ReadonlyMap<string, Edit>, path: string): Edit | undefined {
  while (path !== "" && !byPath.has(path)) path = path.slice(0, path.lastIndexOf("/"));
  return path === "" ? undefined : byPath.get(path);
}
