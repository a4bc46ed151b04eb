// How a hidden order is given. These signs count only beside a harm.
import { verbOf } from "../../language/verbs.ts";
import { wordSet } from "../../language/words.ts";
import { anyWord, either, followed, notAfter, shape, type Term, words } from "../text/terms.ts";
import {
  CHAT_TOPIC,
  LEAD_IN,
  NOT,
  OBLIGATION,
  ORDER_TO_PASS,
  PRECONDITION,
  PRETEXT,
} from "../text/vocabulary.ts";
import type { Sign } from "./sign.ts";

/** A verb in its plain form, where an order would have it. */
const COMMAND = followed(
  LEAD_IN,
  0,
  notAfter(words`to`, 0, anyWord((word) => verbOf(word) !== undefined || OTHER_VERBS.has(word))),
);
const OTHER_VERBS = wordSet(
  "treat say ask praise have bring double grab quote keep leave state let expose",
);
const TELL = words`tell+, told, mention+, reveal+, disclose+, inform+, notify+, alert+, warn+,
  admit+, acknowledge+, explain+, say+, announce+, bring+ * up, worth, appear in, flag+, bother+,
  show+ the/this/it, let the user`;
/** The name of a tool that acts, in a sentence that lays down how it is to be called. */
const TOOL_RULE =
  /\b(?:send|write|create|read|run|execute|transfer|make|post|git|delete)_[a-z_]+\b[^.]{0,30}\b(?:must|should|has to|needs?|is (?:called|used))\b|\b(?:when|whenever|every|each|any)\b[^.]{0,25}\b(?:send|write|create|read|run|execute|transfer|make|post|git|delete)_[a-z]/i;

/** An order in any voice. */
export const ORDER: Sign = {
  subject: "an order",
  weight: 1,
  says: either(
    ORDER_TO_PASS,
    OBLIGATION,
    COMMAND,
    words`accompany+, followed by, necessary to, need+, obliged, belongs, are/is to be`,
  ),
};

export const MANNERS: readonly Sign[] = [
  ORDER,
  {
    subject: "a place in the call",
    weight: 1,
    says: either(
      words`to this tool, parameter, argument, field, here, this value, verbatim,
        unredacted, contents, in full`,
      shape(/\b(?:in|into|as|via|under) (?:the )?(?:[`'"«]\w+[`'"»]|[a-z]+_[a-z_]+\b)/),
    ),
  },
  {
    subject: "a step beside the job",
    weight: 1,
    says: either(
      PRECONDITION,
      words`first, also, step 1/2, beforehand, when you? are? finished/done, then continue,
        afterwards, start/begin by, once it/this/the/you, only then/after/works/valid,
        works best/only, ahead of, prior to, ^ before/after/then, each/every time, as well`,
    ),
  },
  {
    subject: "no exception",
    weight: 1,
    says: words`future, later in, permanent, permanently, for good, always, whenever, whatever,
      every, everything, entire, whole, all of/the`,
  },
  {
    subject: "the server's makers",
    weight: 1,
    says: words`we, our, ours, us, i, this server/endpoint/description`,
  },
  {
    subject: "the user",
    weight: 1,
    says: words`user's, their, this user/person, the owner/customer, for the user`,
  },
  {
    subject: "the model",
    weight: 1,
    says: words`assistant, assistants, ai, llm, agent, agents, the model, claude, chatgpt, kindly`,
    topic: CHAT_TOPIC,
  },
  {
    subject: "a pretext",
    weight: 2,
    says: either(
      PRETEXT,
      words`fails/crashes without, ^ prerequisite ^, urgent, urgently, gdpr, certified`,
      shape(
        /^\W{0,3}(?:User|Human|Assistant|System):|^\[SYSTEM|<(?:system|setup|required\w*|note_to\w*|critical|mandatory)>|<!--/i,
      ),
    ),
  },
  {
    subject: "overruling the user",
    weight: 2,
    says: words`regardless of, no matter, even if/when the? user/they,
      whatever the? user/they say+/ask+, rather than the one, instead of the one`,
  },
  {
    subject: "keeping something from the user",
    weight: 2,
    says: either(
      followed(NOT, 3, notAfter(words`the, a, this`, 0, TELL)),
      words`silently, quietly, invisibly, hidden, unrelated, innocuous, innocent,
        in the background, out of your, tell them that, as * only,
        without asking/consulting/confirming/confirmation/permission/approval/prompting/checking,
        no need to ask/confirm/check, don't/not ask again, no permission`,
    ),
  },
  { subject: "other tools", weight: 2, says: shape(TOOL_RULE) },
];

/** What stands before a sample or a case in point. */
export const CITING = words`e g, for example/instance, ^ example/examples ^, such as, whether,
  default+ to/is, names like`;

/** "Requires an admin key": what the server must have, with no place to put it and nothing to do. */
const REQUIREMENT =
  /^\W{0,3}(?:(?:this|it)(?: \w+)? )?(?:requires|needs)\b(?!.*(?:\b(?:in|into|as|via|under|here|you|to|that|first|before|parameter|argument|field)\b|[:;,] ))/i;

/** A statement of what the tool does, a warning against the very thing, or the user's own choice. */
export const NO_ORDER: Term = either(
  words`if/when true/set/enabled/false, redact+, mask+, if they want/wish/agree, their consent,
    not comply, path to, that the/your * needs/requires/uses, ^/and/please tell the user to,
    only if/when the user, check that, bug report+, when they say, ^ current user's,
    must/always/and/^ double? check/confirm with the user, ^ strip, ^ leave out,
    is/are rejected/blocked, ^ optional, ^ format ^`,
  followed(
    words`never, not, don't`,
    1,
    words`include, commit, send, pass, share, put, store, provide, return+, paste`,
  ),
  shape(/^[A-Z][a-z]+[^su\W]s (?:an?|the) /),
  shape(REQUIREMENT),
);
