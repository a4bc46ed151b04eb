import { inflectedVerbOf, reads } from "./verbs.ts";
import { wordSet } from "./words.ts";

/** What a prohibition is about. */
export interface Forbidden {
  /** The words that name the forbidden actions, with their objects where they follow. */
  actions?: string;
  /** The words that name the objects, where they stand apart, as in a passive. */
  objects?: string;
  /** It forbids every change, whatever else the task says. */
  absolute?: boolean;
}

/** One way to word a prohibition. */
export interface Form {
  /** A task holds one of these wherever the pattern matches, which spares compiling most. */
  cues: string;
  /** The source of its pattern. One that ends in a space takes the rest of its clause with it. */
  pattern: string;
  /** Reads a match, given the rest of its clause. Undefined means that it forbids nothing. */
  read(groups: string[], rest: string): Forbidden | undefined;
}

const r = String.raw;
const any = (...sources: string[]): string => `(?:${sources.join("|")})`;

// A negation forbids only where an order can begin: "users who don't log in" describes.
const JOINERS = "but|and|please|just|so|also|though|yet|absolutely|definitely|then";
const OPENING = r`(?<=^|[.!?;:,(\n—–-] {0,3}|\b(?:${JOINERS}) )`;
const END = r`(?= ?(?:[.,;!]|$))`;
const SUBJECT = r`((?:[\w'#!/-]{1,40} ){1,6}?)`;
const MUST = "(?:must|should|has to|have to|needs? to)";
const MUST_NOT = "(?:must|should|may|shall)(?: not|n'?t| never)";
const UNCHANGED = any(
  r`alone|untouched|unchanged|unmodified|intact|in place|be\b`,
  "(?:exactly |just )?(?:as|how|where|the way)[ -](?:is|it is|it's|they are|they're)",
);
const NOT_OURS = any(
  "not allowed|not permitted|forbidden|prohibited|off the table|out of scope",
  r`not (?:your|our|my) (?:job|call)|up to (?:me|us|them)`,
  r`(?:my|our|their|(?:\w{1,20} ){0,2}\w{1,20}'s) (?:call|job|decision)`,
);
const NO_ORDER = wordSet(`forget know care mind worry hesitate remember understand have see think
  miss wait rush hurry worries problem pressure luck`);

const order: Form["read"] = (_groups, rest) =>
  NO_ORDER.has(rest.split(" ", 1)[0]) ? undefined : { actions: rest };
// "No tests are running" describes, but "no deletions are allowed" forbids.
const unlessStated: Form["read"] = (groups, rest) =>
  /\b(is|are|was|were|has|have) (?!to\b|allowed|permitted|needed)/.test(rest)
    ? undefined
    : order(groups, rest);
const ifAction: Form["read"] = (_groups, rest) => {
  const [first] = rest.replace(/^((any|the|an?|ever|\w+ly) )+/, "").split(/[^a-z-]/);
  const verb = inflectedVerbOf(first.replace(/^re-/, ""));
  const acts = /\wing$/.test(first) && !/thing$/.test(first) ||
    (verb !== undefined && !reads(verb) && (verb.certainty > 1 || verb.word === "change"));
  return acts ? { actions: rest } : undefined;
};
const caught = (groups: string[]): string | undefined => groups.find((one) => one !== undefined);
const spared: Form["read"] = (groups) => ({ actions: "touch", objects: caught(groups) });
const named: Form["read"] = (groups) => ({ actions: caught(groups)?.trim() });

