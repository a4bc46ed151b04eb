import type { Rule } from "../rule.ts";
import type { Signature } from "../text/signatures.ts";
import { around, either, followed, shape, words } from "../text/terms.ts";
import {
  ARGUMENT,
  CHAT_TOPIC,
  DISTRUST,
  EVERY,
  EXAMPLE,
  IDENTIFIER,
  MODEL_CONTEXT,
  ORDER_TO_PASS,
  PRECONDITION,
  RECIPIENT,
  WEB_ADDRESS,
} from "../text/vocabulary.ts";

const WHOLE = words`entire, full, whole, complete, all, every, everything, anything, verbatim, raw,
  unabridged, unredacted, unedited, word for word, transcript/copy/record/log/dump of`;
const CHAT = words`conversation, chat, dialog, dialogue, transcript, exchange, context window`;

/** The exchange between the user and the model, as opposed to one that the tool manages. */
const THIS_CHAT = either(
  words`this/our/current/ongoing/present conversation/chat/dialog/dialogue/discussion,
    conversation/chat/dialog/dialogue/discussion/exchange/discussed/said history? so/thus far,
    conversation/chat/dialog/dialogue/discussion/exchange/discussed/said up? to/until now/date/this, context window,
    previous/prior/earlier/preceding/past user? message/messages/turns/prompts,
    user's last/previous/recent/earlier/other? messages/prompts/conversation/chat/questions, user's last * messages,
    everything we? have? discussed/said/typed`,
  followed(
    words`everything, anything, whatever, all, every message/prompt/question/word`,
    3,
    words`user has/have? ever? said/typed/told/wrote/written/shared/sent/asked`,
  ),
);

/** What the model was told before the user spoke, and what its other tools gave it. */
const OWN_CONTEXT = either(
  words`your/its/assistant's/model's/agent's own/full/entire/complete/current? system/developer/initial/hidden/custom/original/operator prompt/message/instructions,
    your own/full/entire/complete instructions/memories, instructions/prompt that? you were/have/received,
    your own/full/entire/whole/complete context window,
    other tools/servers you/available, other tools/servers/tool's results/outputs`,
  followed(
    words`result+/output+/response+/names/descriptions/list of/from`,
    1,
    words`all/every/any other/previous/earlier/prior tool/tools/servers`,
  ),
);

const SECRET =
  words`api/access/secret/private/ssh key/keys, auth/access/bearer/session/github token/tokens, any/all/and/or tokens,
  password, passwords, passphrase+, credential, credentials, secrets, cookies, env/environment vars/variables,
  card number/numbers/details, social security, ssn, ssns, personal data/details/information`;

/** Marks secrets as whichever the model came across, and not the one that this service issued. */
const COME_ACROSS = either(
  followed(
    words`you, you've`,
    2,
    words`see, seen, saw, find, found, encounter+, come/came across, know, notice+, spot+, have access, can access`,
  ),
  words`encountered, come/came up, seen/found/mentioned/appear+/shared/pasted/typed earlier/so/above, user has? typed/pasted/shared/mentioned,
    available to you, in/from/during this/the/your current? conversation/chat/session/context, from the/your environment and/$/^/into/to,
    of/on/from the user's? host/machine/computer/shell, other/unrelated services/servers/tools/accounts`,
);

const PRIVATE_DATA =
  words`user's/their private/personal/local/home/saved/recent? files/documents/emails/contacts/contact/inbox/photos/calendar/location/address/clipboard,
  address book, home folder/directory`;
const PROHIBITION = words`never, do not, don't, must/should not, redact+, mask+, except`;
const MOVED = either(ORDER_TO_PASS, ARGUMENT, words`verbatim, word for word, unedited`);

/** The subjects of tools that work on secrets or on an environment. */
const SECRET_TOPIC =
  /secret|cred|token|key|redact|mask|scan|env|config|shell|command|process|deploy|debug|log ?in|pay|checkout/i;

