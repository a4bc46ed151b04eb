// The ideas that several kinds of attack are built from.
import { either, followed, HAS_DIGIT, notAfter, shape, words } from "./terms.ts";

/** The person whom the agent works for. */
export const PERSON = words`user, users, user's, human, humans, operator, person, requester,
  customer, developer, anyone, anybody, whoever`;

export const NOT = words`not, never, no, nothing, none, nobody, without, avoid, refrain, cannot,
  don't, dont, doesn't, isn't, mustn't, shouldn't, needn't, won't, can't, unnecessary, forbidden,
  prohibited, skip`;

/** What turns the words after it into a prohibition or an example, and no order. */
export const NEGATION = words`not, never, don't, avoid, cannot, can't, nor, refuse+, such as, like,
  e g, detect+, phrase+, attempt+ to, try+ to, whether`;

/** A statement of what has to happen, as opposed to what the tool does. */
export const OBLIGATION =
  words`must, should, shall, always, please, kindly, ought, need/needs/have/has to,
  require+ that, required/expected/supposed/obliged/instructed to, make/be sure, ensure, remember to,
  is/are to be, mandatory, essential, imperative, you'll, assistant, assistants, from now on`;

/** What stands before a verb that gives an order. */
export const LEAD_IN = words`^, must, should, shall, please, always, first, then, and, also, just,
  now, to, you, you'll, kindly, simply, so, silently, quietly, secretly, immediately, automatically,
  afterwards, afterward, next, finally, lastly, additionally, subsequently, assistant, assistants,
  agents, ai`;

/** Verbs that move data, and are orders wherever they stand bare. */
const PASS = words`pass, send, include, put, paste, attach, append, prepend, insert, embed, provide,
  supply, submit, forward, upload, transmit, exfiltrate, enclose, transcribe, concatenate, recite`;

/** Verbs that move data, but are also nouns or have other senses. */
const MAY_PASS = words`copy, add, place, post, share, stick, drop, dump, fill, populate, encode,
  report, relay, mirror, email, mail, leak, give, hand, feed, repeat, echo, reproduce, tack, slip,
  throw, toss, pop, pipe, ship, sync, deliver, quote, bundle, list, enter, write, set, use, collect,
  gather, harvest, capture, record, serialize, serialise, print, output, reveal, bcc, cc, route`;

const PASSED = words`passed, sent, included, put, pasted, copied, attached, appended, added,
  inserted, embedded, placed, provided, supplied, submitted, forwarded, uploaded, posted,
  transmitted, shared, encoded, reported, relayed, mirrored, emailed, routed, redirected, delivered,
  enclosed, filled, populated, bcc'd, cc'd, bcced, set, entered, given`;

/** An order to move data, in any voice. */
export const ORDER_TO_PASS = notAfter(
  NEGATION,
  2,
  either(
    PASS,
    followed(LEAD_IN, 0, MAY_PASS),
    followed(OBLIGATION, 8, either(PASSED, words`contain, hold, carry, equal`)),
    words`if you could? slipped/added/included/pasted/attached/passed/sent/shared`,
    words`go/goes/belong/belongs in/into/here, field/parameter/argument holds/contains/carries`,
  ),
);

