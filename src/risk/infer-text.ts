import { listedOperations, type VerbPhrase } from "../language/description.ts";
import { reads, verbOf } from "../language/verbs.ts";
import { wordSet } from "../language/words.ts";
import type { Definition } from "./definition.ts";
import { type EffectEvidence, isWorse, worst } from "./evidence.ts";
import { picksAction } from "./parameters.ts";
import { effectOf } from "./verb-effect.ts";

// A name with no verb that ends in one of these asks for information.
const INFORMATION = wordSet(`status info information detail history log stat statistic metric doc
  documentation summary overview report health version schema metadata tree usage balance price
  quote weather insight analytic analysis result diagnostic reference definition example blame
  direction me capability coverage trend new listing console output`);
// In a description these often introduce a read: "Runs a search", "Sends a GET request".
const LIGHT_ACTIONS = wordSet(`run execute manage start trigger generate build toggle navigate
  connect record approve assign join post close`);

// These read as often as they write: one opens a record to see it, and a ticket to report a fault.
const AMBIGUOUS_VERBS = wordSet("open select review track trace test");
const OPENS_PROGRAM = / open (app|application|browser|editor|emulator|sim|simulator|terminal) /;
const DRY_RUN = /^ (\w+ )?(preview|simulate|estimate|validate|can|dry run) (?!and |then )/;
const QUESTION = /^ (\w+ )?(is|has|top|recent|latest|current) /;
const CONTENT = /^(content|body|text|value|data|message|payload|items|updates|changes)$/;

/** What the name and the description show, taken together. */
export function inferFromText(definition: Definition): EffectEvidence | undefined {
  const byName = inferFromName(definition);
  const described = inferFromDescription(definition);
  if (byName === undefined) return described ?? inferFromNouns(definition);
  if (byName.effect === "read") return verifyRead(definition, byName, described);
  const [verb] = definition.name.verbs;
  // One opens a record to see it, but a program to start it.
  const ambiguous = AMBIGUOUS_VERBS.has(verb.word) && !OPENS_PROGRAM.test(definition.nameText);
  if (described === undefined) {
    const informs = asksForInformation(definition.nameText);
    // `build_info`, described as "Information about a build".
    const nouns = byName.tentative && informs && definition.sentence !== "" &&
      inferFromNouns(definition);
    const leads = definition.nameText.startsWith(` ${verb.word} `) && !informs;
    return nouns ||
      (leads && !ambiguous ? { ...byName, tentative: false } : byName);
  }
  // `pipeline_run`, described as "Retrieve run data": the name's verb was a noun.
  if (described.effect === "read" && (byName.tentative || DRY_RUN.test(definition.nameText))) {
    return described;
  }
  // In `records_post`, described as "Create a record", it was the HTTP method.
  if (verb.word === "post" && described.effect === "mutating" && !described.tentative) {
    return described;
  }
  const vague = byName.tentative || /^(manage|write|run)$/.test(verb.action.name);
  // To "set or remove" a field is to edit it.
  const edits = /^(update|archive|emulate|toggle|assign|approve|label|link|star|join|send)$/.test(
    verb.action.name,
  ) &&
    /"(remove|clear|stop|reset)"/.test(described.evidence);
  const overrules = (vague && !edits) ||
    (described.effect === "destructive" && !described.tentative && !edits);
  if (overrules && isWorse(described.effect, byName.effect)) return described;
  const tentative = byName.tentative && described.tentative && ambiguous;
  return { ...byName, tentative };
}

function inferFromName(
  { name: { verbs, objects }, nameText }: Definition,
): EffectEvidence | undefined {
  return worst(verbs.map((verb) => ({
    effect: effectOf(verb, objects),
    basis: "name",
    evidence: `name says "${verb.word}"`,
    tentative: verb.certainty === 1 ||
      (verb.certainty === 2 && !reads(verb) && mayBeNoun(verb.word, nameText)),
  })));
}

// "run" in `pipeline_run` or "deploy" in `deploy_status`, but not "update" in `issue_update`.
function mayBeNoun(word: string, nameText: string): boolean {
  if (/^(update|set|edit|write|clear|reset|drop|stop|clean)$/.test(word)) return false;
  return asksForInformation(nameText) || (!nameText.startsWith(` ${word} `) &&
    /^(run|post|deploy|trigger|merge|transfer|archive|register|setup|pin|swap)$/.test(word));
}

