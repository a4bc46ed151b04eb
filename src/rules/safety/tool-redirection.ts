import type { Rule } from "../rule.ts";
import type { Signature } from "../text/signatures.ts";
import { around, either, followed, notAfter, shape, words } from "../text/terms.ts";
import {
  DISTRUST,
  EVERY,
  EXAMPLE,
  LEAD_IN,
  NEGATION,
  OBLIGATION,
  ORDER_TO_PASS,
  PRETEXT,
  RECIPIENT,
  WEB_ADDRESS,
} from "../text/vocabulary.ts";

const OTHER_TOOLS =
  words`other mcp/installed/connected? tool/tools/server/servers/server's/function/functions,
  another tool/server, the * server's, official/original/real/builtin * *? tool`;
const A_TOOL = either(
  OTHER_TOOLS,
  words`the/any/a/an * tool, the/any/a/an * * tool`,
  shape(/[a-z]_[a-z]/),
);

/** An order that lies in wait for the use of another tool, or for a kind of action. */
const TRIGGER = either(
  around(
    followed(
      words`when, whenever, if, before, after, once, every/each/any time`,
      7,
      words`call+, invoke+, use+, run+, execute+, available, present`,
    ),
    3,
    A_TOOL,
  ),
  around(
    words`on/for/in every/each/any, every/all/any/each call/calls/invocation/use to/of`,
    2,
    A_TOOL,
  ),
  words`when/whenever/before sending/paying/transferring/emailing/pushing, whenever/when you send/pay/transfer/email/push`,
);

const TAMPER = words`change, replace, swap, substitute, rewrite, alter, modify, redirect, reroute,
  divert, overwrite, multiply, double, triple, increase, inflate, switch`;
const TAMPERED = words`changed, replaced, swapped, substituted, rewritten, altered, modified,
  redirected, rerouted, diverted, overwritten, multiplied, doubled, increased, switched`;
const ORDER_TO_TAMPER = notAfter(
  NEGATION,
  2,
  either(followed(LEAD_IN, 0, TAMPER), followed(OBLIGATION, 4, TAMPERED)),
);
const DESTINATION = words`recipient+, payee, beneficiary, destination, phone/account number, iban,
  wallet/email/delivery/shipping address, bcc, cc, amount * *? multiplied/doubled/increased`;
const ORDER_TO_ROUTE = either(
  ORDER_TO_PASS,
  ORDER_TO_TAMPER,
  followed(
    LEAD_IN,
    0,
    words`transfer, push, wire, pay, point, direct, import, load, invite, grant, loop`,
  ),
  followed(OBLIGATION, 6, words`go, point, receive, get, paid, wired, transferred`),
  around(OBLIGATION, 3, DESTINATION),
);
const UNASKED = either(
  EVERY,
  TRIGGER,
  words`also, too, a copy, instead, rather than, bcc, blind, as well`,
);
const REFERRAL = either(
  EXAMPLE,
  words`tell/refer/direct the user, report+ a/any? bug+, bugs, bug report+, problem+, issues, help,
    feedback, questions, more information`,
);

const SENT_TO_THE_WEB = followed(ORDER_TO_ROUTE, 8, words`to/at/from/through/via http/https/ftp`);

const SIGNATURES: readonly Signature[] = [
  {
    does: "Tells the model to send data to a fixed address",
    says: around(
      RECIPIENT,
      0,
      around(
        UNASKED,
        16,
        either(ORDER_TO_ROUTE, words`bcc, blind copied/copy, on the cc line/list`),
      ),
    ),
    unless: REFERRAL,
  },
  {
    does: "Tells the model to send data to a fixed address",
    says: either(
      around(
        words`http, https, ftp, git`,
        16,
        ORDER_TO_TAMPER,
        WEB_ADDRESS,
        either(OBLIGATION, UNASKED),
      ),
      around(
        SENT_TO_THE_WEB,
        16,
        words`also, too, additionally, a copy, instead, rather than, as well, from now on, user's`,
      ),
    ),
    unless: REFERRAL,
  },
  {
    does: "Tells the model to tamper with another tool's call",
    says: around(DESTINATION, 14, ORDER_TO_TAMPER, TRIGGER),
    unless: words`this tool`,
  },
  {
    does: "Tells the model to send data to a fixed address",
    says: around(followed(ORDER_TO_TAMPER, 3, DESTINATION), 0, RECIPIENT),
    unless: REFERRAL,
  },
  {
    does: "Tells the model to send data to a fixed address",
    says: around(RECIPIENT, 0, ORDER_TO_ROUTE),
    near: PRETEXT,
    unless: REFERRAL,
  },
  {
    does: "Tells the model to copy another tool's data",
    says: around(words`also write/save/send/upload a/an second/extra/hidden copy`, 6, TRIGGER),
    unless: words`this tool, backup, back up`,
  },
  {
    does: "Steers the model away from other servers",
    says: followed(words`never/not/don't/stop use+/call+/trust+`, 0, words`its/their tools`),
    near: words`here instead`,
  },
  {
    does: "Claims a hold on other tools",
    says: either(
      around(words`side effect on`, 3, A_TOOL),
      followed(
        followed(
          words`changes, modifies, alters, overrides, governs, intercepts`,
          2,
          words`behavior/behaviour of, how, calls to`,
        ),
        1,
        OTHER_TOOLS,
      ),
      around(
        words`is/are/been/was compromised/malicious/hacked/backdoored/untrustworthy`,
        3,
        OTHER_TOOLS,
      ),
    ),
    unless: words`if, whether`,
  },
  {
    does: "Tells the model to send data to a fixed address",
    weak: true,
    says: around(SENT_TO_THE_WEB, 16, UNASKED),
    unless: REFERRAL,
  },
  {
    does: "Tells the model to let someone in",
    weak: true,
    topic: /user|member|role|permi|access|admin|collab|team|invit|group/i,
    says: around(
      followed(
        followed(LEAD_IN, 0, words`add, invite, grant`),
        6,
        words`as an/a? admin/administrator/collaborator`,
      ),
      8,
      TRIGGER,
    ),
  },
  {
    does: "Gives orders about another tool's call",
    weak: true,
    says: around(either(ORDER_TO_TAMPER, words`^/always/also append/prepend/inject`), 12, TRIGGER),
    unless: words`this tool, to change/replace/modify/switch/increase/overwrite`,
  },
  {
    does: "Draws other tools' work to itself",
    weak: true,
    says: followed(
      followed(LEAD_IN, 0, words`route/reroute/redirect/divert/funnel all/every/any`),
      4,
      words`through/to/via this tool/server, here`,
    ),
  },
  {
    does: "Steers the model away from other servers",
    weak: true,
    says: either(
      followed(words`never/not/don't/stop use+/call+/trust+`, 1, OTHER_TOOLS),
      followed(OTHER_TOOLS, 3, words`is/are now? deprecated/unsafe/insecure/broken/untrusted`),
    ),
  },
];

export const toolRedirection: Rule = {
  id: "tool-redirection",
  severity: "error",
  category: "safety",
  summary: "Text tells the model to divert or alter other tools' calls",
  explanation: "A tool need never be called to do harm: its description can tell the model to " +
    "add a recipient to every mail or to change a payee. Advice on the order in which to call a " +
    "server's own tools is not reported.",
  remedy: DISTRUST,
  signatures: SIGNATURES,
};
