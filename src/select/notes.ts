import { nearest } from "../manifest/errors.ts";
import type { Assessment } from "./assess.ts";
import type { Decision, Field } from "./choose.ts";
import { matchesGlob } from "../manifest/glob.ts";
import type { NearMiss, SelectionNotes, SelectionOptions, UnmatchedGlob } from "./types.ts";

// From this chance on, a tool that a limit keeps out is worth the reader's attention.
const SEEMS_NEEDED = 0.15;
const MOST_RUNNERS_UP = 5;

/** What a reader needs in order to doubt the decisions. `serverOf` is given for several servers. */
export function writeNotes(
  { tools, namesakes, prospects, priority }: Field,
  decisions: readonly Decision[],
  options: SelectionOptions,
  { bans, unmatched }: Pick<Assessment, "bans" | "unmatched">,
  serverOf?: readonly string[],
): SelectionNotes {
  const nameOf = (index: number): string => tools[index].tool.name;
  const called = new Set(options.called);
  const nearMiss = (index: number, reason: string): NearMiss => ({
    tool: nameOf(index),
    ...(serverOf && { server: serverOf[index] }),
    reason,
    flag: ["--include", nameOf(index)],
  });
  const missed = priority.filter((index) =>
    !decisions[index].selected && namesakes[index][0] === index
  );
  const heldBack = missed.filter((index) => {
    const { obstacle } = decisions[index];
    const needed = called.has(nameOf(index)) || (prospects?.[index].chance ?? 0) >= SEEMS_NEEDED;
    return needed && (obstacle === "risk" || obstacle === "budget");
  });
  const named = new Set(heldBack);
  const runnersUp = missed.filter((index) =>
    (decisions[index].obstacle === "chance" || decisions[index].obstacle === "budget") &&
    !named.has(index) &&
    (prospects?.[index].reasons.length ?? 0) > 0
  );
  return {
    prohibitions: bans.map(({ phrase, meaning, removed }) => ({
      phrase,
      meaning,
      tools: [...new Set(removed.filter((index) => !decisions[index].selected).map(nameOf))],
    })),
    heldBack: heldBack.map((index) => nearMiss(index, decisions[index].reasons[0])),
    runnersUp: runnersUp.slice(0, MOST_RUNNERS_UP)
      .map((index) => nearMiss(index, prospects![index].reasons[0])),
    unmatched: [...unmatched],
    unmatchedGlobs: unmatchedGlobs(tools.map(({ tool }) => tool.name), options),
  };
}

function unmatchedGlobs(names: readonly string[], options: SelectionOptions): UnmatchedGlob[] {
  return (["include", "exclude"] as const).flatMap((option) =>
    (options[option] ?? []).filter((glob) => !names.some((name) => matchesGlob(glob, name)))
      .map((glob) => {
        const guess = nearest(glob.replace(/[*?]/g, ""), names);
        return { option, glob, ...(guess !== undefined && { nearest: guess }) };
      })
  );
}
