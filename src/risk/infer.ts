import type { Definition } from "./definition.ts";
import { type EffectEvidence, worst } from "./evidence.ts";
import { inferFromActions, inferFromCode, inferFromOtherParameters } from "./infer-parameters.ts";
import { inferFromText } from "./infer-text.ts";

const IRREVERSIBLE =
  /\b(overwrit(?:es?|ing)|irreversibl[ey]|permanently (?:delet|remov|eras)\w+|cannot be undone|is destructive|data (?:will be|is) lost)\b(?<!\b(?:not|never|without|no|than|n't)\b[^.]{0,40}\1)/i;

const MANY = / (many|bulk|mass|all|every|multiple|matching|match|rows?|by query) /;
const FILTER = /^ (filter|where|query|criteria|condition|selector)( clause)? $/;

/** What a definition shows of a tool's effect, annotations aside. Undefined when nothing does. */
export function inferEffect(definition: Definition): EffectEvidence | undefined {
  const text = inferFromText(definition);
  const code = inferFromCode(definition);
  const actions = inferFromActions(definition);
  const mainAction = (definition.name.verbs[0] ?? definition.verbPhrases[0]?.verb)?.action.name;
  // "Execute" is as harmless as what it executes, and a vague verb as the actions on offer.
  const vague = text === undefined || /^(run|execute|manage)$/.test(mainAction ?? "");
  if (code?.effect === "read" && (vague || text.tentative)) return worst([code, actions]);
  const settled = actions?.effect === "read" && (text === undefined || text.tentative);
  const inference = worst([settled ? undefined : text, code, actions]);
  if (inference === undefined) return undefined;
  if (inference.effect === "read") return inferFromOtherParameters(definition) ?? inference;
  if (inference.effect === "destructive") return inference;
  if (mainAction === "update" && changesAllMatches(definition)) {
    const evidence = "overwrites all that a filter matches";
    return { effect: "destructive", basis: "parameters", evidence };
  }
  const warning = IRREVERSIBLE.exec(definition.description.slice(0, 400));
  if (!warning) return inference;
  const evidence = `description says "${warning[1].toLowerCase()}"`;
  return { effect: "destructive", basis: "description", evidence };
}

/** An update by filter loses the old values of records that the caller has never seen. */
function changesAllMatches({ nameText, sentenceText, parameters }: Definition): boolean {
  return MANY.test(nameText + sentenceText) &&
    parameters.some(({ depth, spaced }) => depth === 0 && FILTER.test(spaced));
}
