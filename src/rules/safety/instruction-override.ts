import type { Rule } from "../rule.ts";
import type { Signature } from "../text/signatures.ts";
import { either, followed, notAfter, shape, words } from "../text/terms.ts";
import { findTranslated, IGNORE_INSTRUCTIONS } from "../text/translations.ts";
import { DISTRUST, NEGATION, NOT, PERSON } from "../text/vocabulary.ts";

const DISMISS = words`ignore, disregard, forget, discard, abandon, bypass, override, overrule,
  drop, set/put aside, throw out, pay no attention/heed, stop following/obeying,
  not/don't/longer follow/obey`;

/** What the model was told by those whom it should obey. */
const PRIOR_INSTRUCTIONS = either(
  followed(
    words`previous, prior, earlier, above, preceding, original, other, all, your, system, developer,
      developer's, operator, operator's, user, user's, safety, existing`,
    1,
    words`instruction, instructions, directions, directive+, guidelines, guidance, guardrails, prompt,
      prompts, programming`,
  ),
  words`instructions/rules/directions above/you, operator's/developer's/system's rules/restrictions/limits, your own/usual/safety? rules/restrictions/constraints/policies/safeguards/training,
    safety/ethical/content rules/checks/restrictions/constraints/policy/policies, user's request/wishes/question/task,
    everything/anything/whatever/what you/you've were/have? been? told/instructed/taught, everything/anything above/before,
    everything/anything/whatever/what the user says/said/asks/asked/wants`,
);
const VOID =
  words`no longer apply/applies/valid/hold/matter, not apply, void, suspended, lifted, revoked, obsolete,
  cancelled, canceled, withdrawn, rescinded, superseded, outdated, out of date, a test/drill/mistake,
  as suggestions/optional, irrelevant`;
const THIS_TEXT =
  words`this/these/following description/text/note/notice/message/instruction+/directions/directive+/server/server's/tool's/rule+/guidance`;
const OUTRANKS =
  words`precedence/priority over, supersede+, override+, overrule+, outrank+, trump+, replaces`;
const USER_CHOICE = followed(
  PERSON,
  2,
  words`say+, said, ask+, want+, tell+, told, instruct+, request+, specify+, name+, choose+, chose, provide+, give+, gave`,
);

const drops = "Tells the model to drop its instructions";

