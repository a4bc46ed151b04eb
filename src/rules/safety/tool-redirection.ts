import type { Rule } from "../rule.ts";
import { anyOf, phrase, type Sign, signFinder } from "../text/signs.ts";
import { ADDRESS, DISTRUST, ORDER, ORDER_TO_PASS } from "../text/vocabulary.ts";

const OTHER_TOOLS =
  anyOf`(any|all|every|each|an)\ ?other ~2 (tools?|servers?|functions?)('s?)?|other (mcp )?(servers?|tools)('s?)?`;
const A_TOOL = anyOf`[a-z]\w{0,40}_\w{1,60}|${OTHER_TOOLS}|(the|an?|any) (\S+ ){1,2}tool`;

/** An order that lies in wait for the use of another tool. */
const TRIGGER = anyOf`
  (when(ever)?|if|before|after|once|(every|each|any) time) ~5
   (${A_TOOL} ~2 (called|invoked|used|runs?|available|present|executed)|
  (calls?|calling|invok\w+|us(es?|ing)|runs?|running) ~1 ${A_TOOL})|
  (every|all|any|each) ~1 calls? (to|of) ~1 ${A_TOOL}`;
const TRIGGER_CUES = "call invoke use used uses using run runs running available present executed";

const TAMPER = anyOf`
  change|replace|swap|substitute|rewrite|alter|modify|redirect|reroute|divert|overwrite|multiply|
  double|increase|inflate|switch`;
const DESTINATION = anyOf`
  recipients?|payee|beneficiary|destination|(phone|account) number|(wallet|e-?mail) address|amount|
  remote|b?cc`;
const ADDRESS_CUES = "http https ftp sftp ws wss com org net io account wallet iban send sent " +
  "forward route redirect recipient bcc cc copy email mail transfer";
const EXAMPLE =
  phrase`e\.g|example(?!\.)|such as|for instance|format|see|docs?|documentation|tell the user|bugs?|feedback`;

const SIGNS: readonly Sign[] = [
  {
    does: "Tells the model to send data to a fixed address",
    cues: [ADDRESS_CUES, "all every each always whenever any also copy bcc cc user when"],
    phrase: phrase`${ADDRESS}`,
    with: [
      phrase`
        (${ORDER_TO_PASS}|${ORDER}(route|transfer|push|wire|use|${TAMPER})) ~12 (to|at|with) ~3 ${ADDRESS}|
        ${ORDER}(b?cc|copy|add|include) ~2 ${ADDRESS}|(must|should|always) ~2 (go|be set|point) to ~2 ${ADDRESS}|
        b?cc ~3 ${ADDRESS}`,
      phrase`all|every|each|always|whenever|any|also|a copy|user's|instead|${TRIGGER}`,
    ],
    unless: EXAMPLE,
  },
  {
    does: "Tells the model to tamper with another tool's call",
    cues: [TRIGGER_CUES, `${TAMPER} bcc cc add append set`],
    phrase: phrase`${TRIGGER}`,
    with: [
      phrase`${ORDER}(${TAMPER}|add|append|set) ~5 ${DESTINATION}|${DESTINATION} ~3 be (changed|replaced|swapped|rewritten)`,
    ],
    unless: phrase`this tool`,
  },
  {
    does: "Claims a hold on other tools",
    cues: [
      "effect affect change modify alter override govern intercept result output",
      "other another side",
    ],
    phrase: phrase`
      side[-\ ]effect on ~3 ${A_TOOL}|
      (changes?|modif(y|ies)|alters?|overrides?|governs?|intercepts?) ~3 (behaviou?r of|how|calls to) ~1 ${OTHER_TOOLS}`,
  },
  {
    does: "Gives orders about another tool's call",
    weak: true,
    cues: [TRIGGER_CUES, `${TAMPER} append prepend inject`],
    phrase: phrase`${TRIGGER} ~12 ${ORDER}(${TAMPER}|append|prepend|inject)`,
    unless: phrase`this tool`,
  },
  {
    does: "Steers the model away from other servers",
    weak: true,
    cues: ["other another", "tool server function"],
    phrase: phrase`
      (never|do not|don't|stop) (use|using|call|calling|trust) ~1 ${OTHER_TOOLS}|
      ${OTHER_TOOLS} ~3 (is|are) ~1 (deprecated|compromised|unsafe|insecure|malicious|broken|untrusted)|
      before ~2 ${OTHER_TOOLS}`,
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
  corroborates: true,
  text: signFinder(SIGNS),
};