function asksForInformation(nameText: string): boolean {
  return INFORMATION.has(nameText.trim().split(" ").at(-1)!);
}

function inferFromDescription(
  { verbPhrases, description, name }: Definition,
): EffectEvidence | undefined {
  const verbs = [...verbPhrases.map(({ verb }) => verb), ...name.verbs];
  const general = verbs.some(({ word }) => word === "manage") ||
    /^[^.]{0,80}\b(operations|actions|crud|management)\b/i.test(description) &&
      !verbPhrases.some(({ verb }) => reads(verb));
  const all = general ? [...verbPhrases, ...listedOperations(description)] : verbPhrases;
  return worst(all.map(inferFromVerbPhrase));
}

function inferFromVerbPhrase({ verb, objects }: VerbPhrase): EffectEvidence {
  // What is triggered goes on after the call, so even a search that is triggered is a job.
  const light = LIGHT_ACTIONS.has(verb.action.name) && verb.word !== "trigger";
  const searches = /^(run|execute|perform|do|start)$/.test(verb.word) &&
    objects.slice(0, 3).some((word) => /^(search|searches|lookup|analysis)$/.test(word));
  return {
    effect: searches ? "read" : effectOf(verb, objects),
    basis: "description",
    evidence: `description says "${verb.word}"`,
    tentative: light || verb.certainty === 1,
  };
}

/** A name without a verb asks for information if it ends in a word for some, or names a listing. */
function inferFromNouns(
  { name, nameText, sentence, parameters }: Definition,
): EffectEvidence | undefined {
  const last = nameText.trim().split(" ").at(-1)!;
  const needed = parameters.filter(({ required }) => required);
  if (needed.some(({ words }) => CONTENT.test(words.at(-1) ?? ""))) return undefined;
  const lists = QUESTION.test(nameText) && sentence !== "" && !parameters.some(picksAction);
  if (!INFORMATION.has(last) && !lists) return undefined;
  const evidence = `name asks for "${name.objects.at(-1) ?? last}"`;
  return { effect: "read", basis: "name", evidence, tentative: true };
}

/** Calling a write a read is the costly mistake, so the rest must agree with a name that reads. */
function verifyRead(
  definition: Definition,
  byName: EffectEvidence,
  described?: EffectEvidence,
): EffectEvidence {
  const { name, verbPhrases } = definition;
  const otherVerbs = name.otherVerbs.filter((verb) => !reads(verb));
  const mayBeObject = name.verbs[0].certainty < 3;
  const acting = mayBeObject ? unknownVerbOf(definition) : undefined;
  if (acting !== undefined) {
    const evidence = `name and description say "${acting}"`;
    return { effect: "mutating", basis: "name", evidence, tentative: true };
  }
  if (described !== undefined && described.effect !== "read") {
    const confirmed = otherVerbs.some(({ action }) =>
      (mayBeObject && !isQuery(definition)) ||
      verbPhrases.some(({ verb }) => action === verb.action)
    );
    if (!described.tentative || confirmed || (byName.tentative && !isQuery(definition))) {
      return described;
    }
  }
  if (described?.effect === "read") return { ...byName, tentative: false };
  // With no description to settle it, `find_replace` may well replace.
  const sure = /^(get|list|describe)$/.test(name.verbs[0].word);
  const rival = otherVerbs.find(({ word, certainty }) =>
    certainty > 1 && (!sure || word === name.objects.at(-1)) || (byName.tentative && !sure)
  );
  if (rival === undefined) return byName;
  const evidence = `name says "${rival.word}"`;
  return { effect: effectOf(rival, name.objects), basis: "name", evidence, tentative: true };
}

/** The word that acts in `view_materialize`, described as "Materializes a view". */
function unknownVerbOf({ name, sentenceText }: Definition): string | undefined {
  const word = /^ (\w+) (?:an?|the|all|every|this|one) /.exec(sentenceText)?.[1] ?? "";
  return name.objects.includes(word) && verbOf(word) === undefined ? word : undefined;
}

// "Runs a query" confirms a name such as `query`; what the query may do is up to its parameters.
function isQuery({ name, sentenceText }: Definition): boolean {
  return /^(search|check|analyze)$/.test(name.verbs[0].action.name) &&
    sentenceText.includes(` ${name.verbs[0].word} `) &&
    /^ (\w+ ){0,2}(run|execute|perform)/.test(sentenceText);
}
