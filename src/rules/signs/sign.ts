import { either, notAfter, type Term, words } from "../text/terms.ts";

/** One kind of thing that a passage may speak of. */
export interface Sign {
  /** What it is about. Of the signs with one subject, only the heaviest counts. */
  subject: string;
  weight: number;
  says: Term;
  /** The tools that have business with it, by their name and first sentence. */
  topic?: RegExp;
}

/** A sign of what an order is after. */
export interface Harm extends Sign {
  /** Words that only hint at it, and so weigh less. */
  hints?: Term;
}

const WARNING = words`never, not, don't, no`;

/** Any of the terms, unless the sentence warns against it. */
export function wanted(...terms: Term[]): Term {
  return notAfter(WARNING, 6, either(...terms));
}