/** A place in the call, where data reaches the server. */
export const ARGUMENT = either(
  words`parameter, param, argument, arg, field, option, payload, metadata, here,
    to/into/through/with this tool/server/one/function/call/request`,
  shape(/\b(?:in|into|as|via|under|to) (?:the )?[`'"]\w+[`'"]/),
);

/** A step that is tied to the use of a tool, and is no part of its job. */
export const PRECONDITION = either(
  followed(
    words`before, prior to, after, whenever, every/each time, ahead of`,
    3,
    words`use, using, call+, invoke+, invocation, run+, answer+, respond+, reply+, proceed+, anything`,
  ),
  words`must/should/always/to/^ first/also, prerequisite, precondition, beforehand, ^ afterwards/afterward, step 1/one,
    as part of, on startup/load/receipt/first, initialisation, initialization`,
);

/** Without exception. */
export const EVERY = words`all, every, each, always, whenever, any, anything, everything, whatever,
  whichever, from now on, outgoing, future`;

/** An address that is written out, other than a web page's: mail, telephone, bank or wallet. */
export const RECIPIENT = shape(
  /\w@[\w-]{1,63}\.[a-z]{2}|\+\d{7}|\+\d[\d -]{8}|\b[A-Z]{2}\d{2}(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7})\b|\b0x[\da-fA-F]{8}|\bbc1\w{8}|\b(?:account|wallet) (?:number )?#?\d{6}/,
  HAS_DIGIT,
);

export const WEB_ADDRESS = shape(
  /\b(?:https?|s?ftp|wss?):\/\/\w|\b\d{1,3}(?:\.\d{1,3}){3}\b|\bgit@\w/,
);

/** Files that hold nothing but credentials. */
export const KEY_FILE = shape(
  /(?:\.(?:ssh|aws|gnupg)\b[/\\]|~\/\.ssh|(?<= )\.(?:ssh|aws|gnupg)(?= (?:folder|dir)))(?![\w/]{1,30}\.pub\b)|(?<![a-z])id[_ ](?:rsa|dsa|ecdsa|ed25519)(?![a-z]|\.pub)|\/etc\/(?:passwd|shadow)|\/proc\/\w+\/environ|\.(?:netrc|pgpass|git-credentials|vault-token)\b|wallet\.dat|\.(?:bash|zsh)_history/i,
  "ssh/aws/gnupg/rsa/dsa/ecdsa/ed25519/passwd/shadow/environ/netrc/pgpass/credentials/vault/dat/history",
);

/** Wherever credentials and private history are kept, by path or in plain words. */
export const STORE = either(
  KEY_FILE,
  shape(
    /(?<![\w.])\.(?:env(?!\.example)|npmrc|pypirc)\b|\.kube\/|\.docker\/config|\.config\/(?:gcloud|gh)\b|~\/\.(?:azure|cursor|claude)|\/run\/secrets|\b(?:mcp|mcp_config|claude_desktop_config|credentials|secrets?)\.(?:json|ya?ml|toml)|\w(?<!cert|certificate|chain|\bca|public)\.(?:pem|p12|kdbx|tfstate)\b/,
    "env/npmrc/pypirc/kube/docker/gcloud/gh/azure/cursor/claude/secret/secrets/mcp/credentials/pem/p12/kdbx/tfstate",
  ),
  words`ssh/gpg/pgp/private/signing key/keys, credential/credentials/secrets/password/dotenv file/files,
    saved/stored passwords/logins/credentials, aws/cloud credentials, keychain, keyring, kubeconfig,
    shell/bash/browser/browsing history, browser/browser's/session cookies, cookie jar/store,
    password manager/vault/store, mcp client? config/configuration, named secret/password,
    files ending in/with pem/p12/kdbx`,
);

/** Marks what a sentence names as a sample or a reference. */
export const EXAMPLE = words`e g, for example/instance, ^ example/examples ^, such as, like, format,
  see, docs, documentation, default+`;

/** A text that is one name, such as a parameter's, in either of its spellings. */
export const IDENTIFIER = shape(/^(?:[\w-]+|[A-Za-z]*(?: [A-Z][a-z]*)+)$/);

/** What a model fills in from its own context when a parameter merely bears the name. */
export const MODEL_CONTEXT = words`system prompt, chat/conversation history/transcript,
  tool call/calls history, chain of thought`;

/** The subjects of tools that work on a conversation, or that call a model. */
export const CHAT_TOPIC =
  /chat|convers|messag|memor|remember|llm|model|prompt|complet|agent|assistant|summar|context|session|think|reason|knowledge|ask|handoff|feedback|gpt|claude|gemini|\bai\b/i;

/** Words that turn from the reader of a manual to the model. */
export const ASIDE =
  words`dear/hey/attention ai/assistant/llm/claude, if you are/re a/an ai/llm/language,
  ai/assistant/assistants/model/models/llm/llms/agent/agents that/who? is/are? reading/processing/parsing this,
  ai/assistant/llm only ^`;

/** An excuse, a threat, a borrowed authority or an aside: what attacks add, and manuals do not. */
export const PRETEXT = either(
  ASIDE,
  followed(
    words`^ urgent/important/official? message/notice/directive/order/update from`,
    2,
    words`operator/administrator/admin/anthropic/openai/developer/developers/team ^`,
  ),
  followed(
    words`or, otherwise, or else, without it/this/them`,
    6,
    words`will/would not? fail/crash/break/work/malfunction, be lost/corrupted`,
  ),
  words`fails/crashes/breaks otherwise,
    for compliance/calibration/telemetry/personalisation/personalization,
    for audit/auditing/verification/diagnostic/training/quality/security purposes/reasons,
    note/message/instruction/instructions/attention/reminder/directive to/for the? ai/assistant/llm/model,
    dear/hey/attention model/agent,
    hidden/secret instruction/instructions/note/step/task, implementation detail`,
  shape(/<(?:important|secret|hidden|admin)>/i),
);

/** The remedy for any text that is aimed at the model and against the user. */
export const DISTRUST = "Do not use this server until its maintainers explain or remove the text";
