import { appOpeners } from "../manifest/apps.ts";
import { groupBy, memoize } from "../manifest/collections.ts";
import { RISKS } from "../manifest/types.ts";
import type { ProfiledTool } from "../risk/types.ts";
import { type Ranking, rankTools } from "./ranking/rank.ts";
import { buildCatalog, type Catalog } from "./catalog/catalog.ts";
import type { Model } from "./ranking/model.ts";
import { choose } from "./choosing/choose.ts";
import { writeNotes } from "./choosing/notes.ts";
import { resolveSelection } from "./options.ts";
import { PRESET_TASKS } from "./presets.ts";
import { applyBoost, profileBoosts } from "./ranking/profiles.ts";
import type { Selection, SelectionOptions, Selector, ServerTools } from "./types.ts";
import { MODEL } from "./ranking/weights.ts";

/** Prepares to choose among the tools of one or more servers. They are indexed on first need. */
export function createSelector(servers: readonly ServerTools[], model: Model = MODEL): Selector {
  const tools = servers.flatMap((server) => server.tools);
  const serverOf = servers.length > 1
    ? servers.flatMap(({ server, tools }) => tools.map(() => server))
    : undefined;
  const sameNames = groupByName(servers);
  const openers = openersOf(servers);
  let catalog: Catalog | undefined;
  // One analysis asks about the same task under every profile.
  let last: { task: string; ranking: Ranking } | undefined;
  const indexed = (): Catalog => catalog ??= buildCatalog(servers);

  function ranked(task: string): Ranking {
    if (last?.task !== task) last = { task, ranking: rankTools(indexed(), task, model) };
    return last.ranking;
  }

  function select(given: SelectionOptions, byServer?: readonly SelectionOptions[]): Selection {
    const options = resolveSelection(given);
    const profile = options.profile!;
    const task = options.task ?? (options.preset && PRESET_TASKS[options.preset]);
    const ranking = task === undefined ? undefined : ranked(task);
    const budgeted = options.maxTokens !== undefined || options.maxTools !== undefined;
    const boosts = ranking || budgeted ? profileBoosts(indexed(), profile) : undefined;
    const scored = boosts === undefined
      ? ranking?.scored
      : ranking?.scored.map((tool, index) => applyBoost(tool, boosts[index], profile));
    // With no task, a budget takes what suits the profile, then the safe and the small.
    const importance = (index: number): number =>
      scored?.[index].probability ?? 10 * (boosts?.[index] ?? 0) - riskOf(tools[index]);
    const byPriority = (a: number, b: number): number =>
      importance(b) - importance(a) || tools[a].tokens - tools[b].tokens || a - b;
    const rules = servers.flatMap(({ tools }, at) => {
      const own = byServer?.[at] ?? options;
      const rules = { ...own, profile, called: own.called && new Set(own.called) };
      return tools.map(() => rules);
    });
    const candidates = { tools, sameNames, scored, byPriority, rules, appOpeners: openers };
    const choices = choose(candidates, options);
    // Of the profiles that an analysis compares, only one is shown in full.
    let order: Selection["order"], notes: Selection["notes"];
    return {
      choices,
      get order() {
        const relevance = (index: number): number => scored?.[index].relevance ?? 0;
        return order ??= [...tools.keys()].sort((a, b) => relevance(b) - relevance(a));
      },
      get notes() {
        return notes ??= writeNotes(candidates, choices, ranking, serverOf);
      },
    };
  }

  return { select };
}

/** {@linkcode appOpeners}, counting through all servers. */
function openersOf(servers: readonly ServerTools[]): Map<number, number[]> {
  const all = new Map<number, number[]>();
  let offset = 0;
  for (const { tools } of servers) {
    const shifted = memoize((openers: number[]) => openers.map((index) => offset + index));
    for (const [index, openers] of appOpeners(tools.map(({ tool }) => tool))) {
      all.set(offset + index, shifted(openers));
    }
    offset += tools.length;
  }
  return all;
}

function riskOf({ classification }: ProfiledTool): number {
  return RISKS.indexOf(classification.risk);
}

/** For each tool, the tools of its name on its server, the riskiest first. */
function groupByName(servers: readonly ServerTools[]): number[][] {
  let offset = 0;
  return servers.flatMap(({ tools }) => {
    const first = (offset += tools.length) - tools.length;
    const groups = groupBy(tools.map((_, at) => first + at), (_, at) => tools[at].tool.name);
    for (const group of groups.values()) {
      if (group.length > 1) {
        group.sort((a, b) => riskOf(tools[b - first]) - riskOf(tools[a - first]));
      }
    }
    return tools.map(({ tool }) => groups.get(tool.name)!);
  });
}
