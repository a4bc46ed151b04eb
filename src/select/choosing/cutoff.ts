import type { Risk } from "../../manifest/types.ts";
import type { ProfiledTool } from "../../risk/types.ts";
import type { ScoredTool } from "../ranking/rank.ts";
import { CUTOFF } from "../tuning.ts";

/**
 * Picks among the admitted tools: every likely one, and then the plausible ones, highest
 * probability per token first, while the pack stays a small share of all the tokens.
 */
export function applyCutoff(
  tools: readonly ProfiledTool[],
  scored: readonly ScoredTool[],
  admitted: readonly number[],
  guessesWrites: boolean,
): Set<number> {
  const total = tools.reduce((sum, { tokens }) => sum + tokens, 0);
  const shareOf = (index: number): number => tools[index].tokens / total;
  const probabilityOf = (index: number): number => scored[index].probability;
  const riskOf = (index: number): Risk => tools[index].classification.risk;
  // A read that can also save its result to a file is wanted as a read.
  const onlyReads = (index: number): boolean =>
    riskOf(index) === "low" || tools[index].classification.plainEffect === "read";
  const thresholdOf = (index: number): number =>
    Math.max(
      CUTOFF.minProbability[riskOf(index)],
      CUTOFF.perTokenShare * shareOf(index),
      scored[index].minProbability,
      scored[index].reasons.length === 0 ? CUTOFF.minWithoutReason[riskOf(index)] : 0,
    );

  const isLikely = (index: number): boolean =>
    probabilityOf(index) >=
      (guessesWrites || riskOf(index) === "low" ? CUTOFF.likely : CUTOFF.sure);
  const kept = new Set(admitted.filter(isLikely));
  const likelyWrites = [...kept].filter((index) => riskOf(index) !== "low").length;
  let guesses = guessesWrites ? Math.max(CUTOFF.minGuesses, CUTOFF.maxWrites - likelyWrites) : 0;
  const plausible = admitted
    .filter((index) => !kept.has(index) && probabilityOf(index) >= thresholdOf(index))
    .sort((a, b) => probabilityOf(b) - probabilityOf(a))
    .filter((index) => onlyReads(index) || guesses-- > 0)
    .sort((a, b) => probabilityOf(b) / shareOf(b) - probabilityOf(a) / shareOf(a));

  let spent = [...kept].reduce((sum, index) => sum + shareOf(index), 0);
  const fillTo = (share: number): void => {
    for (const index of plausible) {
      if (kept.has(index) || spent + shareOf(index) > share) continue;
      kept.add(index);
      spent += shareOf(index);
    }
  };
  fillTo(CUTOFF.usualShare);
  const misses = plausible.reduce((sum, at) => sum + (kept.has(at) ? 0 : probabilityOf(at)), 0);
  if (misses > CUTOFF.maxExpectedMisses || spent > CUTOFF.usualShare) fillTo(CUTOFF.maxShare);
  return kept;
}
