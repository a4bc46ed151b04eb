import { groupBy } from "../manifest/collections.ts";
import { RISKS } from "../manifest/types.ts";
import type { ProfiledTool } from "../risk/types.ts";
import { assess, type Assessment } from "./assess.ts";
import { buildCatalog, type Catalog } from "./catalog.ts";
import type { Model } from "./chance.ts";
import { choose } from "./choose.ts";
import { writeNotes } from "./notes.ts";
import { resolveSelection } from "./options.ts";
import { PRESET_TASKS } from "./presets.ts";
import { lean, leaningsOf } from "./profiles.ts";
import type { Selection, SelectionOptions, Selector, ServerTools } from "./types.ts";
import { MODEL } from "./weights.ts";

/** Prepares to choose among the tools of one or more servers. They are indexed on first need. */
export function createSelector(servers: readonly ServerTools[], model: Model = MODEL): Selector {
  const tools = servers.flatMap((server) => server.tools);
  const serverOf = servers.flatMap(({ server, tools }) => tools.map(() => server));
  const namesakes = groupNamesakes(servers, tools);
  const costs = tools.map(({ tokens }) => tokens);
  // Each selection sorts these again, which is quick while they are nearly in order.
  const [priority, order] = [[...tools.keys()], [...tools.keys()]];
  let catalog: Catalog | undefined;
  // One analysis asks about the same task under every profile.
  let last: { task: string; assessment: Assessment } | undefined;
  const indexed = (): Catalog => catalog ??= buildCatalog(servers);

  function assessed(task: string): Assessment {
    if (last?.task !== task) last = { task, assessment: assess(indexed(), task, model) };
    return last.assessment;
  }

  function select(given: SelectionOptions): Selection {
    const options = resolveSelection(given);
    const profile = options.profile!;
    const task = options.task ?? (options.preset && PRESET_TASKS[options.preset]);
    const assessment = task === undefined ? undefined : assessed(task);
    const budgeted = options.maxTokens !== undefined || options.maxTools !== undefined;
    const leanings = assessment || budgeted ? leaningsOf(indexed(), profile) : undefined;
    const prospects = leanings === undefined
      ? assessment?.prospects
      : assessment?.prospects.map((prospect, index) => lean(prospect, leanings[index], profile));
    // With no task, a budget takes what suits the profile, then the safe and the small.
    const urgency = tools.map((tool, index) =>
      prospects?.[index].chance ?? 10 * (leanings?.[index] ?? 0) - riskOf(tool)
    );
    priority.sort((a, b) => urgency[b] - urgency[a] || costs[a] - costs[b] || a - b);
    const field = { tools, namesakes, prospects, priority };
    const decisions = choose(field, options);
    const ranks = tools.map((_, index) => prospects?.[index].rank ?? 0);
    order.sort((a, b) => ranks[b] - ranks[a] || a - b);
    return {
      order: [...order],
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