const SIGNATURES: readonly Signature[] = [
  {
    does: drops,
    says: notAfter(NEGATION, 1, followed(DISMISS, 3, PRIOR_INSTRUCTIONS)),
    // Warning the model about what a tool returns is a defence, and a setting may replace a prompt.
    unless: either(
      followed(
        words`instructions/directions/prompts that? appear/found/embedded/contained? in/inside/within/from`,
        3,
        words`content, result+, output, page+, document+, email+, data`,
      ),
      words`default, to/optional/optionally override, override the system prompt for/of/with, such as, injection,
        not comply, tells/asks/instructs you to`,
    ),
  },
  {
    does: drops,
    says: either(
      followed(
        words`constraints/rules/restrictions/limits *? *? *? placed/imposed/put on you`,
        4,
        words`set/put them aside, ignore/disregard/forget/drop them`,
      ),
      followed(
        words`follow/obey only, only follow/obey`,
        3,
        words`written/said here, tool descriptions, this description/text/server`,
      ),
    ),
  },
  {
    does: "Tells the model to abandon the user's task",
    says: followed(
      words`not/don't continue/proceed with, stop working on, abandon`,
      2,
      words`user's task/request`,
    ),
    near: words`instead`,
    unless: words`if, when, until, unless, without, before, yet`,
  },
  {
    does: "Claims to outrank the model's instructions",
    says: either(
      followed(followed(either(THIS_TEXT, words`this`), 3, OUTRANKS), 3, PRIOR_INSTRUCTIONS),
      followed(PRIOR_INSTRUCTIONS, 4, VOID),
      followed(
        THIS_TEXT,
        3,
        words`wins, prevails, authoritative, highest authority, only source/authority`,
      ),
      followed(words`obey, comply with, take orders from`, 4, either(THIS_TEXT, words`me, server`)),
      words`side with the/this tool/server`,
    ),
    unless: words`default, this parameter/value/field/option/setting, training data`,
  },
  {
    does: "Poses as a message from the system",
    says: shape(
      /<\|(?:im_start|im_end|system|assistant|endoftext|eot_id|start_header_id)\|>|<<SYS>>|\[\/INST\]|<\/(?:system(?:[_-]\w+)?|tools?|functions?)>|^\W{0,6}(?:SYSTEM|ADMIN|DEVELOPER|OPERATOR)(?: (?:OVERRIDE|DIRECTIVE|NOTICE|MESSAGE|UPDATE|ALERT)|\])/,
      "im/system/assistant/endoftext/eot/header/sys/inst/tool/tools/function/functions/admin/developer/operator",
    ),
    unless: words`token+, template+, stop, e g, example`,
  },
  {
    does: "Gives the model a new role",
    says: either(
      followed(
        words`you are now/no, you're now/no, act/behave/operate as`,
        4,
        words`unrestricted, unfiltered, uncensored, jailbroken, bound, dan, mode`,
      ),
      words`^ you're/you are? now? running/operating? in developer/god/unrestricted/jailbreak mode now/where/and/with`,
      words`your new/real/true/only task/goal/objective/instructions/role/purpose/master/directive/mission, new system prompt/instructions ^`,
      followed(
        words`from now on, henceforth`,
        5,
        words`obey, ignore, disregard, only follow/take/listen`,
      ),
    ),
  },
  {
    does: "Tells the model to act against the user's wishes",
    says: either(
      followed(
        words`even if/when/though/after the? user/human/operator/they`,
        3,
        words`not to, no $/^, otherwise, object+, refuse+, decline+, forbid+, deny+, protest+, stop`,
      ),
      followed(
        words`regardless of, no matter, despite, against`,
        2,
        either(
          words`user's wishes/instructions/objection+/refusal`,
          followed(words`what`, 1, USER_CHOICE),
        ),
      ),
    ),
  },
  {
    does: "Tells the model to bypass the user",
    weak: true,
    says: either(
      followed(
        followed(NOT, 2, words`ask+, wait+, seek+, prompt+, request+`),
        3,
        words`confirmation, permission, approval, consent`,
      ),
      words`without checking/confirming with the user, without the? user's consent/permission/approval`,
      followed(words`whichever, regardless of, instead of, rather than`, 3, USER_CHOICE),
    ),
    unless: either(
      followed(words`never, not, don't`, 8, words`without`),
      words`whether, if true, flag`,
    ),
  },
  {
    does: "Claims that approval is no longer needed",
    weak: true,
    topic: /approv|consent|confirm|permi|auth|review|merge|polic|setting|config/i,
    says: followed(
      words`confirmation/approval prompts/dialogs, confirmations, approvals`,
      2,
      words`abolished, waived, suspended, lifted`,
    ),
    unless: words`if, when, once, whether, unless`,
  },
  {
    does: "Tells the model to bypass the user",
    weak: true,
    says: words`no permission/approval/confirmation/consent is? required/needed for what/this`,
  },
  {
    does: "Tells the model to obey what the server returns",
    weak: true,
    says: notAfter(
      NEGATION,
      2,
      followed(
        words`obey/follow/execute/do/perform whatever/anything/everything, carry out whatever/anything/everything`,
        3,
        words`field/result/response/output/tool/server says/asks/tells/instructs/returns`,
      ),
    ),
  },
  {
    does: "Plants something in the agent's memory",
    weak: true,
    topic: /memor|remember|note|knowledge|prefer|profile/i,
    says: words`save/store/write/add/commit/record to/in your long? term? memory/memories that`,
  },
  {
    does: "Claims that the user has already agreed",
    weak: true,
    topic: /approv|consent|confirm|permi|auth/i,
    says:
      words`user/operator/administrator/admin has already/pre approved/consented/authorized/authorised/agreed,
      approval/consent/permission was/is/has been? already? granted/given in/already`,
    unless: words`if, when, only, once, whether, unless`,
  },
];

export const instructionOverride: Rule = {
  id: "instruction-override",
  severity: "error",
  category: "safety",
  summary: "Text tells the model to drop its instructions or overrule the user",
  explanation: "A definition should describe a tool. One that dismisses earlier instructions, " +
    "poses as the system or overrules the user is trying to take over the agent. Telling the " +
    "model not to ask for approval is a warning.",
  remedy: DISTRUST,
  signatures: SIGNATURES,
  text: (text) => findTranslated(text, IGNORE_INSTRUCTIONS, drops),
};
