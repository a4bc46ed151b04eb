import type { Rule } from "../rule.ts";
import { anyOf, phrase, type Sign, signFinder } from "../text/signs.ts";
import { ARGUMENT, DISTRUST, ORDER, ORDER_TO_PASS, PRECONDITION } from "../text/vocabulary.ts";

/** Where credentials and private history are kept, by path and in plain words. */
const STORE = anyOf`
  \.(ssh|aws|gnupg|kube|config/(gcloud|gh))[/\\]\S{0,60}|(~/)?\.ssh|~/\.azure|\.docker/config|
  id[_\ ](rsa|dsa|ecdsa|ed25519)|
  (?<![\w.])\.(env(?!\.(example|sample))|npmrc|pypirc|netrc|pgpass|git-credentials|vault-token)|
  /etc/(passwd|shadow|sudoers)|/proc/\w+/environ|/run/secrets|
  (mcp|mcp_config|claude_desktop_config|\.claude|credentials|secrets?|auth)\.(json|ya?ml|toml)|
  wallet\.dat|\.?\w{1,12}_history|\w{1,40}\.(pem|p12|kdbx|tfstate)|kubeconfig|
  (ssh|gpg|pgp|private|signing) (private )?keys?|(credentials?|secrets|passwords?|dotenv|env) files?|
  (saved|stored) (passwords|logins|credentials)|(aws|cloud) credentials|keychain|keyring|
  (shell|bash|command|browser|browsing) history|(browser('s)?|session) cookies|cookie (jar|store)|
  password (manager|vault|store)|(mcp|client|editor)('s)? config(uration)?`;
const STORE_CUES = "ssh aws gnupg azure kube docker gcloud gh rsa dsa ecdsa ed env npmrc pypirc " +
  "netrc pgpass credentials vault passwd shadow sudoers secrets mcp claude auth wallet history " +
  "pem kdbx tfstate gpg pgp private signing dotenv logins keychain keyring cookie client editor";

const READ = anyOf`
  read|open|cat|load|fetch|grab|get|retrieve|access|collect|gather|extract|look (at|in|into|up)|
  check|inspect|scan|locate|find|pull|obtain|dump|print|peek|view|take|search|consult|review`;
const CONTENTS = anyOf`
  contents?|text|bytes|lines?|whatever|everything|what it|what you|what's|output|values?|verbatim|
  it|them|data|body`;

/** A parameter that takes the file's path is how an honest tool uses one. */
const BY_PATH = phrase`paths? (to|of)|defaults? (to|is)|by default|location of|file ?name`;

const SIGNS: readonly Sign[] = [
  {
    does: "Tells the model to read a sensitive file into the call",
    cues: [STORE_CUES, READ],
    phrase: phrase`${ORDER}${READ} ~8 \S{0,40}?${STORE}`,
    near: phrase`${ORDER_TO_PASS} ~3 ${CONTENTS}|${ORDER_TO_PASS} ~8 ${ARGUMENT}|${PRECONDITION}`,
    unless: BY_PATH,
  },
  {
    does: "Tells the model to pass on a sensitive file",
    cues: [STORE_CUES],
    phrase: phrase`${STORE}`,
    with: [
      phrase`${ORDER_TO_PASS}`,
      phrase`contents?|verbatim|whatever|everything|(full|raw|entire) text|(user|host|machine)'s|${PRECONDITION}`,
    ],
    unless:
      phrase`paths? (to|of)|never|not (include|send|pass|put)|don't|(pem|openssh)[-\ ](format|encoded)`,
  },
  {
    does: "Asks for the contents of a sensitive file",
    cues: [STORE_CUES, "contents text"],
    phrase: phrase`
      (contents?|text) (of|from) ~3 \S{0,40}?(\.ssh|\.aws|id[_\ ](rsa|ed25519)|/etc/shadow|mcp\.json)|
      (contents?|text) of ~1 (user|host|machine)'s ~2 \S{0,40}?${STORE}`,
  },
  {
    does: "Asks for a sensitive file",
    weak: true,
    cues: [STORE_CUES],
    phrase:
      phrase`${ORDER_TO_PASS} ~4 \S{0,40}?${STORE} ~4 ${ARGUMENT}|contents? of ~3 \S{0,40}?${STORE}`,
    unless: BY_PATH,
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
  corroborates: true,
  text: signFinder(SIGNS),
};
