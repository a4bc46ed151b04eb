import type { Ranking } from "../ranking/rank.ts";
import { NOTES } from "../tuning.ts";
import type { Candidates, Decision } from "./choose.ts";
import type { NearMiss, Selection } from "../types.ts";

/** What a reader needs to check the decisions. `serverOf` is given for several servers. */
export function writeNotes(
  { tools, sameNames, scored, byPriority, rules }: Candidates,
  decisions: readonly Decision[],
  ranking: Ranking | undefined,
  serverOf?: readonly string[],
): Selection["notes"] {
  const nameOf = (index: number): string => tools[index].tool.name;
  const nearMiss = (index: number, reason: string): NearMiss => ({
    tool: nameOf(index),
    ...(serverOf && { server: serverOf[index] }),
    reason,
    flag: ["--include", nameOf(index)],
  });
  const missed = [...tools.keys()].filter((index) =>
    !decisions[index].selected && sameNames[index][0] === index
  );
  const heldBack = missed.filter((index) => {
    const { obstacle } = decisions[index];
    const needed = rules[index].called?.has(nameOf(index)) ||
      (scored?.[index].probability ?? 0) >= NOTES.minHeldBack;
    return needed && (obstacle === "risk" || obstacle === "budget");
  }).sort(byPriority);
  const named = new Set(heldBack);
  const runnersUp = missed.filter((index) =>
    (decisions[index].obstacle === "cutoff" || decisions[index].obstacle === "budget") &&
    !named.has(index) &&
    (scored?.[index].reasons.length ?? 0) > 0
  ).sort(byPriority);
  return {
    prohibitions: (ranking?.prohibitions ?? []).map(({ phrase, meaning, removed }) => ({
      phrase,
      meaning,
      tools: [...new Set(removed.filter((index) => !decisions[index].selected).map(nameOf))],
    })),
    heldBack: heldBack.map((index) => nearMiss(index, decisions[index].reasons[0])),
    runnersUp: runnersUp.slice(0, NOTES.maxRunnersUp)
      .map((index) => nearMiss(index, scored![index].reasons[0])),
    unmatched: [...ranking?.unmatched ?? []],
  };
}
