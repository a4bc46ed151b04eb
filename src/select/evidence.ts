import { readTask, type Task } from "../language/task.ts";
import { type Asking, measureAsking } from "./asking.ts";
import { type AppliedBan, applyBan } from "./bans.ts";
import type { Catalog } from "./catalog.ts";
import { chancesOf, type Model, oddsOf } from "./chance.ts";
import { findSupport, type Support } from "./companions.ts";
import { type ClauseMatch, matchClause } from "./match.ts";
import { asksOutright, mayCallFor, type Plea, readOrders } from "./outright.ts";
import { impliedQueries } from "./queries.ts";
import { measureRelevance } from "./relevance.ts";
import { serverFit } from "./servers.ts";
import type { Signals } from "./signals.ts";
import { traitsOf } from "./traits.ts";

/** All that a task says for and against each tool. */
export interface Evidence {
  /** The task, taken apart. */
  task: Task;
  /** Its clauses, matched against the tools. */
  matches: ClauseMatch[];
  /** What its verbs ask for. */
  asking: Asking;
  /** What the likely tools say for the others. */
  support: Support;
  /** What it forbids. */
  bans: AppliedBan[];
  /** Every signal. */
  signals: Signals;
  /** Whether it asks for each tool's very action. */
  askedFor: boolean[];
  /** Each tool's chance of being needed. */
  chances: Float64Array;
}

// What is left of a tool's chance when it comes near to something forbidden.
const IN_SHADOW = 0.4;
// The same for a write other than those that plainly answer all of the task's orders.
const UNCALLED = 0.05;
// The least chance of the SQL tool that is the only way to the data that a task speaks of.
const IMPLIED_QUERY = 0.4;

/** Reads a task and weighs every tool against it. */
export function gatherEvidence(catalog: Catalog, text: string, model: Model): Evidence {
  const { entries } = catalog;
  const task = readTask(text);
  const matches = task.clauses.map((clause) => matchClause(catalog, clause));
  const fit = serverFit(catalog, matches);
  const lift = fit.map((value) => 0.6 + 0.4 * value);
  let relevance = measureRelevance(catalog, matches, lift);
  let asking = measureAsking(catalog, matches, relevance, lift);
  const bans = task.bans.map((ban) => applyBan(catalog, ban, asking.answers))
    .filter(({ removed }, at) => removed.length > 0 || !task.bans[at].tentative);
  if (bans.some(({ removed }) => removed.length > 0)) {
    // A forbidden tool no longer competes, so the next best answer comes forward.
    for (const { removed } of bans) for (const index of removed) lift[index] = 0;
    relevance = measureRelevance(catalog, matches, lift);
    asking = measureAsking(catalog, matches, relevance, lift);
  }
  const topic = fit.map((_, index) => Math.max(0, ...bans.map(({ topic }) => topic[index])));
  const direct = { ...traitsOf(catalog), ...relevance.signals, ...asking.signals, topic };
  const odds = oddsOf(catalog, direct, model);
  const unaided = chancesOf(odds);
  const orders = readOrders(task);
  const queries = new Set(impliedQueries(catalog, relevance.meant, direct.direct));
  const pleas = entries.map((entry, index): Plea => ({
    entry,
    orders,
    answers: asking.answers.get(index) ?? [],
    ordered: direct.ordered[index],
    chance: unaided[index],
    unanswered: direct.unanswered[index],
  }));
  const askedFor = pleas.map((plea, index) => queries.has(index) || asksOutright(plea));
  const calledFor = pleas.map((plea, index) =>
    !plea.entry.writes || askedFor[index] || direct.steers[index] + direct.entry[index] > 0 ||
    mayCallFor(plea)
  );
  const standing = fit.slice();
  for (const index of new Set(bans.flatMap(({ shadowed }) => shadowed))) {
    standing[index] *= IN_SHADOW;
  }
  for (const { removed } of bans) for (const index of removed) standing[index] = 0;

  const chancesWith = (support?: Support): Float64Array =>
    chancesOf(support ? oddsOf(catalog, support.signals, model, odds) : odds).map(
      (chance, index) => {
        const called = calledFor[index] || (support?.signals.step[index] ?? 0) > 0;
        const least = queries.has(index) ? IMPLIED_QUERY : 0;
        return Math.max(chance, least) * standing[index] * (called ? 1 : UNCALLED);
      },
    );
  // A tool that the default limits would keep out brings no companions.
  const leading = (chances: Float64Array): Float64Array =>
    chances.map((chance, index) =>
      entries[index].classification.risk === "high" && !askedFor[index] ? 0 : chance
    );
  // Twice, since the tool that supplies an id may need one itself.
  const first = findSupport(catalog, leading(chancesWith()));
  const support = findSupport(catalog, leading(chancesWith(first)));
  const signals = { ...direct, ...support.signals };
  return { task, matches, asking, support, bans, signals, askedFor, chances: chancesWith(support) };
}
