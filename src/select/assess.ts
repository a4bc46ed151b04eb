import { readTask } from "../language/task.ts";
import { type AppliedBan, applyBan } from "./bans.ts";
import type { Catalog } from "./catalog.ts";
import { chanceOf, strongestTie } from "./chance.ts";
import { findSupport, type Support } from "./companions.ts";
import { traitsOf } from "./traits.ts";
import { matchTask, type Relevance } from "./relevance.ts";

/** What a task makes of one tool, before any limit is applied. */
export interface Prospect {
  /** The chance that the task needs it. */
  chance: number;
  /** How directly the task describes it, for ordering. */
  rank: number;
  /** Whether the task asks for its very action. */
  askedFor: boolean;
  /** What speaks for it, the strongest first. Empty when nothing does. */
  reasons: string[];
  /** The words that forbid it. */
  forbiddenBy?: string;
}

/** What a task makes of every tool. It does not depend on the other options. */
export interface Assessment {
  /** Each tool's prospect. */
  prospects: Prospect[];
  /** What the task forbids. */
  bans: AppliedBan[];
  /** The parts of the task that no tool matched. */
  unmatched: string[];
}

const OUTRIGHT = 0.35;

/** Weighs every tool against a task. */
export function assess(catalog: Catalog, text: string): Assessment {
  const task = readTask(text);
  const { entries } = catalog;
  const { tools, unmatched, mood } = matchTask(catalog, task);
  const bans = task.bans.map((ban) => applyBan(catalog, ban, tools));
  const forbidden = new Map<number, string>();
  for (const { phrase, removed } of bans.toReversed()) {
    for (const index of removed) forbidden.set(index, phrase);
  }
  const traits = traitsOf(catalog);
  const chances = (support?: Support[]): number[] =>
    entries.map((entry, index) =>
      forbidden.has(index)
        ? 0
        : chanceOf(entry, { ...traits[index], ...tools[index], ...mood }, support?.[index])
    );
  // Twice, since the tool that supplies an id may need one itself.
  const support = findSupport(catalog, chances(findSupport(catalog, chances())));
  (globalThis as any).DUMP?.(
    entries,
    tools.map((t, i) => ({ ...traits[i], ...t, ...mood })),
    support,
    forbidden,
  );
  const prospects = entries.map((entry, index): Prospect => {
    const relevance = tools[index];
    const tie = strongestTie(entry, support[index]);
    const said = describeMatch(relevance);
    const tieLeads = tie !== undefined && tie.weight > 3 * relevance.overall;
    const chance = chanceOf(entry, { ...traits[index], ...relevance, ...mood }, support[index]);
    return {
      chance,
      rank: rankOf(relevance, chance),
      askedFor: relevance.outright >= OUTRIGHT,
      reasons: (tieLeads ? [tie.reason, said] : [said, tie?.reason]).filter((r) => r !== undefined),
      forbiddenBy: forbidden.get(index),
    };
  });
  if (task.unread !== undefined) {
    unmatched.push(`${task.unread} (and all after it: too long to read)`);
  }
  return { prospects, bans, unmatched };
}

function rankOf({ overall, named, asked, action }: Relevance, chance: number): number {
  const R = (globalThis as any).R ?? {};
  return overall * (1 + (R.n ?? 0.4) * named + (R.a ?? 0.4) * action) + (R.k ?? 0.3) * asked +
    (R.c ?? 0.1) * chance;
}

function describeMatch({ words, request, asked }: Relevance): string | undefined {
  const ranked = [...words].sort((a, b) => b[1] - a[1]);
  const labels = ranked.filter(([, score]) => score >= ranked[0][1] * 0.4).map(([label]) => label);
  const all = request !== undefined && asked >= 0.3 ? [request, ...labels] : labels;
  const shown = [...new Set(all)].slice(0, 3).map((label) =>
    `"${label.replaceAll('"', "").slice(0, 40)}"`
  );
  return shown.length === 0 ? undefined : `task says ${shown.join(", ")}`;
}
