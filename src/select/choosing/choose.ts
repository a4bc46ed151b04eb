import type { ProfiledTool } from "../../risk/types.ts";
import type { ScoredTool } from "../ranking/rank.ts";
import { matchesGlob } from "../../manifest/glob.ts";
import type { Choice, SelectionOptions } from "../types.ts";
import { applyCutoff } from "./cutoff.ts";

/** A choice, with what the notes need to know of it. */
export interface Decision extends Choice {
  /** What kept the tool out: the user, a limit, or too low a score. */
  obstacle?: "user" | "risk" | "budget" | "cutoff" | "app";
}

/** The tools to choose among. */
export interface Candidates {
  /** The tools, counting through all servers. */
  tools: readonly ProfiledTool[];
  /** For each tool, all that share its name on its server, itself included. */
  sameNames: readonly (readonly number[])[];
  /** For each tool that only an app may call, the tools that open that app. */
  appOpeners: ReadonlyMap<number, readonly number[]>;
  /** What the task makes of each tool. Absent when there is no task. */
  scored?: readonly ScoredTool[];
  /** Sorts tools into the order in which a budget should take them. */
  byPriority(a: number, b: number): number;
  /** For each tool, the options of its server. */
  rules: readonly (Omit<SelectionOptions, "called"> & { called?: ReadonlySet<string> })[];
}

const kept = (...reasons: string[]): Decision => ({ selected: true, reasons });
const dropped = (obstacle: Decision["obstacle"], ...reasons: string[]): Decision => ({
  selected: false,
  reasons,
  obstacle,
});

/** Decides on every tool. */
export function choose(candidates: Candidates, options: SelectionOptions): Decision[] {
  const { tools, scored, rules, appOpeners } = candidates;
  const included = new Set<number>();
  const settled = tools.map(({ tool: { name } }, index): Decision | undefined => {
    const excluding = rules[index].exclude?.find((glob) => matchesGlob(glob, name));
    const including = rules[index].include?.find((glob) => matchesGlob(glob, name));
    if (excluding !== undefined) return dropped("user", `--exclude ${excluding}`);
    if (including !== undefined) {
      included.add(index);
      return kept(`--include ${including}`, ...scored?.[index].reasons ?? []);
    }
    const limited = applyLimits(candidates, index);
    if (!appOpeners.has(index)) return limited;
    return limited ??
      (scored === undefined && appOpeners.get(index)!.length === 0
        ? undefined
        : dropped("app", "only for an app that is not kept"));
  });
  const open = [...tools.keys()].filter((index) => settled[index] === undefined);
  // A preset spells out all its writes, where a task may leave some unsaid.
  const aboveCutoff = scored && applyCutoff(tools, scored, open, options.task !== undefined);
  const decisions = settled.map((decision, index) => {
    if (decision !== undefined) return decision;
    if (scored === undefined) return kept("within the limits");
    const { reasons } = scored[index];
    if (aboveCutoff!.has(index)) {
      return kept(...(reasons.length > 0 ? reasons : ["a guess: often needed"]));
    }
    return dropped(
      "cutoff",
      reasons.length > 0 ? "too weak a match" : "not in the task",
      ...reasons,
    );
  });
  joinSameNames(candidates, decisions);
  applyBudget(candidates, decisions, options, (index) => {
    return included.has(index) ? 0 : rules[index].called?.has(tools[index].tool.name) ? 1 : 2;
  });
  for (const [index, openers] of appOpeners) {
    const opener = openers.find((other) => decisions[other].selected);
    // A twin that the model can call must not come in with it.
    if (decisions[index].obstacle !== "app" || candidates.sameNames[index].length > 1) continue;
    if (opener !== undefined) decisions[index] = kept(`for the app of ${tools[opener].tool.name}`);
  }
  return decisions;
}

/** The decision on a tool that the limits, the logs or a prohibition decide before any ranking. */
function applyLimits(
  { tools, sameNames, scored, rules, appOpeners }: Candidates,
  index: number,
): Decision | undefined {
  const options = rules[index];
  const isCalled = options.called?.has(tools[index].tool.name);
  // A call by name may reach any tool of that name, so each must be allowed.
  const sameName = sameNames[index];
  const { risk, plainEffect } = tools[sameName[0]].classification;
  const byRole = plainEffect === undefined ? "" : " (a role in toolfit.json can narrow it)";
  const { reasons = [], requested = false, unrequestedWrite, forbiddenBy } = scored?.[index] ?? {};
  if (forbiddenBy !== undefined && (!isCalled || options.calledOnly)) {
    return dropped("user", `forbidden: "${forbiddenBy}"`);
  }
  if (risk !== "low" && (options.risk === "low" || options.profile === "read-only")) {
    const limit = options.risk === "low" ? "--risk low" : "--profile read-only";
    return dropped(
      "risk",
      `${risk} risk, over ${limit}${plainEffect === "read" ? byRole : ""}`,
      ...(isCalled ? ["called in the logs"] : reasons),
    );
  }
  if (isCalled) return kept("called in the logs", ...reasons);
  // No task names what an app's buttons do, so only the limits on risk hold for those.
  const isForModel = !appOpeners.has(index);
  if (isForModel && options.called !== undefined && (scored === undefined || options.calledOnly)) {
    return dropped("user", "never called in the logs");
  }
  const asked = requested && tools[index].classification.risk === "high";
  if (risk === "high" && options.risk !== "high" && !asked) {
    return dropped("risk", `high risk, not asked for${byRole}`, ...reasons);
  }
  if (isForModel && unrequestedWrite && options.risk !== "high") {
    return dropped("risk", "no write is asked for", ...reasons);
  }
}

/** A pack holds tools by name, so those that share one are kept or dropped together. */
function joinSameNames({ sameNames }: Candidates, decisions: Decision[]): void {
  for (const sameName of new Set(sameNames.filter(({ length }) => length > 1))) {
    const excluded = sameName.find((index) => decisions[index].obstacle === "user");
    const lead = excluded ?? sameName.find((index) => decisions[index].selected);
    if (lead === undefined) continue;
    for (const index of sameName) {
      if (decisions[index].selected === decisions[lead].selected) continue;
      decisions[index] = {
        ...decisions[lead],
        reasons: ["shares its name", ...decisions[lead].reasons],
      };
    }
  }
}

/** Drops what does not fit. Tools of tier 0 are kept regardless, and 1 goes before 2. */
function applyBudget(
  { tools, sameNames, byPriority, appOpeners }: Candidates,
  decisions: Decision[],
  { maxTokens = Infinity, maxTools = Infinity }: SelectionOptions,
  tier: (index: number) => number,
): void {
  if (maxTokens === Infinity && maxTools === Infinity) return;
  const queue = [...tools.keys()].filter((index) =>
    decisions[index].selected && !appOpeners.has(index)
  )
    .sort((a, b) => tier(a) - tier(b) || byPriority(a, b));
  let [tokens, count] = [0, 0];
  for (const sameName of new Set(queue.map((index) => sameNames[index]))) {
    const cost = sameName.reduce((sum, index) => sum + tools[index].tokens, 0);
    const tooMany = count + sameName.length > maxTools;
    if (tier(sameName[0]) === 0 || (!tooMany && tokens + cost <= maxTokens)) {
      tokens += cost;
      count += sameName.length;
      continue;
    }
    const reason = tooMany ? `over --max-tools ${maxTools}` : `over --max-tokens ${maxTokens}`;
    for (const index of sameName) {
      decisions[index] = dropped("budget", reason, ...decisions[index].reasons);
    }
  }
}
