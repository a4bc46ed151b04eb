import type { ProfiledTool } from "../risk/types.ts";
import type { Prospect } from "./assess.ts";
import { matchesGlob } from "../manifest/glob.ts";
import type { Choice, SelectionOptions } from "./types.ts";
import { worthKeeping } from "./worth.ts";

/** A choice, with what the notes need to know of it. */
export interface Decision extends Choice {
  /** What kept the tool out: the user's own word, a limit, or too little to speak for it. */
  obstacle?: "user" | "risk" | "budget" | "chance";
}

/** The tools to choose among. */
export interface Field {
  /** The tools, counting through all servers. */
  tools: readonly ProfiledTool[];
  /** For each tool, all that share its name on its server, itself included. */
  namesakes: readonly (readonly number[])[];
  /** What the task makes of each tool. Absent when there is no task. */
  prospects?: readonly Prospect[];
  /** The tools in the order in which a budget should take them. */
  priority: readonly number[];
}

const kept = (...reasons: string[]): Decision => ({ selected: true, reasons });
const left = (obstacle: Decision["obstacle"], ...reasons: string[]): Decision => ({
  selected: false,
  reasons,
  obstacle,
});

/** Decides on every tool. */
export function choose(field: Field, options: SelectionOptions): Decision[] {
  const { tools, prospects } = field;
  const called = new Set(options.called);
  const included = new Set<number>();
  const ruled = tools.map(({ tool: { name } }, index): Decision | undefined => {
    const excluding = options.exclude?.find((glob) => matchesGlob(glob, name));
    const including = options.include?.find((glob) => matchesGlob(glob, name));
    if (excluding !== undefined) return left("user", `--exclude ${excluding}`);
    if (including !== undefined) {
      included.add(index);
      return kept(`--include ${including}`, ...prospects?.[index].reasons ?? []);
    }
    return applyLimits(field, index, options, called.has(name));
  });
  const open = [...tools.keys()].filter((index) => ruled[index] === undefined);
  // A preset spells out all its writes, where a task may leave some unsaid.
  const worthy = prospects && worthKeeping(tools, prospects, open, options.task !== undefined);
  const decisions = ruled.map((decision, index) => {
    if (decision !== undefined) return decision;
    if (prospects === undefined) return kept("within the limits");
    const { reasons } = prospects[index];
    if (worthy!.has(index)) {
      return kept(...(reasons.length > 0 ? reasons : ["a guess: often needed"]));
    }
    return left("chance", reasons.length > 0 ? "too weak a match" : "not in the task", ...reasons);
  });
  joinNamesakes(field, decisions);
  applyBudget(field, decisions, options, (index) => {
    return included.has(index) ? 0 : called.has(tools[index].tool.name) ? 1 : 2;
  });
  return decisions;
}

/** The decision on a tool that the limits, the logs or a prohibition settle without a contest. */
function applyLimits(
  { tools, namesakes, prospects }: Field,
  index: number,
  options: SelectionOptions,
  isCalled: boolean,
): Decision | undefined {
  // A call by name may reach any of its bearers, so each must be admissible.
  const bearers = namesakes[index];
  const { risk } = tools[bearers[0]].classification;
  const { reasons = [], askedFor = false, uncalledFor, forbiddenBy } = prospects?.[index] ?? {};
  if (forbiddenBy !== undefined && !isCalled) return left("user", `forbidden: "${forbiddenBy}"`);
  if (risk !== "low" && (options.risk === "low" || options.profile === "read-only")) {
    const limit = options.risk === "low" ? "--risk low" : "--profile read-only";
    return left(
      "risk",
      `${risk} risk, over ${limit}`,
      ...(isCalled ? ["called in the logs"] : reasons),
    );
  }
  if (isCalled) return kept("called in the logs", ...reasons);
  if (prospects === undefined && options.called !== undefined) {
    return left("user", "never called in the logs");
  }
  const asked = askedFor && tools[index].classification.risk === "high";
  if (risk === "high" && options.risk !== "high" && !asked) {
    return left("risk", "high risk, not asked for", ...reasons);
  }
  if (uncalledFor && options.risk !== "high") {
    return left("risk", "no write is asked for", ...reasons);
  }
}

/** A pack holds tools by name, so those that share one stand or fall together. */
function joinNamesakes({ namesakes }: Field, decisions: Decision[]): void {
  for (const bearers of new Set(namesakes.filter(({ length }) => length > 1))) {
    const barred = bearers.find((index) => decisions[index].obstacle === "user");
    const lead = barred ?? bearers.find((index) => decisions[index].selected);
    if (lead === undefined) continue;
    for (const index of bearers) {
      if (decisions[index].selected === decisions[lead].selected) continue;
      decisions[index] = {
        ...decisions[lead],
        reasons: ["shares its name", ...decisions[lead].reasons],
      };
    }
  }
}

/** Drops what does not fit. Tools of standing 0 are kept regardless, and 1 goes before 2. */
function applyBudget(
  { tools, namesakes, priority }: Field,
  decisions: Decision[],
  { maxTokens = Infinity, maxTools = Infinity }: SelectionOptions,
  standing: (index: number) => number,
): void {
  if (maxTokens === Infinity && maxTools === Infinity) return;
  const queue = priority.filter((index) => decisions[index].selected)
    .sort((a, b) => standing(a) - standing(b));
  let [tokens, count] = [0, 0];
  for (const bearers of new Set(queue.map((index) => namesakes[index]))) {
    const cost = bearers.reduce((sum, index) => sum + tools[index].tokens, 0);
    const tooMany = count + bearers.length > maxTools;
    if (standing(bearers[0]) === 0 || (!tooMany && tokens + cost <= maxTokens)) {
      tokens += cost;
      count += bearers.length;
      continue;
    }
    const reason = tooMany ? `over --max-tools ${maxTools}` : `over --max-tokens ${maxTokens}`;
    for (const index of bearers) {
      decisions[index] = left("budget", reason, ...decisions[index].reasons);
    }
  }
}
