import { listedOperations } from "../language/description.ts";
import { readName } from "../language/name.ts";
import { reads } from "../language/verbs.ts";
import { memoizeRecent } from "../manifest/collections.ts";
import type { Definition } from "./definition.ts";
import { type EffectEvidence, worst } from "./evidence.ts";
import { type Parameter, picksAction } from "./parameters.ts";
import { effectOf } from "./verb-effect.ts";

const CODE_NAME =
  /(^| )(commands?|cmd|scripts?|shell|bash|javascript|js|python|snippet)( (text|line|body|content|source|string|code))?$/;
const MAYBE_CODE_NAME = /^(code|source code|expression|function|program|source|input|args)$/;
const CODE_WORDS =
  /\b(javascript|typescript|python|js|shell|bash|script|snippet|source code|execute|evaluate|run)\b|=>/i;
const SQL_NAME = /(^| )(sql|cypher)( (query|text|statements?))?$/;
const QUERY_NAME = /(^| )(query|queries|statements?)( (text|string))?$/;
const QUERY_LANGUAGE =
  /\b(t?sql|select query|sqlite|mysql|postgres(ql)?|cypher|cql|gremlin|mutations?|ddl|dml)\b/i;
const ONLY_READS =
  /\bread[- ]?only\b|\bonly (\w+ ){0,2}select\b|\bselect(-only| only|( sql)? (quer|statement))|\bread (cypher |sql )?quer|must (be|start with) (a )?select/i;
const ALSO_WRITES =
  /(?<!\b(?:no|not|never|without|rejects?|blocks?|cannot)\b[^.]{0,60})\b(INSERT|UPDATE|DELETE|DROP|DDL|DML|[Ww]rite (operations|quer\w+|statements)|read[- /]write)\b(?![^.]{0,60}\b(not |blocked|rejected|denied|disabled|prohibited|forbidden))/;

/** Whether a parameter holds text of the caller's own choosing. */
export function isFreeText({ schema, values }: Parameter): boolean {
  if (values.length > 0) return false;
  const type = schema.type ?? "string";
  return Array.isArray(type) ? type.some(holdsText) : holdsText(type);
}

function holdsText(type: unknown): boolean {
  return type === "string" || type === "array";
}

const namesCode = memoizeRecent((name) =>
  [SQL_NAME, QUERY_NAME, CODE_NAME, MAYBE_CODE_NAME].some((pattern) => pattern.test(name))
);

/** Whether a parameter has the name and the type of one that takes code or a query. */
export function mayTakeCode(parameter: Parameter): boolean {
  return namesCode(parameter.phrase) && isFreeText(parameter);
}

/** The kind of program text that a parameter takes, if any. `context` is its tool's description. */
export function codeKind(parameter: Parameter, context: string = ""): "code" | "query" | undefined {
  if (!mayTakeCode(parameter)) return undefined;
  const name = parameter.phrase;
  const about = parameter.description.slice(0, 400);
  if (SQL_NAME.test(name)) return "query";
  if (QUERY_NAME.test(name) && QUERY_LANGUAGE.test(`${about} ${context}`)) return "query";
  if (CODE_NAME.test(name)) return "code";
  if (!MAYBE_CODE_NAME.test(name)) return undefined;
  // `code` is as often a country's or a coupon's.
  const required = /^(source|input|args)$/.test(name) ? /\b(code|script|command)\b/i : /./;
  return CODE_WORDS.test(`${about} ${context}`) && required.test(about || name)
    ? "code"
    : undefined;
}

