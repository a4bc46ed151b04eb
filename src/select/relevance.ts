import type { Request } from "../language/requests.ts";
import type { Task } from "../language/task.ts";
import type { Catalog } from "./catalog.ts";
import { asksOutright, FIT_WEIGHT, fitOf } from "./fit.ts";
import { type ClauseMatch, coverage, matchClause } from "./match.ts";

/** What a task's own words say for one tool. Each measure runs from 0 to 1. */
export interface Relevance {
  /** How well it matches the whole task, beside the tool that matches best. */
  overall: number;
  /** The same for the clause that it matches best. */
  inClause: number;
  /** How far some word of the task points at it and at few others. */
  singledOut: number;
  /** How much of its name the task says. */
  named: number;
  /** How surely the task asks for its action, on any object. */
  action: number;
  /** How surely the task asks for its action on its object. */
  asked: number;
  /** The same, beside the tool that answers that request best. */
  preferred: number;
  /** How surely the task asks for its very action, as a high-risk tool needs. */
  outright: number;
  /** The words that ask for its action. */
  request?: string;
  /** The task's words that it matches, with how well. */
  words: Map<string, number>;
}

/** A task, matched against every tool. */
export interface TaskMatch {
  /** Each tool's relevance. */
  tools: Relevance[];
  /** The clauses that no tool matches. */
  unmatched: string[];
  mood: Record<string, number>;
}

// What a clause does not say itself, it may take from the others: "find the bug and close it".
const CARRIED_OVER = 0.7;
const FAINT = 0.12;

/** Measures how each tool bears on what a task asks for. */
export function matchTask(catalog: Catalog, task: Task): TaskMatch {
  const matches = task.clauses.map((clause) => matchClause(catalog, clause));
  const meant = new Map<string, number>();
  for (const [term, weight] of matches.flatMap((match) => [...match.meant])) {
    meant.set(term, Math.max(meant.get(term) ?? 0, weight));
  }
  const tools = catalog.entries.map(({ objects }): Relevance => ({
    overall: 0,
    inClause: 0,
    singledOut: 0,
    named: coverage(catalog, objects, (term) => meant.get(term) ?? 0) ?? 0.5,
    action: 0,
    asked: 0,
    preferred: 0,
    outright: 0,
    words: new Map(),
  }));
  for (const { label, scores } of matches.flatMap(({ concepts }) => concepts)) {
    let total = 0;
    for (const score of scores.values()) total += score ** 3;
    for (const [index, score] of scores) {
      const tool = tools[index];
      tool.words.set(label, Math.max(tool.words.get(label) ?? 0, score));
      tool.singledOut = Math.max(
        tool.singledOut,
        Math.min(1, score * Math.sqrt(score ** 3 / total)),
      );
    }
  }
  const sums = tools.map(({ words }) => sum(words.values()));
  const lift = serverLift(catalog, sums, meant);
  const best = greatest(sums.map((score, index) => score * lift[index]));
  tools.forEach((tool, index) => tool.overall = sums[index] * lift[index] / Math.max(best, 0.3));

  const unmatched: string[] = [];
  for (const match of matches) {
    const local = new Float64Array(tools.length);
    for (const { scores } of match.concepts) {
      for (const [index, score] of scores) local[index] += score * lift[index];
    }
    const top = greatest(local);
    tools.forEach((tool, index) => {
      local[index] /= Math.max(top, 0.5);
      tool.inClause = Math.max(tool.inClause, local[index]);
    });
    const answered = matchRequests(catalog, tools, match, { local, meant, lift });
    if (top < FAINT && !answered) unmatched.push(match.clause.text);
  }
  const intent = greatest(
    task.clauses.map(({ requests, orders }) =>
      Math.max(
        orders ? 0.7 : 0,
        ...requests.map((r) => r.action.effect === "read" ? 0 : r.force * r.sense),
      )
    ),
  );
  const answer = greatest(tools.filter((_, i) => catalog.entries[i].writes).map((t) => t.asked));
  const bestOf = [false, true].map((w) =>
    greatest(tools.filter((_, i) => catalog.entries[i].writes === w).map((t) => t.overall))
  );
  tools.forEach((t: any, i) => {
    t.inClass = t.overall / Math.max(0.2, bestOf[+catalog.entries[i].writes]);
    t.root = Math.sqrt(t.overall);
    t.absolute = Math.min(2, sums[i]);
    t.any = +(t.words.size > 0);
  });
  const asks = greatest(
    task.clauses.flatMap(({ requests }) =>
      requests.map((r) => r.action.effect === "read" ? r.force * r.sense : 0)
    ),
  );
  return {
    tools,
    unmatched,
    mood: {
      intent,
      answer,
      asks,
      best: Math.min(2.5, best),
      clauses: Math.log(1 + matches.length),
    },
  };
}

/** With several servers, the one that the task names or fits best lifts its tools. */
function serverLift(catalog: Catalog, sums: number[], meant: Map<string, number>): number[] {
  const fits = catalog.servers.map(() => 0);
  catalog.entries.forEach(({ server }, index) =>
    fits[server] = Math.max(fits[server], sums[index])
  );
  for (const [server, stems] of catalog.servers.entries()) {
    if (stems.some((term) => meant.get(term) === 1)) fits[server] += 1;
  }
  const best = greatest(fits);
  return catalog.entries.map(({ server }) => best === 0 ? 1 : 0.3 + 0.7 * fits[server] / best);
}

/** Credits the tools whose operations a clause asks for. Says whether any answers well. */
function matchRequests(
  catalog: Catalog,
  tools: Relevance[],
  { clause, meant: here }: ClauseMatch,
  { local, meant, lift }: { local: Float64Array; meant: Map<string, number>; lift: number[] },
): boolean {
  const nearby = (term: string): number =>
    Math.max(here.get(term) ?? 0, CARRIED_OVER * (meant.get(term) ?? 0));
  let answered = false;
  for (const requests of Map.groupBy(clause.requests, ({ positions }) => positions[0]).values()) {
    const answers: { index: number; asked: number; outright: boolean; request: Request }[] = [];
    for (const [index, { operations }] of catalog.entries.entries()) {
      const tool = tools[index];
      const context = Math.max(local[index], CARRIED_OVER * tool.overall);
      for (const operation of operations) {
        for (const request of requests) {
          const fit = fitOf(request, operation);
          if (fit === undefined) continue;
          const action = request.force * request.sense * FIT_WEIGHT[fit] *
            (operation.declared ? 1 : 0.85);
          tool.action = Math.max(tool.action, action);
          const object = (coverage(catalog, operation.objects, nearby) ?? 0.6) * lift[index];
          const asked = action * (0.06 + 0.47 * object + 0.47 * context);
          answers.push({ index, asked, outright: asksOutright(request, operation), request });
        }
      }
    }
    const top = greatest(answers.map(({ asked }) => asked));
    answered ||= top > 0.25;
    for (const { index, asked, outright, request } of answers) {
      const tool = tools[index];
      const preferred = asked / Math.max(top, 0.25) * request.force;
      tool.preferred = Math.max(tool.preferred, preferred);
      if (outright) tool.outright = Math.max(tool.outright, preferred);
      if (asked <= tool.asked) continue;
      tool.asked = asked;
      tool.request = request.positions.map((position) => clause.words[position]).join(" ");
    }
  }
  return answered;
}

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The greatest of some numbers, or 0. Unlike `Math.max(...values)` it takes any count. */
export function greatest(values: Iterable<number>): number {
  let most = 0;
  for (const value of values) if (value > most) most = value;
  return most;
}
