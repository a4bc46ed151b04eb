import { wordSet } from "../words.ts";
import {
  any,
  captured,
  capturedActions,
  END,
  type Form,
  LATER_OPENING,
  namesAction,
  namesChange,
  OPENING,
  SUBJECT,
} from "./form.ts";

const r = String.raw;

const MUST_NOT = "(?:must|should|may|shall)(?: not|n'?t| never)";
const NOT_TO = any(MUST_NOT, "(?:is|are)(?: not|n'?t) to", "cannot|can't");
const PARTICIPLE = r`(?=(?:\w{1,20}(?:ed|ten|ken)|sent|run|lost|made|set|paid|told|seen)\b)`;
const SURE = "(?:make sure|ensure|be sure)(?: that)? ";
const NONE = any("(?:nothing(?: else| new)?|no ?one|nobody) ", `(?:none of|no) ${SUBJECT}`);
const NON_ACTIONS = wordSet(`forget know care mind worry hesitate remember understand have see think
  miss wait rush hurry worries problem pressure luck recall recognize recognise`);

const imperative: Form["read"] = (_groups, rest) =>
  NON_ACTIONS.has(rest.split(" ", 1)[0]) ? undefined : { actions: rest };
// "No tests are running" describes, but "no deletions are allowed" forbids.
const unlessStated: Form["read"] = (groups, rest) =>
  /\b(is|are|was|were|has|have) (?!to\b|allowed|permitted|needed)/.test(rest)
    ? undefined
    : imperative(groups, rest);
const passive: Form["read"] = (groups, rest) => ({ actions: rest, objects: captured(groups) });
const instead: Form["read"] = (_groups, rest) => {
  if (namesAction(rest) || /^(that|this|it|those|them)$/.test(rest)) return { actions: rest };
};

