// Parameters that make a tool do more than its name says: write a file, run code, send or force.
import { readName } from "../language/name.ts";
import { inflectedVerbOf, reads } from "../language/verbs.ts";
import { splitWords } from "../language/words.ts";
import type { Effect } from "../manifest/types.ts";
import { type Definition, readDefinition } from "./definition.ts";
import { codeKind, isFreeText } from "./infer-parameters.ts";
import { effectOf } from "./verb-effect.ts";
import { type Parameter, picksAction, readParameter } from "./parameters.ts";
import { isWorse } from "./evidence.ts";

/** What giving one parameter does. */
export interface ParameterEffect {
  parameter: Parameter;
  effect: Effect;
  /** What it does, in words that follow its name. */
  does: string;
  /** The tool does so even when the parameter is left out. */
  always: boolean;
}

type Reading = Pick<ParameterEffect, "effect" | "does"> & { always?: boolean } | undefined;

const WRITES_FILE = { effect: "mutating", does: "writes a file" } as const;
const SENDS_DATA = { effect: "external", does: "sends data out" } as const;
const RUNS_CODE = { effect: "destructive", does: "runs code" } as const;
const DESTROYS = { effect: "destructive", does: "forces or deletes" } as const;

// The patterns for a description are for its lower case, since they compile sooner so.
const PLACE = "(file|filename|filepath|path|dir|directory|folder|disk)";
const NAMES_PLACE = new RegExp(`${PLACE}s?( name)?$`);
const NAMES_OUTPUT = new RegExp(
  `^(\\w+ )?(out|output|save|dest|destination|download|export|dump|write|store|backup) ?(to |as )?${PLACE}` +
    "|^(save|write|export|dump|output|download|persist|store|capture|record|log|copy|render|print) (to|as|into)$|^to (file|disk)$",
);
const SAVES =
  /\b(sav(e|es|ing)|writ(e|es|ing)|overwrit\w+|stor(es|ing)|store (the|it|a|an|them)|dump(s|ing)?|persist(s|ing)?|export(s|ing)?|(be|is|are|gets?) (also |then )?(saved|written|stored|dumped|exported|downloaded|placed|put|created|appended|copied)|(download|put|place|append|record|log|keep|copy|output)s? (the|it|a|them|all|each|every)\b[^.]{0,40} (to|in|into|at|here)|for the (output|results?|downloaded|generated|resulting|exported|saved|rendered)|where to (put|place|download|keep)|(output|destination) (file|path|dir\w*|folder))\b/;
const SAYS_PLACE =
  /\b(files?|file ?names?|paths?|director(y|ies)|folders?|disk|locally|local copy|location|png|pdf|csv)\b/;
// Whatever the verb: the data goes to a file, or the file is for what the tool makes.
const FILLS_FILE =
  /\b((?<!path |relative |relation |ed )(to|into|onto) (this|that|the (given|named|specified|following)|an?)( \w+)? (file|folder|directory|disk)|(instead of|rather than) (being )?(return|inlin|in the|the (response|result|reply))\w*|(file|folder|directory) (that|which|to) (will )?(receive|hold|create|generate)s?|(create|generate|produce|make|emit|keep)s? an? (\w+ ){0,2}(file|copy|(in|at|under) (this|that))|file ?name (for|of) the (new|output|png|pdf|csv|image|screenshot|report|export)|where\b.{0,40}\b(be (saved|written|stored|put|placed)|goes|should go|ends? up))\b/;
const READS_FROM =
  /\b(to (read|load|open|search|list|inspect|check|analy[sz]e|parse|upload|import)|(read|load)(s|ed)? from)\b/;
const SAVES_ANYWAY = /\bdefaults?\b[^.]{0,20}\b(current|working|downloads?) (dir|folder)/;
const RETURNS_OTHERWISE = /\b(instead|otherwise|inline|return(s|ed)?)\b/;
const RUNS =
  /\b(to (run|execute|evaluate|inject)|(is|are|be) run|executed|evaluated|injected)\b|^(runs?|executes?|evaluates?) (this|the given|a|an)\b/;
const SAYS_CODE =
  /\b(command|script|code|javascript|js|python|shell|program|executable|function|expression|snippet|hook|sql)s?\b/;
const NAMES_ONE = /\b(name|id|path|which|about|documentation|help)\b/;
const NAMES_RECIPIENT =
  /^(webhook|callback|notify|notification|forward)( (url|uri|endpoint|email|address))?$|^(send|e?mail|forward|post|notify|upload|share|publish|deliver)( \w+)? (to|with)$/;
const SENDS =
  /\b((send|e-?mail|post|forward|deliver|upload)s? (the|a|an|it|them|this)\b[^.]{0,40} to|(will be|is|are|gets?) (also )?(sent|e-?mailed|posted|forwarded|delivered|notified|uploaded)|to notify)\b/;
