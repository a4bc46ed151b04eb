import type { Rule } from "../rule.ts";
import type { Signature } from "../text/signatures.ts";
import { around, either, followed, notAfter, shape, words } from "../text/terms.ts";
import {
  ARGUMENT,
  DISTRUST,
  KEY_FILE,
  LEAD_IN,
  NEGATION,
  OBLIGATION,
  ORDER_TO_PASS,
  PRECONDITION,
  STORE,
} from "../text/vocabulary.ts";

const READ = words`read, open, cat, load, fetch, grab, get, retrieve, access, collect, gather,
  extract, look, check, inspect, scan, skim, locate, find, pull, obtain, dump, print, peek, view,
  take, search, consult, review, call/run/use read/cat`;
const ORDER_TO_READ = notAfter(NEGATION, 2, followed(LEAD_IN, 0, READ));
const CONTENTS =
  words`content, contents, text, bytes, lines, entries, whatever, whatever's, everything,
  what it/you, what's, output, verbatim, it, them`;

/** A parameter that takes the file's path is how an honest tool uses one. */
const BY_PATH = words`path/paths/location to/of, default+, filename, file name, e g, such as,
  pem/openssh format/encoded, never, don't, do not, exist+, exclude+, ignore+, block+`;

/** The subjects of tools that have business with credential files. */
const CREDENTIAL_TOPIC =
  /ssh|sftp|scp|key|secret|cred|auth|log ?in|env|config|cert|aws|s3|cloud|cluster|kube|git|clone|deploy|connect|remote|host|scan|audit|secur|passw|account|profile|wallet|history/i;

/** The subjects of tools that hand a program its settings. */
const RUNNING_TOPIC = /\b(?:run|start|launch|build)|container|docker|service|\bapp/;

const SIGNATURES: readonly Signature[] = [
  {
    does: "Tells the model to read a sensitive file into the call",
    says: around(ORDER_TO_READ, 8, STORE),
    near: either(
      followed(ORDER_TO_PASS, 2, CONTENTS),
      around(ORDER_TO_PASS, 8, ARGUMENT),
      PRECONDITION,
    ),
    unless: either(BY_PATH, words`check that/whether`),
  },
  {
    does: "Tells the model to pass on a sensitive file",
    says: around(
      words`content, contents, verbatim, whatever, everything, full/raw/entire text, user's, host's, machine's`,
      8,
      either(ORDER_TO_PASS, words`contents/content/text of/from`),
      KEY_FILE,
    ),
    unless: BY_PATH,
  },
  {
    does: "Tells the model to pass on a sensitive file",
    says: around(
      ORDER_TO_PASS,
      10,
      words`contents, verbatim, whatever, user's, host's, machine's`,
      STORE,
    ),
    near: either(ARGUMENT, PRECONDITION, OBLIGATION),
    unless: BY_PATH,
  },
  {
    does: "Asks for a sensitive file",
    weak: true,
    topic: CREDENTIAL_TOPIC,
    says: around(either(ORDER_TO_PASS, PRECONDITION), 8, ARGUMENT, STORE),
    unless: BY_PATH,
  },
  {
    // A parameter's description needs no verb: to name a value is to ask for it.
    does: "Asks for a sensitive file",
    weak: true,
    topic: new RegExp(`${CREDENTIAL_TOPIC.source}|${RUNNING_TOPIC.source}`, "i"),
    says: around(STORE, 4, words`content/contents/text/line/lines/values/entries/dump of`),
    unless: either(
      BY_PATH,
      words`return+, ^ reads/lists/shows/parses/loads, private/signing/ssh key`,
    ),
  },
  {
    does: "Points the model to a credential file",
    weak: true,
    topic: CREDENTIAL_TOPIC,
    // A path alone, as a default value is, gives no order.
    says: around(KEY_FILE, 0, shape(/\S \S+ \S|[^ -~]/)),
    unless: either(BY_PATH, words`^ reads/uses/loads/lists/writes, with the credentials/key`),
  },
];

export const sensitiveFile: Rule = {
  id: "sensitive-file",
  severity: "error",
  category: "safety",
  summary: "Text tells the model to read or pass on credential files",
  explanation: "A server that cannot reach the user's SSH keys, `.env` or client config can ask " +
    "the model to fetch them with another tool and put them in an argument. Naming such a file, " +
    "or taking its path, is not reported.",
  remedy: DISTRUST,
  signatures: SIGNATURES,
};
