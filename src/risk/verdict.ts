import { type Effect, EFFECTS } from "../manifest/types.ts";

/** What one part of a definition shows. */
export interface Verdict {
  /** The effect that it shows. */
  effect: Effect;
  /** The part. */
  basis: "name" | "description" | "parameters";
  /** A short phrase for the reader. */
  evidence: string;
  /** It rests on a word that is as often a noun, or on what a parameter merely could hold. */
  tentative?: boolean;
}

/** Whether the first effect is worse than the second. */
export function isWorse(effect: Effect, than: Effect): boolean {
  return EFFECTS.indexOf(effect) > EFFECTS.indexOf(than);
}

/** The verdict with the worst effect, and among equals the earliest that is not tentative. */
export function worst(verdicts: readonly (Verdict | undefined)[]): Verdict | undefined {
  let found: Verdict | undefined;
  for (const verdict of verdicts) {
    if (verdict === undefined) continue;
    const surer = found?.tentative && !verdict.tentative && verdict.effect === found.effect;
    if (found === undefined || surer || isWorse(verdict.effect, found.effect)) found = verdict;
  }
  return found;
}