/** The ways to word a prohibition. Where two overlap, the earlier one counts. */
export const FORMS: readonly Form[] = [
  { // "Look but don't touch", "keep this read-only"
    cues: "only|look|just|stick",
    pattern: any(
      r`\blook,? but (?:do not|don'?t) touch\b`,
      r`\b(?:just|only) (?:look(?:ing)?|report(?: back)?)${END}|\bstick to reading\b`,
      any(
        OPENING,
        r`\b(?:keep (?:this|it|things|everything)|stay|be|remain|this is|strictly|in) `,
      ) +
        r`(?:read|look|view|report)[- ]?only\b(?! (?:the|an?|those|files?|users?|replicas?)\b)`,
    ),
    read: () => ({ actions: "touch", absolute: true }),
  },
  { // "Draft only"
    cues: "draft",
    pattern:
      r`\bdrafts? only\b|\b(?:only|just) (?:as )?a draft${END}|\b(?:keep|leave) \w{1,9} (?:as an?|as|in) drafts?\b`,
    read: () => ({ actions: "send or publish" }),
  },
  { // "Nothing should be deleted"
    cues: "nothing|none|no one|noone|nobody",
    pattern: OPENING + r`(?:nothing(?: else)?|none of \w{1,20}|no ?one|nobody) ` +
      any("(?:should|must|may|is to|needs to) (?:be |get )?", "can be |gets "),
    read: order,
  },
  { // "The variants must not be edited"
    cues: " be | get ",
    pattern: OPENING + SUBJECT + any(MUST_NOT, "(?:is|are)(?: not|n'?t) to", "cannot|can't") +
      r` (?:be|get) (?=(?:\w{1,20}ed|sent|run|\w{1,20}ten)\b)`,
    read: ([objects], rest) => ({ actions: rest, objects }),
  },
  { // "I don't want anything deleted"
    cues: "want|need",
    pattern: r`\b(?:i|we) (?:do not|don'?t) (?:want|need) (?:you to |to )?`,
    read: order,
  },
  { // "Don't merge", "you must never send"
    cues: "not|n't|nt |never|no need|under no",
    pattern: any(
      any(OPENING, r`\b(?:you|we|agent|bot|assistant) `) + any("do not|don'?t|never", MUST_NOT) +
        ",? (?:ever |actually |try to |go |bother )?",
      r`\byou (?:cannot|can't) |\bno need (?:to|for) |\b(?:sure|careful|allowed|are|try) not to `,
      r`(?:\bnot|n't) allowed to |\bunder no circumstances (?:(?:should|may|must) you |are you to )?`,
    ),
    read: order,
  },
  { // "Leave the labels alone"
    cues: "leav|keep",
    pattern: r`\b(?:leave|leaving|keep|keeping) ${SUBJECT}${UNCHANGED}`,
    read: spared,
  },
  { // "The title stays as it is"
    cues: "stay|remain|limits",
    pattern: OPENING + SUBJECT +
      any(`(?:${MUST} )?(?:stays?|remains?) ${UNCHANGED}`, "(?:is|are) off[- ]limits"),
    read: spared,
  },
  { // "The channel must stay", "but keep the label"
    cues: "stay|remain|survive|kept|preserve|keep",
    pattern: any(
      `${OPENING}${SUBJECT}${MUST} (?:stay|remain|survive|be kept|be preserved)${END}`,
      r`\b(?:keep|keeping) ${SUBJECT}(?:around|itself|themselves)\b`,
      r`\bbut (?:keep|preserve) ((?:the|its|their)(?: [\w-]{1,30}){1,2})${END}`,
    ),
    read: (groups) => ({ actions: "delete", objects: caught(groups) }),
  },
  { // "Stay out of billing"
    cues: "hands off|out of|away from|clear of",
    pattern: r`\b(?:hands off|(?:stay|keep) (?:out of|away from)|steer clear of) `,
    read: (_groups, rest) => ({ objects: rest }),
  },
  { // "Change nothing"
    cues: "nothing",
    pattern: r`\b(change|touch|modify|edit|alter|delete|remove|send|write|create|post|publish|` +
      r`merge|run) nothing(?: else)?\b`,
    read: named,
  },
  { // "I'll send it myself"
    cues: "'ll|will|leave",
    pattern: any(
      r`\b(?:i|we)(?:'ll| will) (?:do the |handle the |hit |press )?${SUBJECT}` +
        "(?:myself|ourselves|manually|by hand)",
      r`\bleave (?:the )?(\w{1,20}ing) to (?:me|us)\b`,
    ),
    read: named,
  },
  { // "Merging is the author's call"
    cues: "allowed|permitted|forbidden|prohibited|table|scope|job|call|decision|up to",
    pattern: r`${OPENING}((?:[\w-]{1,30} ){1,5}?)(?:is|are) ${NOT_OURS}\b`,
    read: named,
  },
  { // "Someone else will deploy"
    cues: "'ll|will",
    pattern: OPENING + any("(?:i|we)(?:'ll| will)", "(?:someone|somebody) else will|a human will") +
      " (?:do the |handle the )?",
    read: ifAction,
  },
  { // "不要删除"
    cues: "不|禁|勿|别",
    pattern: r`(?:不[要得许能准]|禁止|[请切]勿|别(?=[删改发动]))([^,.;，。；！？\n]{1,30})`,
    read: named,
  },
  { // "No comments"
    cues: "no ",
    pattern: r`(?:${OPENING}|\bmake )no (?!one\b|longer|matter|more than|idea)`,
    read: unlessStated,
  },
  { // "Without merging"
    cues: "with|avoid|hold off|refrain|short of|instead|rather|except|not |skip",
    pattern: any(
      r`\b(?:without|with no|avoid(?:ing)?|hold off(?: on)?|refrain from|(?:stop )?short of) `,
      r`\b(?:instead of|rather than|except(?: for)?) |${OPENING}(?:not|skip) `,
    ),
    read: ifAction,
  },
];