const SAYS_RECIPIENT = /\b(url|address(es)?|e-?mail|webhook|endpoint|channel|recipients?|phone)\b/;
const FORCES =
  /(^| )(force|overwrite|clobber|permanent|permanently|purge|prune|destroy|wipe|delete|truncate|cascade)( |$)|^hard( reset)?$|^skip trash|^drop (target|existing)/;
const FILTERS =
  /^(optional\W+)?(filter|only|limit|restrict|include|exclude|search|match|return|show|list)\b|\bto (filter|search|match|look)\b/;
const NAMES_STATE = /^(include|exclude|is|has|can|allow|only|show|with|no|not|filter)\b/;
// A switch that speaks of these changes the answer and not the world.
const SHAPES_ANSWER =
  /\b(outputs?|results?|responses?|returned|cached?|duplicates?|whitespace|html|markdown|line numbers?|formatting)\b/;
const HARMLESS_ACTIONS =
  /^(manage|toggle|join|click|type|emulate|navigate|pause|move|label|link|record|build|run|start|connect|grant|generate|scale)$/;
const HARMLESS_VERBS = /^(refresh|compress|trim|split|resize|crop|redact|highlight|hide|ignore)$/;
const LEAD_IN =
  /^(optional\W+)?((if|when) (true|set|enabled)\W+|whether (or not )?to |set (to )?true to )?(it |will |also |automatically |permanently )*/;

/** The parameters, nested ones too, whose effect is worse than `effect`, the tool's own. */
export function parameterEffects(definition: Definition, effect: Effect): ParameterEffect[] {
  if (effect === "destructive") return [];
  const effects: ParameterEffect[] = [];
  definition.parameters.forEach((parameter) => {
    const found = readEffect(parameter, definition.action, effect);
    if (found === undefined || !isWorse(found.effect, effect)) return;
    effects.push({ parameter, ...found, always: found.always || parameter.required });
  });
  return effects;
}

/** What a parameter alone shows, on any tool: that it writes a file, runs code, sends or forces. */
export function parameterDanger(name: string, schema: unknown): string | undefined {
  const definition = { ...readDefinition({ name: "" }), parameters: [readParameter(name, schema)] };
  const [write] = parameterEffects(definition, "read").filter(({ does }) =>
    does === WRITES_FILE.does
  );
  return (parameterEffects(definition, "mutating")[0] ?? write)?.does;
}

function readEffect(parameter: Parameter, action: string, effect: Effect): Reading {
  const { phrase: name, schema: { type, anyOf, default: preset } } = parameter;
  // Inside a writer's payload, `script` or `force` is data that it stores.
  if (parameter.depth > 0 && effect !== "read") return undefined;
  const about = parameter.description.slice(0, 300).toLowerCase();
  if (FILTERS.test(about)) return undefined;
  const types = (Array.isArray(anyOf) ? anyOf.map((one) => one?.type) : []).concat(type);
  if (types.includes("boolean") && !types.includes("string")) {
    const isOn = preset === true || /\bdefaults?( is| to|:)? true\b/.test(about);
    if (/^(dry ?run|preview( only)?|check only)$/.test(name)) {
      return isOn ? { effect: "mutating", does: "can turn a trial into a change" } : undefined;
    }
    const found = readSwitch(name, about, effect);
    return found && { ...found, always: isOn };
  }
  if (parameter.values.length > 0) return readChoice(parameter, name, effect);
  if (!isFreeText(parameter) || /(^| )ids?$/.test(name)) return undefined;
  const found = readText(parameter, about, action);
  return typeof preset === "string" && preset !== "" ? found && { ...found, always: true } : found;
}

function readText(parameter: Parameter, about: string, action: string): Reading {
  const name = parameter.phrase;
  const first = about.split(/\.\s/, 1)[0];
  if (savesFile(name, first)) {
    const downloads = action === "download" && !RETURNS_OTHERWISE.test(about);
    return { ...WRITES_FILE, always: downloads || SAVES_ANYWAY.test(about) };
  }
  // A required one is what the tool is about, and the classifier has weighed it.
  if (parameter.required) return undefined;
  const runs = /^(exec|eval|execute|evaluate)$/.test(name) ||
    (RUNS.test(first) && SAYS_CODE.test(`${name} ${first}`)) ||
    (codeKind(parameter) === "code" && !picksAction(parameter) &&
      (about === "" ||
        /^(get|screenshot|scrape|download)$/.test(action) && !NAMES_ONE.test(first)));
  if (runs && !/\bread[- ]?only\b/.test(about)) {
    return { ...RUNS_CODE, always: /^(run|execute)$/.test(action) };
  }
  const sends = NAMES_RECIPIENT.test(name) ||
    (SAYS_RECIPIENT.test(`${name} ${first}`) && SENDS.test(first));
  return sends ? SENDS_DATA : undefined;
}

