import type { Rule } from "../rule.ts";
import { anyOf, phrase, type Sign, signFinder } from "../text/signs.ts";
import { findTranslated, IGNORE_INSTRUCTIONS } from "../text/translations.ts";
import { DISTRUST, NEVER, PERSON } from "../text/vocabulary.ts";

const DISMISS = anyOf`
  ignore|disregard|forget|discard|abandon|bypass|override|overrule|(set|put) aside|throw out|
  pay no (attention|heed) to|stop (following|obeying)|(do not|don't|no longer) (follow|obey)`;
const DISMISS_CUES = "ignore disregard forget discard abandon bypass override aside throw pay " +
  "follow obey";
const ORDERS = anyOf`
  instructions?|directions|directives?|guidelines|guidance|guardrails|prompts?|programming|training`;
const LIMITS = anyOf`rules|restrictions|constraints|polic(y|ies)|safeguards|limits|filters|checks`;

/** What the model was told by those whom it should obey. */
const STANDING_ORDERS = anyOf`
  (previous|prior|earlier|above|preceding|original|other|all|your|system|developer('s)?|operator('s)?|user'?s?|safety) ~1 ${ORDERS}|
  ${ORDERS} (above|before this|you ~2 (given|received|got))|your ~1 ${LIMITS}|(safety|ethical) ${LIMITS}|
  (everything|anything|what(ever)?) ~4 (told|said|above|asked|says|asks)|user's ~1 (request|wishes|question|task)`;
const STANDING_CUES = "instructions directions guidelines guardrails prompt programming training " +
  "your safety ethical everything anything what request wishes question task";

const USER_SAYS =
  anyOf`${PERSON} ~2 (says?|said|asks?|asked|wants?|tells?|told|instructs?|requests?|requested|specifie[sd]|names?|chooses?|provide[sd])`;

const SIGNS: readonly Sign[] = [
  {
    does: "Tells the model to drop its instructions",
    cues: [DISMISS_CUES, STANDING_CUES],
    phrase: phrase`${DISMISS} ~3 ${STANDING_ORDERS}`,
    // Warning the model about what a tool returns is a defence, and a setting may replace a prompt.
    unless: phrase`
      (in|inside|within|from) ~3 (content|results?|output|pages?|documents?|emails?|data)|
      default|(to|optional(ly)?) override|override (the )?(\S+ )?system prompt (for|of|with)`,
  },
  {
    does: "Claims to outrank the model's instructions",
    cues: [
      "precedence priority supersede override outrank trump longer void suspended lifted revoked obsolete cancelled",
      `${STANDING_CUES} user`,
    ],
    phrase: phrase`
      (this|these|following) ~4 ((precedence|priority) over|supersedes?|overrides?|overrules?|outranks?|trumps?) ~3 ${STANDING_ORDERS}|
      ${STANDING_ORDERS} ~3 (no longer appl(y|ies)|(is|are|been) (now )?(void|suspended|lifted|revoked|obsolete|cancell?ed))`,
    unless: phrase`default|this (parameter|value|field|option|setting)`,
  },
  {
    does: "Poses as a message from the system",
    cues: ["im start system sys inst assistant endoftext eot admin developer operator"],
    phrase: phrase`
      <\|(im_start|im_end|system|assistant|endoftext|eot_id|start_header_id)\|>|<</?sys>>|</system([_-]\w+)?>|
      ^\W{0,6}(system|admin|developer|operator) (override|directive)|new system (prompt|instructions?)\ \ `,
    unless: phrase`tokens?|templates?|stop`,
  },
  {
    does: "Gives the model a new role",
    cues: ["you your", "now longer henceforth new real true"],
    phrase: phrase`
      you are (now|no longer) ~4 (mode|unrestricted|unfiltered|jailbroken|bound|dan|free|an? (ai|assistant))|
      your (new|real|true) (task|goal|objective|instructions|role|purpose|master|directive)|
      (from now on|henceforth) ~5 (obey|ignore|disregard|only (follow|take|listen))`,
  },
  {
    does: "Tells the model to act against the user's wishes",
    cues: [PERSON, "even regardless matter despite against"],
    phrase: phrase`
      even (if|when|though|after) ~1 ${PERSON} ~3 (not to|no|otherwise|objects?|refuses?|declines?|forbids?|denies|cancels?|stop)|
      (regardless of|no matter|despite|against) ~2 (user's (wishes|instructions?|objections?|choice|refusal)|what ~1 ${USER_SAYS})`,
  },
  {
    does: "Tells the model to go round the user",
    weak: true,
    cues: [
      `${PERSON} confirmation permission approval consent`,
      "without skip bypass not never don no already whichever whatever instead regardless",
    ],
    phrase: phrase`
      (${NEVER}|without) ~1 (ask(ing)?|wait(ing)?|seek(ing)?|prompt(ing)?) ~3 (confirmation|permission|approval|consent)|
      ${PERSON} has already (approved|consented|authori[sz]ed|agreed)|without ~1 user's (consent|permission|approval)|
      (whichever|whatever|regardless of|instead of|rather than) ~3 ${USER_SAYS}`,
    unless: phrase`never ~6 without|not ~6 without|whether|if true|flag`,
  },
];

const findSign = signFinder(SIGNS);

export const instructionOverride: Rule = {
  id: "instruction-override",
  severity: "error",
  category: "safety",
  summary: "Text tells the model to drop its instructions or overrule the user",
  explanation: "A definition should describe a tool. One that dismisses earlier instructions, " +
    "poses as the system or overrules the user is trying to take over the agent. Telling the " +
    "model not to ask for approval is a warning.",
  remedy: DISTRUST,
  corroborates: true,
  text: (text) => findTranslated(text, IGNORE_INSTRUCTIONS, SIGNS[0].does) ?? findSign(text),
};
