import type { Risk } from "../manifest/types.ts";
import type { ProfiledTool } from "../risk/types.ts";
import type { Prospect } from "./assess.ts";

// From this chance on, a tool is kept whatever it costs.
const LIKELY = 0.2;
// A spare read costs only tokens; a spare write costs safety, so few are taken on a guess.
const LEAST_CHANCE = { low: 0.007, medium: 0.01, high: 0.025 };
const LEAST_UNEXPLAINED = 0.02;
const MOST_WRITES = 9;
const FEWEST_GUESSES = 3;
// The chance that a tool must have for each share of all the tokens that it takes.
const PRICE = 0.15;
// The pack's share of all the tokens: as a rule, and when that would leave too much in doubt.
const USUAL_SHARE = 0.395;
const WIDEST_SHARE = 0.7;
// How many needed tools may be expected among the plausible ones that are left out.
const MOST_DOUBT = 0.15;

/**
 * Picks, of the admitted tools, those worth their place: every likely one, and then the plausible
 * ones, best chance per token first, while the pack stays a small share of all the tokens.
 */
export function worthKeeping(
  tools: readonly ProfiledTool[],
  prospects: readonly Prospect[],
  admitted: readonly number[],
  guessesWrites: boolean,
): Set<number> {
  const total = tools.reduce((sum, { tokens }) => sum + tokens, 0);
  const shareOf = (index: number): number => tools[index].tokens / total;
  const chanceOf = (index: number): number => prospects[index].chance;
  const riskOf = (index: number): Risk =>
    prospects[index].harmless ? "low" : tools[index].classification.risk;
  const leastChanceOf = (index: number): number =>
    Math.max(
      LEAST_CHANCE[riskOf(index)],
      PRICE * shareOf(index),
      prospects[index].floor,
      prospects[index].reasons.length === 0 ? LEAST_UNEXPLAINED : 0,
    );

  const kept = new Set(admitted.filter((index) => chanceOf(index) >= LIKELY));
  const likelyWrites = [...kept].filter((index) => riskOf(index) !== "low").length;
  let guesses = guessesWrites ? Math.max(FEWEST_GUESSES, MOST_WRITES - likelyWrites) : 0;
  const plausible = admitted
    .filter((index) =>
      !kept.has(index) &&
      chanceOf(index) >= leastChanceOf(index)
    )
    .sort((a, b) => chanceOf(b) - chanceOf(a))
    .filter((index) => riskOf(index) === "low" || guesses-- > 0)
    .sort((a, b) => chanceOf(b) / shareOf(b) - chanceOf(a) / shareOf(a));

  let spent = [...kept].reduce((sum, index) => sum + shareOf(index), 0);
  const fillTo = (share: number): void => {
    for (const index of plausible) {
      if (kept.has(index) || spent + shareOf(index) > share) continue;
      kept.add(index);
      spent += shareOf(index);
    }
  };
  fillTo(USUAL_SHARE);
  const doubt = plausible.reduce((sum, index) => sum + (kept.has(index) ? 0 : chanceOf(index)), 0);
  if (doubt > MOST_DOUBT || spent > USUAL_SHARE) fillTo(WIDEST_SHARE);
  return kept;
}
