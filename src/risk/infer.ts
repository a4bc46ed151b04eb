import type { Definition } from "./definition.ts";
import { type EffectEvidence, worst } from "./evidence.ts";
import {
  inferFromActions,
  inferFromCode,
  inferFromOtherParameters,
  mayTakeCode,
} from "./infer-parameters.ts";
import { inferFromText } from "./infer-text.ts";
import { picksAction } from "./parameters.ts";

const IRREVERSIBLE =
  /\b(overwrit(?:es?|ing)(?! (?:\w+ )?empty)|irreversibl[ey]|permanently (?:delet|remov|eras)\w+|cannot be undone|is destructive|data (?:will be|is) lost|will be deleted|(?:completely|entirely) replaces?)\b(?<!\b(?:not|never|without|no|than|n't)\b[^.]{0,40}\1)/gi;

/** Says that the removed thing itself stays. "Does not delete its backups" says the opposite. */
const SURVIVES =
  /\b((?<!\b(if|when|while|unless)\b[^.]{0,40})still exists?|((does|will) not delete|(doesn|won)'t delete|without deleting) (it|them|the \w+( itself)?(?=[.,;)]|$))|(it|itself) is not deleted|becomes an?|removes? (the|an?) (relation|link)\w* between)\b/i;
const DESTROYS = / (delet|destr|eras|purg|wip)\w+ /;
const RUNNABLE =
  / (code|command|cmd|script|shell|bash|sql|js|javascript|python|cell|migration|tool|action|function) /;

const MANY = / (many|bulk|mass|all|every|multiple|matching|match|rows?|by query) /;
const FILTER = /^ (filter|where|query|criteria|condition|selector)( clause)? $/;

/** What a definition shows of a tool's effect, annotations aside. Undefined when nothing does. */
export function inferEffect(definition: Definition): EffectEvidence | undefined {
  const text = inferFromText(definition);
  const code = inferFromCode(definition);
  const actions = inferFromActions(definition);
  // "Execute" is as harmless as what it executes, and a vague verb as the actions on offer.
  const vague = text === undefined || /^(run|execute|manage)$/.test(definition.action);
  if (code?.effect === "read" && (vague || text.tentative)) return worst([code, actions]);
  const settled = actions?.effect === "read" && (text === undefined || text.tentative);
  const inference = worst([settled ? undefined : text, code, actions]);
  if (inference === undefined) return undefined;
  if (inference.effect === "read") return inferFromOtherParameters(definition) ?? inference;
  const warnings = definition.description.slice(0, 400).match(IRREVERSIBLE) ?? [];
  if (inference.effect === "destructive") {
    return warnings.length > 0 ? inference : milder(definition, inference) ?? inference;
  }
  if (definition.action === "update" && changesAllMatches(definition)) {
    const evidence = "overwrites all that a filter matches";
    return { effect: "destructive", basis: "parameters", evidence };
  }
  // What is sent out can never be taken back, and destroys nothing by that.
  const warning = warnings.find((words) =>
    inference.effect !== "external" || !/irrev|undone/i.test(words)
  );
  if (warning === undefined) return inference;
  const evidence = `description says "${warning.toLowerCase()}"`;
  return { effect: "destructive", basis: "description", evidence };
}

/** The lesser effect of a tool whose verb alone made it look destructive. */
function milder(definition: Definition, { basis }: EffectEvidence): EffectEvidence | undefined {
  const { name, nameText, sentenceText, description, parameters } = definition;
  if (basis === "parameters" || name.verbs.length !== 1 || parameters.some(picksAction)) {
    return undefined;
  }
  const [{ word, action }] = name.verbs;
  if (word === "remove" && SURVIVES.test(description.slice(0, 400))) {
    return {
      effect: "mutating",
      basis: "description",
      evidence: "description says that nothing is deleted",
    };
  }
  // Given only an id, it runs what the server holds, as a trigger does.
  const needed = parameters.filter(({ required }) => required);
  const runsSaved = action.name === "execute" && !RUNNABLE.test(nameText) && needed.length > 0 &&
    needed.every(({ words }) => words.at(-1) === "id") && !parameters.some(mayTakeCode) &&
    !DESTROYS.test(nameText + sentenceText);
  return runsSaved
    ? { effect: "external", basis: "name", evidence: "runs something saved" }
    : undefined;
}

/** An update by filter loses the old values of records that the caller has never seen. */
function changesAllMatches({ nameText, sentenceText, parameters }: Definition): boolean {
  return MANY.test(nameText + sentenceText) &&
    parameters.some(({ depth, spaced }) => depth === 0 && FILTER.test(spaced));
}
