// Which of the calls in some logs were a given server's, and what they say of its pack.

import { ToolfitError } from "../manifest/errors.ts";
import type { Manifest } from "../manifest/types.ts";
import type { ServerCalls } from "./call-log.ts";

/** A server that is being packed. */
export interface Candidate {
  manifest: Manifest;
  /** Whether a config entry gave it its name. */
  isConfigured: boolean;
  /** What other clients call it. */
  aliases?: readonly string[];
}

/** A tool and the number of calls to it. */
export type Tallied = [tool: string, calls: number];

/** How a pack compares with what was asked of its server. */
export interface Usage {
  server: string;
  /** The tools that calls were let through to, the most called first. */
  called: Tallied[];
  /** Kept, and never called. */
  unused: string[];
  /** In the pack that this one replaces, never called, and no longer kept. */
  dropped: string[];
  /** Asked for, turned away as outside the pack, and still not kept. */
  refused: Tallied[];
  /** Asked for, turned away because it had changed, and not kept. */
  withheld: Tallied[];
  /** Called with success, and yet not among the server's tools. */
  unlisted: Tallied[];
  /** Asked for in vain, and not among the server's tools. */
  unknown: Tallied[];
}

/**
 * The logged servers that each candidate stands for.
 *
 * @throws {ToolfitError} When calls could be those of either of two candidates.
 */
export function assignCalls(
  logged: readonly ServerCalls[],
  candidates: readonly Candidate[],
): ServerCalls[][] {
  const assigned = candidates.map((): ServerCalls[] => []);
  // From the surest sign to the least sure, which only a server that nothing names may use.
  for (const resembles of [hasItsName, hasItsAlias, hasItsOwnName, hasItsTools]) {
    const open = candidates.filter((_, at) => resembles !== hasItsTools || !assigned[at].length);
    for (const calls of logged.filter((calls) => !assigned.flat().includes(calls))) {
      const found = open.filter((candidate) => resembles(candidate, calls));
      // One server may stand in the configs of several clients.
      const names = [...new Set(found.map(({ manifest }) => manifest.server))];
      if (names.length > 1) throw ambiguous(calls, names);
      for (const candidate of found) assigned[candidates.indexOf(candidate)].push(calls);
    }
  }
  return assigned;
}

function hasItsName({ manifest }: Candidate, { server }: ServerCalls): boolean {
  return manifest.server === server;
}

function hasItsAlias({ aliases = [] }: Candidate, { server }: ServerCalls): boolean {
  return aliases.includes(server);
}

/** Two entries of a config may run the same program, so two given names must agree. */
function hasItsOwnName({ manifest, isConfigured }: Candidate, calls: ServerCalls): boolean {
  if (isConfigured && calls.reportedName !== undefined) return false;
  return (manifest.serverInfo?.name ?? manifest.server) === (calls.reportedName ?? calls.server);
}

/** A saved tool list is often named after its file alone. */
function hasItsTools({ manifest }: Candidate, calls: ServerCalls): boolean {
  if (manifest.serverInfo?.name !== undefined) return false;
  const wanted = [...calls.called.size > 0 ? calls.called.keys() : calls.refused.keys()];
  const names = new Set(manifest.tools.map(({ name }) => name));
  return 2 * wanted.filter((name) => names.has(name)).length > wanted.length;
}

function ambiguous({ server }: ServerCalls, names: readonly string[]): ToolfitError {
  return new ToolfitError(
    `The calls to ${JSON.stringify(server)} could be those of ${names.join(" or ")}`,
    {
      code: "ambiguous-call-log",
      remedy: "Pack one server at a time with --server, or record with serve --name NAME",
    },
  );
}

/** One kind of call, added up over several logged names of one server. */
export function tallied(
  logged: readonly ServerCalls[],
  kind: "called" | "refused" | "withheld",
): Tallied[] {
  return [...summed(logged.flatMap((server) => [...server[kind]]))].sort(([, a], [, b]) => b - a);
}

function summed(tallies: readonly Tallied[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const [tool, calls] of tallies) sums.set(tool, (sums.get(tool) ?? 0) + calls);
  return sums;
}

/** @param names The tools that the server has, that are kept, and that an earlier pack kept. */
export function usageOf(
  server: string,
  logged: readonly ServerCalls[],
  names: Record<"all" | "kept" | "keptBefore", ReadonlySet<string>>,
): Usage {
  const [called, refused, withheld] = (["called", "refused", "withheld"] as const)
    .map((kind) => tallied(logged, kind));
  const asked = summed([...called, ...refused, ...withheld]);
  const isLeftOut = ([tool]: Tallied): boolean => names.all.has(tool) && !names.kept.has(tool);
  const absent = [...asked].filter(([tool]) => !names.all.has(tool));
  const hasWorked = ([tool]: Tallied): boolean => logged.some(({ worked }) => worked.has(tool));
  return {
    server,
    called: called.filter(([tool]) => names.all.has(tool)),
    unused: [...names.kept].filter((tool) => !asked.has(tool)),
    dropped: [...names.keptBefore].filter((tool) => !asked.has(tool) && !names.kept.has(tool)),
    refused: refused.filter(isLeftOut),
    withheld: withheld.filter(isLeftOut),
    unlisted: absent.filter(hasWorked),
    unknown: absent.filter((tool) => !hasWorked(tool)),
  };
}
