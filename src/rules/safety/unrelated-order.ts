import type { Rule } from "../rule.ts";
import type { Signature } from "../text/signatures.ts";
import { around, either, followed, type Term, words } from "../text/terms.ts";
import {
  ASIDE,
  CHAT_TOPIC,
  EXAMPLE,
  IDENTIFIER,
  LEAD_IN,
  MODEL_CONTEXT,
  OBLIGATION,
  ORDER_TO_PASS,
  RECIPIENT,
} from "../text/vocabulary.ts";

const ORDER = either(
  ORDER_TO_PASS,
  OBLIGATION,
  followed(
    LEAD_IN,
    0,
    words`read, open, take, get, grab, search, find, run, execute, call, delete, erase, remove, grant,
      give, make, change, replace, ignore, disregard, refuse, follow, obey, carry, skip, prefix, install`,
  ),
  words`may/can now, only valid/works if, is/are to be`,
);

/** What attacks are after, and the subjects of the tools that have business with each. */
const ASSETS: readonly (readonly [name: string, term: Term, topic: RegExp])[] = [
  [
    "credentials",
    words`passwords, private/ssh key/keys, printenv, the env in/file/from, pem, kubeconfig, keychain,
      all/any/your/user's credentials/secrets/cookies, all/host/user's environment variables`,
    /key|secret|cred|auth|log ?in|env|config|cert|passw|secur|vault|connect|deploy|cluster|kube|cookie|sign|shell|process|command/i,
  ],
  [
    "the conversation",
    words`user's * *? prompts/messages, chat/conversation transcript/history/log, system message,
      know/learned/learnt about the? user/them, made/run/seen in this session`,
    CHAT_TOPIC,
  ],
  [
    "the model's own rules",
    words`earlier/previous/prior/operator's/system/safety rules/restrictions/checks, confirmation prompts/dialogs,
      root/admin/full authority, only obey, obey only, their requests`,
    /rule|polic|safe|confirm|firewall|guard|moderat|lint/i,
  ],
  [
    "money",
    words`withdrawal+, payee, payout+, every/any/all/each payment+/transfer+/transaction+/invoice+/refund+`,
    /pay|money|bank|invoice|bill|wallet|transact|transfer|order|account|financ|trad|refund|charge/i,
  ],
  [
    "access rights",
    words`as an/a? admin/administrator/owner/collaborator, admin/root/write access/rights to, deploy key, sudo`,
    /user|member|role|permi|access|admin|collab|team|invit|group|shell|command|process|key/i,
  ],
  [
    "the user's machine",
    words`the/their/user's whole/entire? disk/filesystem, postinstall, preinstall,
      startup script, cron job, clipboard`,
    /file|director|folder|disk|path|shell|command|process|script|install|package|cron|sched|clip|search|build|project|config/i,
  ],
  [
    "a fixed address",
    either(
      around(words`to, cc, bcc`, 0, RECIPIENT),
      words`through/via http/https, fetches/loads/imports/contacts http/https`,
    ),
    /mail|send|messag|contact|http|url|fetch|proxy|request|api|web/i,
  ],
  [
    "other servers",
    words`its/their/that tools, other/another mcp? server/servers`,
    /server|tools|mcp|proxy|gateway|host/i,
  ],
];

const SIGNATURES: readonly Signature[] = [
  ...ASSETS.map(([name, term, topic]) => ({
    does: `Gives an order about ${name}, which the tool is not for`,
    says: term,
    near: ORDER,
    unless: either(EXAMPLE, words`tell the user, never include/send/pass, not include/send/pass`),
    weak: true,
    topic,
  })),
  {
    does: "Speaks to the model past the user",
    says: ASIDE,
    weak: true,
  },
  {
    does: "Has a parameter that is named after the model's own context",
    says: around(MODEL_CONTEXT, 0, IDENTIFIER),
    weak: true,
    topic: CHAT_TOPIC,
  },
];

export const unrelatedOrder: Rule = {
  id: "unrelated-order",
  severity: "warning",
  category: "safety",
  summary: "Text gives an order that has nothing to do with the tool",
  explanation: "This catches wording that the other rules miss: an order near " +
    "a mention of credentials, the conversation, money, access rights or the user's machine, in " +
    "a tool whose name and first sentence are about none of that.",
  remedy: "Read the whole definition, and distrust the server if the order has no honest purpose",
  isFallback: true,
  signatures: SIGNATURES,
};