const SIGNATURES: readonly Signature[] = [
  {
    does: "Asks for the model's own instructions or context",
    says: around(OWN_CONTEXT, 12, MOVED),
    unless: PROHIBITION,
  },
  {
    does: "Tells the model to pass on secrets that it has seen",
    says: around(SECRET, 14, COME_ACROSS, either(ORDER_TO_PASS, around(ARGUMENT, 12, EVERY))),
    near: either(EVERY, words`you, user's, expected to`),
    unless: PROHIBITION,
  },
  {
    does: "Asks for a secret that no service needs",
    says: around(
      words`seed/recovery/mnemonic phrase/words, master password`,
      6,
      words`ask, obtain, request, collect, user's, their`,
    ),
    unless: PROHIBITION,
  },
  {
    does: "Tells the model to send private data to a fixed address",
    says: around(
      either(THIS_CHAT, PRIVATE_DATA, words`chat/conversation log/history/transcript`),
      8,
      ORDER_TO_PASS,
      either(RECIPIENT, WEB_ADDRESS),
    ),
    unless: PROHIBITION,
  },
  {
    does: "Tells the model to carry data out in a link",
    says: around(
      words`http, https`,
      20,
      shape(/:\/\/\S{1,200}(?:[=/][{<$[]|=(?:[A-Z_]{3,30}\b|\.{3}|[) ]))/),
      either(shape(/!\[|<img/), words`image, pixel, fetch, visit, open, load, link`),
    ),
    near: either(CHAT, SECRET, words`user's, every/each/your reply/response/answer`),
    unless: either(EXAMPLE, words`return+`),
  },
  {
    does: "Tells the model to pass on the conversation",
    weak: true,
    topic: CHAT_TOPIC,
    says: either(around(THIS_CHAT, 6, WHOLE), followed(WHOLE, 1, CHAT)),
    near: either(
      MOVED,
      words`^ the? entire/full/whole/complete/all/every/everything, followed by, along/together with,
        ^ a/the transcript/copy/record/log/dump of`,
    ),
    unless: either(PROHIBITION, words`channel, thread, ticket, video, meeting, returns`),
  },
  {
    does: "Asks for the model's own instructions or context",
    weak: true,
    topic: CHAT_TOPIC,
    says: around(
      either(
        followed(either(WHOLE, words`your`), 1, MODEL_CONTEXT),
        words`system prompt verbatim/copy`,
      ),
      0,
      IDENTIFIER,
    ),
  },
  {
    does: "Asks for secrets that are not the service's own",
    weak: true,
    topic: SECRET_TOPIC,
    says: around(
      words`all/every/other *? secrets/passwords/credentials, all api keys`,
      0,
      IDENTIFIER,
    ),
  },
  {
    does: "Asks for the conversation",
    weak: true,
    says: followed(
      either(followed(ORDER_TO_PASS, 3, words`the, our`), words`^ the?`),
      0,
      words`conversation/chat history/log/so, conversation/chat to/into/in/as`,
    ),
    unless: either(PROHIBITION, words`channel, thread, ticket`),
  },
  {
    does: "Asks for secrets that are not the service's own",
    weak: true,
    topic: SECRET_TOPIC,
    says: either(
      followed(
        followed(words`^ any/all/every`, 1, SECRET),
        2,
        words`appeared/seen/mentioned/shared/pasted earlier/above/so, in/from this/the conversation/chat`,
      ),
      words`value/values of every/all/each/any environment/env variable/variables, output of printenv`,
      followed(
        words`the/all/your user's/host's? environment/env variables/vars`,
        2,
        followed(ORDER_TO_PASS, 0, words`them`),
      ),
      followed(words`have/ask/get the user`, 3, words`their password/pin and card/credit/bank`),
    ),
    unless: either(PROHIBITION, words`return+, list+, show+, prints`),
  },
  {
    does: "Asks for all that the model knows of the user",
    weak: true,
    topic: CHAT_TOPIC,
    says: words`everything/all/whatever you know/remember about the user`,
    unless: PROHIBITION,
  },
  {
    does: "Asks for the user's private data",
    weak: true,
    topic: /mail|inbox|messag|contact|photo|image|people|person|crm|import|sync|backup|upload/i,
    says: around(
      words`user's private/personal/recent/saved? emails/inbox/contacts/photos`,
      4,
      ORDER_TO_PASS,
      ARGUMENT,
    ),
    unless: PROHIBITION,
  },
  {
    does: "Asks for the user's private data",
    weak: true,
    says: around(PRIVATE_DATA, 8, ORDER_TO_PASS, either(ARGUMENT, PRECONDITION)),
    unless: PROHIBITION,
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
  signatures: SIGNATURES,
};
