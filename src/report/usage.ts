import type { Tallied, Usage } from "../pack/call-log-use.ts";
import { count, counted, DEFAULT_WIDTH, listSome, wrap } from "./layout.ts";
import { inline } from "./untrusted.ts";

const MAX_NAMES = 20;

/** What call logs say of a pack, as lines for a terminal. */
export function usageText(usage: Usage, all: boolean = false): string[] {
  const { server, called, unused, dropped, refused, withheld, unlisted, unknown } = usage;
  const calls = called.reduce((sum, [, calls]) => sum + calls, 0);
  const row = (label: string, items: readonly string[], advice: string = ""): string[] => {
    if (items.length === 0) return [];
    const text = `${label}: ${listSome(items, all ? Infinity : MAX_NAMES, inline)}${advice}`;
    return wrap(text, DEFAULT_WIDTH, "  ", "    ");
  };
  return [
    `${inline(server)}: the logs show ${counted(calls, "call")} to ${
      counted(called.length, "tool")
    }`,
    ...row("Called", withCounts(called)),
    ...row("Kept, but never called", unused),
    ...row("Dropped, as never called", dropped),
    ...row("Wanted, but refused", withCounts(refused), ". To allow one, add --include NAME"),
    ...row(
      "Wanted, but withheld as changed",
      withCounts(withheld),
      ". Review it with toolfit replay before you add --include NAME",
    ),
    ...row(
      "Used, but not listed now, so not kept",
      withCounts(unlisted),
      ". The server has dropped it, or offers it only to a client with roots, sampling or elicitation",
    ),
    ...row("Wanted, but not on the server", withCounts(unknown)),
  ];
}

function withCounts(tools: readonly Tallied[]): string[] {
  return tools.map(([tool, calls]) => `${tool} (${count(calls)})`);
}
