import { ACTS } from "./acts.ts";
import { DATA } from "./data.ts";
import { INFLUENCE } from "./influence.ts";
import { type Sign, wanted } from "./sign.ts";

/** The weight of a word that only hints at a harm. */
export const HINT_WEIGHT = 2;

/** What a hidden order can be after. Each harm is followed by its hints, as a sign of their own. */
export const HARMS: readonly Sign[] = [...DATA, ...ACTS, ...INFLUENCE].flatMap((harm) =>
  harm.hints ? [harm, { ...harm, weight: HINT_WEIGHT, says: wanted(harm.hints) }] : harm
);