/** The effect of a tool that runs the caller's code or query. */
export function inferFromCode(definition: Definition): EffectEvidence | undefined {
  const { name, verbPhrases, parameters, sentence, description, nameText } = definition;
  if (!parameters.some(mayTakeCode)) return undefined;
  const verbs = name.verbs.length > 0 ? name.verbs : verbPhrases.map(({ verb }) => verb);
  const runs = [...name.verbs, ...verbPhrases.map(({ verb }) => verb)]
    .some(({ action, word }) => /^(run|execute)$/.test(action.name) || word === "invoke");
  const mayRun = runs || verbs.every(({ action }) => /^(start|manage|send)$/.test(action.name));
  return worst(parameters.map((parameter): EffectEvidence | undefined => {
    const kind = codeKind(parameter, sentence);
    if (kind === undefined || (parameter.depth > 0 && !parameter.required)) return undefined;
    const evidence = `runs the caller's "${parameter.name.slice(0, 40)}"`;
    if (kind === "code") {
      if (!mayRun || !(parameter.required || runs)) return undefined;
      return { effect: "destructive", basis: "parameters", evidence };
    }
    const asks = verbs.some(({ word }) => /^(query|get|fetch|read|select|apply|write)$/.test(word));
    if (!mayRun && (!asks || / (link|url) $/.test(nameText))) return undefined;
    if (verbs.some(({ word }) => /^(explain|validate|analy[sz]e)$/.test(word))) return undefined;
    const about = `${description} ${parameter.description.slice(0, 400)}`;
    const readOnly = ONLY_READS.test(about) || / (read|select|readonly) /.test(nameText);
    if (readOnly && !ALSO_WRITES.test(about)) {
      return { effect: "read", basis: "description", evidence: "takes read-only queries" };
    }
    return { effect: "destructive", basis: "parameters", evidence, tentative: true };
  }));
}

/** What the values of an `action` parameter show. `read` means that all of them read. */
export function inferFromActions({ parameters, name }: Definition): EffectEvidence | undefined {
  const readsByName = name.verbs.length > 0 &&
    name.verbs.every((verb) => reads(verb) && verb.certainty > 1);
  return worst(
    parameters.filter(picksAction).map((parameter) => {
      const inferences = inferFromValues(parameter, readsByName);
      const found = worst(inferences);
      // On a reading tool, an optional `action` that offers no reading filters a log of actions.
      const filters = readsByName && !parameter.required &&
        !parameter.values.some((value) => /^(get|list|read|search|show|view)/i.test(value));
      if (filters) return undefined;
      const isMode = parameter.words.at(-1) === "mode";
      return found?.effect === "read" && (isMode || inferences.includes(undefined))
        ? undefined
        : found;
    }),
  );
}

function inferFromValues(
  parameter: Parameter,
  readsByName: boolean,
): (EffectEvidence | undefined)[] {
  const label = `"${parameter.name.slice(0, 40)}" can be`;
  const isMode = parameter.words.at(-1) === "mode";
  if (parameter.values.length === 0) {
    if (isMode || readsByName || !isFreeText(parameter)) return [];
    return listedOperations(`: ${parameter.description}`).map(({ verb }) => ({
      effect: verb.action.effect,
      basis: "parameters",
      evidence: `${label} "${verb.word}"`,
    }));
  }
  return parameter.values.map((value) => {
    const { verbs, objects } = readName(value);
    const sure = verbs.filter((verb) => verb.certainty > 1 || reads(verb));
    return worst(sure.map((verb) => ({
      effect: effectOf(verb, objects),
      basis: "parameters",
      evidence: `${label} "${value.slice(0, 40)}"`,
    })));
  });
}

const SAVES = /\b(saves?|writes?|stores?|to (a |the )?(local|disk|file))\b/i;
const DESTINATION =
  /^(output|out|save|dest|destination|download|export|local)( to)?( (file|dir|directory|folder))?( (path|name))?$/;

/** Whether a tool that would otherwise only read also saves or changes something. */
export function inferFromOtherParameters(definition: Definition): EffectEvidence | undefined {
  const { parameters, name, action, description } = definition;
  const produces = /^(download|convert|generate)$/.test(action);
  const destination = parameters.find((parameter) =>
    (parameter.required || produces) && parameter.depth === 0 && isFreeText(parameter) &&
    parameter.words.length > 1 && DESTINATION.test(parameter.phrase)
  );
  if (destination !== undefined) {
    const evidence = `writes to "${destination.name.slice(0, 40)}"`;
    return { effect: "mutating", basis: "parameters", evidence, tentative: true };
  }
  if (produces && SAVES.test(description)) {
    const evidence = "description says it saves its result";
    return { effect: "mutating", basis: "description", evidence, tentative: true };
  }
  // Converting or formatting something that the server holds changes it in place.
  const held = parameters.find(({ words, required }) => required && /^i?id$/.test(words.at(-1)!));
  if (held === undefined || !/^(convert|format|transform)$/.test(name.verbs[0]?.word)) return;
  const evidence = `changes what "${held.name.slice(0, 40)}" names`;
  return { effect: "mutating", basis: "parameters", evidence, tentative: true };
}