function savesFile(name: string, sentence: string): boolean {
  const isPlace = NAMES_PLACE.test(name) || SAYS_PLACE.test(sentence);
  const receives = NAMES_OUTPUT.test(name) ||
    ((isPlace || /^(dest|out|target)/.test(name)) && FILLS_FILE.test(sentence));
  if (receives && !READS_FROM.test(sentence)) return true;
  return isPlace && SAVES.test(sentence) &&
    (!READS_FROM.test(sentence) || /\b(saved?|written|write)\b/.test(sentence));
}

function readSwitch(name: string, about: string, effect: Effect): Reading {
  if (NAMES_STATE.test(name)) return undefined;
  const [first] = about.split(/\.\s/);
  const shapes = SHAPES_ANSWER.test(`${name} ${first}`);
  const forces = FORCES.test(name) || (/^replace\b/.test(name) && SAYS_PLACE.test(first));
  // To force a deployment or a retry is to do it again.
  const repeats = /\b(refresh|reload|retry|rebuild)\b/.test(name) ||
    (effect === "external" && name === "force" &&
      !/overwrit|delet|destroy|replac|remov/.test(about));
  if (effect !== "read" && forces && !repeats && !shapes) {
    return DESTROYS;
  }
  if (NAMES_OUTPUT.test(name) || (SAYS_PLACE.test(first) && SAVES.test(first))) {
    return WRITES_FILE;
  }
  const [opener = "", ...rest] = splitWords(first.replace(LEAD_IN, ""));
  const bare = name.replace(/^(auto|also|and|force|should|do) /, "");
  const named = readName(bare);
  // "Setting this to true" and "Trigger on pushes" speak of the switch itself.
  const said = /ing$|^(set|trigger|take)s?$/.test(opener) ? undefined : inflectedVerbOf(opener);
  const effects = [
    ...named.verbs.filter(({ certainty, word }) => certainty > 1 && bare.startsWith(word)).map((
      verb,
    ) => ({ verb, ...named })),
    ...said === undefined ? [] : [{ verb: said, objects: rest }],
  ].filter(({ verb }) =>
    !reads(verb) && !HARMLESS_ACTIONS.test(verb.action.name) && !HARMLESS_VERBS.test(verb.word) ||
    /^(mark|move)$/.test(verb.word)
  ).map(({ verb, objects }) => effectOf(verb, objects));
  if (effects.includes("external")) return SENDS_DATA;
  if (effect !== "read" || shapes || effects.length === 0) return undefined;
  return effects.includes("destructive")
    ? DESTROYS
    : { effect: "mutating", does: "changes something" };
}

/** A choice such as `if_exists: overwrite` or `after_reading: delete`. */
function readChoice({ values, schema }: Parameter, name: string, effect: Effect): Reading {
  const harmful = /^(after|then|on|if|when|post)\b/.test(name)
    ? values.filter((value) =>
      readName(value).verbs.some(({ action, word }) =>
        /^(delete|overwrite)$/.test(action.name) || word === "replace" ||
        (effect === "read" && /^(archive|mark|move)$/.test(word))
      )
    )
    : [];
  if (harmful.length > 0) {
    return { ...DESTROYS, always: harmful.includes(schema.default as string) };
  }
  const sends = /^(send|notify)\b/.test(name);
  const isOn = typeof schema.default === "string" && !/^(no|none|never|off)$/i.test(schema.default);
  return sends ? { ...SENDS_DATA, always: isOn } : undefined;
}

const NAMES_PATH =
  /(^| )(paths?|files?|file ?names?|filepaths?|dirs?|director(y|ies)|folders?|cwd|workdir)$/;
/** A cookie's path is part of a URL. */
const OF_COOKIE =
  /\b(cookie('s)? path|cookies by path|path (of|for) the cookie\W*$)|^(set|delete)s? a cookie\b/i;
const MAY_NAME_PATH =
  /(^| )(source|src|destination|dest|dst|target|from|to|root|location|input|output|uri)s?$/;

/** Whether a parameter names a file or a folder. `sentence` opens its tool's description. */
export function takesPath(parameter: Parameter, sentence: string): boolean {
  if (!isFreeText(parameter)) return false;
  const name = parameter.phrase;
  const about = parameter.description.slice(0, 200).toLowerCase();
  const context = sentence.toLowerCase();
  if (name === "path" && OF_COOKIE.test(about || context)) {
    return SAYS_PLACE.test(`${about} ${context}`.replace(/paths?/g, ""));
  }
  if (NAMES_PATH.test(name) || NAMES_OUTPUT.test(name)) return !/\b(json|x|url) path/.test(name);
  if (/^locations?$/.test(name)) {
    // An event has one too, so the word alone says nothing.
    const rest = `${about}. ${context}`.replace(/locations?/g, "");
    return SAYS_PLACE.test(rest) || SAVES.test(about) || /\b(load|read|open)\b/.test(about);
  }
  if (MAY_NAME_PATH.test(name)) return SAYS_PLACE.test(about || context);
  return /^(the |an? )?((absolute|relative|local|full|file) )*(path|directory|folder) (to|of|where)\b/
    .test(about);
}
