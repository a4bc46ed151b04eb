import { groupBy } from "../manifest/collections.ts";
import { RISKS } from "../manifest/types.ts";
import type { ProfiledTool } from "../risk/types.ts";
import { assess, type Assessment, type Prospect } from "./assess.ts";
import { buildCatalog, type Catalog } from "./catalog.ts";
import type { Model } from "./chance.ts";
import { choose } from "./choose.ts";
import { writeNotes } from "./notes.ts";
import { resolveSelection } from "./options.ts";
import { LEANINGS, PRESET_TASKS } from "./presets.ts";
import type { Selection, SelectionOptions, Selector, ServerTools } from "./types.ts";
import { MODEL } from "./weights.ts";

// One analysis asks about its task and each profile's leaning.
const REMEMBERED_TASKS = 8;
// The chance that a profile gives to a tool which its kind of work is sure to need.
const LEAN = 0.2;

/** Prepares to choose among the tools of one or more servers. They are indexed on first need. */
export function createSelector(servers: readonly ServerTools[], model: Model = MODEL): Selector {
  const tools = servers.flatMap((server) => server.tools);
  const serverOf = servers.flatMap(({ server, tools }) => tools.map(() => server));
  const namesakes = groupNamesakes(servers, tools);
  const assessments = new Map<string, Assessment>();
  let catalog: Catalog | undefined;

  function assessed(task: string): Assessment {
    const assessment = assessments.get(task) ??
      assess(catalog ??= buildCatalog(servers), task, model);
    assessments.delete(task);
    assessments.set(task, assessment);
    if (assessments.size > REMEMBERED_TASKS) assessments.delete(assessments.keys().next().value!);
    return assessment;
  }

  function select(given: SelectionOptions): Selection {
    const options = resolveSelection(given);
    const task = options.task ?? (options.preset && PRESET_TASKS[options.preset]);
    const assessment = task === undefined ? undefined : assessed(task);
    const budgeted = options.maxTokens !== undefined || options.maxTools !== undefined;
    const leaning = assessment !== undefined || budgeted ? LEANINGS[options.profile!] : undefined;
    const leanings = leaning === undefined ? undefined : assessed(leaning).prospects;
    const prospects = assessment?.prospects.map((prospect, index) =>
      leanings === undefined ? prospect : lean(prospect, leanings[index], options.profile!)
    );
    const guide = prospects ?? leanings;
    const priority = [...tools.keys()].sort((a, b) =>
      (guide ? guide[b].chance - guide[a].chance : riskOf(tools[a]) - riskOf(tools[b])) ||
      tools[a].tokens - tools[b].tokens
    );
    const field = { tools, namesakes, prospects, priority };
    const decisions = choose(field, options);
    const order = [...tools.keys()];
    if (prospects) order.sort((a, b) => prospects[b].rank - prospects[a].rank);
    return {
      order,
      choices: decisions.map(({ selected, reasons }) => ({ selected, reasons })),
      notes: writeNotes(
        field,
        decisions,
        options,
        assessment ?? { bans: [], unmatched: [] },
        servers.length > 1 ? serverOf : undefined,
      ),
    };
  }

  return { select };
}

function riskOf({ classification }: ProfiledTool): number {
  return RISKS.indexOf(classification.risk);
}

/** For each tool, the tools of its name on its server, the riskiest first. */
function groupNamesakes(
  servers: readonly ServerTools[],
  tools: readonly ProfiledTool[],
): number[][] {
  const keys = servers.flatMap((server, at) =>
    server.tools.map(({ tool }) => `${at} ${tool.name}`)
  );
  const groups = groupBy(keys.keys(), (index) => keys[index]);
  for (const group of groups.values()) group.sort((a, b) => riskOf(tools[b]) - riskOf(tools[a]));
  return keys.map((key) => groups.get(key)!);
}

/** Raises the chance of a tool that a profile's kind of work calls for. */
function lean(prospect: Prospect, leaning: Prospect, profile: string): Prospect {
  if (leaning.forbiddenBy !== undefined || leaning.chance < 0.25) return prospect;
  const lift = LEAN * leaning.chance;
  const reason = `suits the ${profile} profile`;
  return {
    ...prospect,
    chance: prospect.chance + (1 - prospect.chance) * lift,
    rank: prospect.rank + lift,
    reasons: lift > prospect.chance ? [reason, ...prospect.reasons] : [...prospect.reasons, reason],
  };
}