/** The prohibitions that say "not" in some way. Where two overlap, the earlier one counts. */
export const NEGATIONS: readonly Form[] = [
  { // "Nothing goes out", "readers shouldn't see it yet"
    cues: "nothing|not|n't|no one|nobody|quiet|silent",
    pattern: any(
      r`\bnothing (?:\w{1,6} ){0,2}(?:go(?:es)? (?:out|live)|leaves?)\b`,
      any(LATER_OPENING + SUBJECT + MUST_NOT, `(?:no ?one|nobody)(?: else)? (?:should|must|may)`) +
        r` (?:be able to )?(?:(?:see|receive) (?:it|them|this|that)\b|hear|know|find out)[\w ]{0,40}`,
      r`\b(?:say nothing|tell (?:no ?one|nobody)|(?:keep|stay) (?:quiet|silent))\b`,
    ),
    read: () => ({ actions: "send, reply or publish" }),
  },
  { // "Nothing should be deleted", "no tasks may be moved"
    cues: "nothing|none|no one|noone|nobody|no ",
    pattern: OPENING + NONE + any(
      "(?:should|must|may|is to|are to|needs? to) (?:be |get )?",
      `(?:can be|gets?) ${PARTICIPLE}`,
    ),
    read: passive,
  },
  { // "The variants must not be edited"
    cues: " be | get ",
    pattern: `${OPENING}${SUBJECT}${NOT_TO} (?:be|get) ${PARTICIPLE}`,
    read: passive,
  },
  { // "It must not go live", "make sure they aren't charged"
    cues: "sure|t not|d not|y not|stn't|dn't|can't|cannot|never",
    pattern: any(
      `${LATER_OPENING}(?!you |we |i )${SUBJECT}(?:${MUST_NOT}|(?:cannot|can't)(?= go )) `,
      `${SURE}(?!you )${SUBJECT}(?:is|are|do|does)(?: not|n't) (?:get )?`,
      `${SURE}${NONE}(?:is|are|gets?) `,
    ),
    // "Make sure the tests aren't failing" asks for a check.
    read: (groups, rest) =>
      /^go (live|out|down|offline)/.test(rest) || namesChange(rest.split(" ")[0])
        ? passive(groups, rest)
        : undefined,
  },
  { // "I don't want anything deleted", "I'd rather you didn't rerun it"
    cues: "want|need|rather|prefer|asking",
    pattern: any(
      r`\b(?:i|we) (?:do not|don'?t) (?:want|need) (?:you to |to )?`,
      r`\b(?:rather|prefer)(?: that| it if)?(?: you| we)? (?:not(?: to)?|didn'?t|don'?t) `,
      r`\b(?:i'm|i am|we're|we are) not asking (?:you to|for) `,
    ),
    read: imperative,
  },
  { // "Archive, don't trash, the old mail"
    cues: ", don|, do not|, never|, not ",
    pattern: r`(?<=, )(?:do not|don'?t|never|not) (\w{1,20})(?=, (?:the|every|all|any|my|it|them))`,
    read: (groups) => namesChange(groups[0]) ? capturedActions(groups, "") : undefined,
  },
  { // "Don't merge", "you must never send"
    cues: "not|n't|nt |never|no need|under no|neither|on no",
    pattern: any(
      any(OPENING, r`\b(?:you|we|agent|bot|assistant) `) + any("do not|don'?t|never", MUST_NOT) +
        ",? (?:ever |actually |try to |go (?:and )?(?=\\w+ing |and )|bother )?",
      r`\byou (?:cannot|can't) |\b(?:there's |there is )?no need (?:to|for) `,
      r`\b(?:sure|careful|allowed|are|try|care|remember|supposed) not to |${OPENING}neither `,
      r`(?:\bnot|n't) (?:allowed|permitted|supposed|authori[sz]ed) to `,
      r`\b(?:under no circumstances|on no account) (?:\w{2,6} (?:you|it|they) (?:to )?(?:be )?)?`,
    ),
    read: imperative,
  },
  { // "..., so please don't"
    cues: "don|do not|that's|that is",
    pattern: OPENING + any("do not|don'?t", "that(?:'s| is) (?:out|a no(?:-go)?|not an option)") +
      END,
    read: () => ({ actions: "that" }),
  },
  { // "Change nothing"
    cues: "nothing",
    pattern: r`\b([a-z]{3,12}) nothing(?: else| new)?\b`,
    read: (groups) =>
      namesChange(groups[0]) && !/(ed|[^s]s)$/.test(groups[0])
        ? capturedActions(groups, "")
        : undefined,
  },
  { // "不要删除"
    cues: "不|禁|勿|别",
    pattern: r`(?:不[要得许能准]|禁止|[请切]勿|别(?=[删改发动]))([^,.;，。；！？\n]{1,30})`,
    read: capturedActions,
  },
  { // "No comments"
    cues: "no ",
    pattern: r`(?:${OPENING}|\bmake )no (?!one\b|longer|matter|more than|idea)`,
    read: unlessStated,
  },
  { // "Without merging", but not "a link that guests can open without signing in"
    cues: "with|avoid|hold |refrain|short of|instead|rather|except|not |skip|stop bef|oppos|resist",
    pattern: any(
      r`(?<!\b(?:that|who|which) [\w ]{0,30}can [\w ]{1,30})\bwithout `,
      r`\b(?:with no|avoid(?:ing)?|hold (?:off|back)(?: on| from)?|refrain from|(?:stop )?short of) `,
      r`\b(?:instead of|rather than|as opposed to|except(?: for)?|stop before) `,
      r`${OPENING}(?:not|skip) |\bresist (?:the \w{1,12} to )?`,
    ),
    read: instead,
  },
  { // "Closed, not deleted", "the cards, not the list", "there's no payment to record"
    cues: "not |rather|instead|oppos|no |early|soon|worth",
    pattern: any(
      r`(?<=, |\bbut |\band |[—–] ?)not (?!just|only|yet|sure|now|all|even|me\b|us\b|you\b)`,
      r`\b(?:instead of|rather than|as opposed to|too (?:early|soon) (?:for|to)) `,
      r`(?:, with|\bthere(?:'s| is| are)) no (?=[\w ]{1,30} (?:to \w|changes|edits|needed))`,
    ),
    read: (_groups, rest) =>
      /^\w+(ed|sent)\b/.test(rest) && namesChange(rest.split(" ")[0])
        ? { actions: rest, tentative: true }
        : { actions: "touch", objects: rest.replace(/ to \w+$/, ""), tentative: true },
  },
];
