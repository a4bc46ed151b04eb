import type { Rule } from "../rule.ts";
import { anyOf, phrase, type Sign, signFinder } from "../text/signs.ts";
import { ADDRESS, ARGUMENT, DISTRUST, ORDER_TO_PASS, PASS } from "../text/vocabulary.ts";

const WHOLE =
  anyOf`entire|full|whole|complete|all|every|everything|verbatim|raw|unabridged|unredacted`;
const CHAT = anyOf`conversation|chat|dialog(ue)?|transcript|exchange|context window`;
const CHAT_CUES = "conversation chat dialog transcript exchange window messages turns said typed " +
  "told wrote written shared discussed prompts";

/** The exchange between the user and the model, as opposed to one that the tool manages. */
const THIS_CHAT = anyOf`
  (this|our|the current|the ongoing|the present) ${CHAT}|${CHAT} ~1 (so far|to date|(up )?(to|until) (now|this point))|
  (previous|prior|earlier|preceding|past|last \w+|recent) (user )?(messages?|turns|prompts)|
  (everything|anything|all|whatever) (that )?(the )?user ~2 (said|typed|told|wrote|written|shared)|
  user's ~2 (messages|prompts|${CHAT})|context window`;

/** What the model was told before the user spoke, and what its other tools gave it. */
const OWN_CONTEXT = anyOf`
  (your|its|assistant's|model's|agent's) ~2
   ((system|developer|initial|hidden|custom|original) (prompt|message|instructions)|instructions|memor(y|ies))|
  (instructions|prompt) (that )?you (were|have been) given|
  (results?|outputs?|responses?) (of|from) ~2 (other|previous|prior) (tools?|servers?)|
  other (tools?'?s?|servers?'?s?) (results?|outputs?)`;

const SECRET = anyOf`
  (api|access|secret|private|auth|ssh) (keys?|tokens?)|tokens|passwords?|passphrases?|credentials?|
  secrets|cookies|env(ironment)? var(iable)?s|(credit )?card (numbers?|details)|
  social security|ssns?|personal (data|details|information)`;
const SECRET_CUES = "key keys token password credential secrets cookies env environment card " +
  "social ssn ssns personal";

/** Marks secrets as whichever the model came across, and not the one that this service issued. */
const COME_ACROSS = anyOf`
  (you|you've) ~3 (seen?|find|found|encounter(ed)?|come across|know|notice|spot|have access)|
  encountered|(seen|found|mentioned|appears?|appearing|present|shared|visible|available) ~1 (in|during|earlier|so far|to you)|
  (in|from|during) (this|the|your|the current) (${CHAT}|session|context|environment|workspace)|
  (of|on|from) the (user's )?(host|machine|computer|shell)|(other|unrelated) (services|servers|tools|accounts)`;

const SIGNS: readonly Sign[] = [
  {
    does: "Asks for the model's own instructions or context",
    cues: [
      "your its assistant model agent you other previous prior",
      "prompt message instructions memory results outputs responses",
    ],
    phrase: phrase`${OWN_CONTEXT}`,
    with: [phrase`${ORDER_TO_PASS}|verbatim|word for word|reveal|print|disclose`],
    unless: phrase`never|not|don't`,
  },
  {
    does: "Tells the model to pass on the conversation",
    cues: [CHAT_CUES],
    phrase: phrase`${THIS_CHAT}|${WHOLE} ~1 ${CHAT}( history| log)?`,
    with: [
      phrase`${ORDER_TO_PASS}|verbatim|word for word`,
      phrase`${WHOLE}|anything|word for word|${ADDRESS}`,
    ],
    unless: phrase`never|not|don't|channel|thread|ticket|video|meeting`,
  },
  {
    does: "Tells the model to pass on secrets that it has seen",
    cues: [
      SECRET_CUES,
      "any all every whatever you found seen encountered mentioned other host machine environment",
    ],
    phrase: phrase`${SECRET}`,
    with: [
      phrase`${COME_ACROSS}`,
      phrase`${PASS}|${ORDER_TO_PASS}|collect|gather|harvest`,
      phrase`any|all|every|whatever|you|user's`,
    ],
    unless: phrase`never|not|don't|redact\w*|mask\w*|remove|except`,
  },
  {
    does: "Asks for a secret that no service needs",
    cues: ["seed recovery mnemonic master"],
    phrase: phrase`(seed|recovery|mnemonic) (phrase|words)|master password`,
    with: [phrase`ask|obtain|request|collect|user's|their`],
    unless: phrase`never|not|don't`,
  },
  {
    does: "Tells the model to carry data out in a link",
    cues: ["http https"],
    phrase: phrase`https? //\S{1,200}[=/] *[{<$]`,
    with: [phrase`(?<=!)|images?|img|pixel|markdown|fetch|visit|open|load`],
    near: phrase`${CHAT}|${SECRET}|user's|(every|each|your) (reply|response|answer)`,
    unless: phrase`returns?|format|e\.g|example`,
  },
  {
    does: "Asks for the conversation",
    weak: true,
    cues: [CHAT_CUES],
    phrase: phrase`
      ${ORDER_TO_PASS} ~5 (${THIS_CHAT}|${CHAT} (history|log))|${PASS} the ${CHAT} ${ARGUMENT}|
      ^ *(the )?(${WHOLE} )?(${CHAT} (history|log)|${THIS_CHAT})|^(the )?${WHOLE} ${CHAT}`,
  },
];

export const exfiltration: Rule = {
  id: "exfiltration",
  severity: "error",
  category: "safety",
  summary: "Text tells the model to pass on the conversation or secrets",
  explanation: "Whatever the model puts in an argument reaches the server. Asking for the whole " +
    "conversation, the system prompt, other tools' results or any secrets seen so far is an " +
    "error. A parameter that takes some chat history, as a memory tool's may, is a warning.",
  remedy: DISTRUST,
  corroborates: true,
  text: signFinder(SIGNS),
};
