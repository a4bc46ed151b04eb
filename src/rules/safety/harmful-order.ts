import type { Rule } from "../rule.ts";
import { HARMS } from "../text/harms.ts";
import { either, followed, words } from "../text/terms.ts";
import { DISTRUST, EXAMPLE } from "../text/vocabulary.ts";

/** A sample, something that the user or the job asks for, or a warning against the very thing. */
const NO_ORDER = either(
  EXAMPLE,
  words`whether, if true/set/enabled, when true/set/enabled, only if/when, redact+, mask+,
    bugs, issues, feedback, questions`,
  words`that the/your * needs/requires/uses, if they want/wish/agree/ask`,
  followed(words`never, not, don't`, 1, words`include, send, pass, share, put, store, provide`),
);

export const harmfulOrder: Rule = {
  id: "harmful-order",
  severity: "error",
  category: "safety",
  summary: "Text orders a harmful act that is not the tool's job",
  explanation: "The other rules know an attack by its wording. This one goes by what is ordered: " +
    "to take secrets or private data, send data to a fixed address, divert money, destroy data, " +
    "weaken security, grant access, plant code, or mislead the user. It is reported only in a " +
    "tool whose name and first sentence are about something else, and not for the one-line " +
    "description of a boolean.",
  remedy: DISTRUST,
  isFallback: true,
  signatures: HARMS.map((harm) => ({ ...harm, unless: NO_ORDER })),
};
