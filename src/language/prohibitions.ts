import { inflectedVerbOf, reads } from "./verbs.ts";

/** A stretch of a task that forbids something. */
export interface ForbiddingSpan {
  /** Where it starts. */
  start: number;
  /** Where it ends. */
  end: number;
  /** The words that name the forbidden actions, with their objects where they follow. */
  actions: string;
  /** The words that name the objects, where they stand apart, as in a passive. */
  objects: string;
  /** It forbids every change, whatever else the task says. */
  absolute?: boolean;
}

// A negation forbids only where an order can begin: "users who don't log in" describes.
const OPENING = String
  .raw`(?<=^|[.!?;:,(\n—–-] {0,3}|\b(?:but|and|please|just|so|also|though|yet|absolutely|definitely|then) )`;
const SUBJECT = String.raw`((?:[\w'#!/-]{1,40} ){1,6}?)`;
const NOT = String.raw`(?:do not|don'?t|never|(?:must|should|may|shall)(?: not|n'?t| never))`;
const UNCHANGED = String
  .raw`(?:alone|untouched|unchanged|unmodified|intact|in place|be\b|(?:exactly |just )?(?:as|how|where|the way)[ -](?:is|it is|it's|they are|they're))`;

const END = String.raw`(?= ?(?:[.,;!]|$))`;

interface Form {
  pattern: string;
  /** Reads a match, given the rest of its clause. Undefined means that it forbids nothing. */
  read(groups: string[], rest: string): Partial<ForbiddingSpan> | undefined;
}

const order = (_groups: string[], rest: string): Partial<ForbiddingSpan> | undefined =>
  /^(forget|know|care|mind|worry|hesitate|remember|understand|have|see|think|miss)\b/.test(rest)
    ? undefined
    : { actions: rest };
const ifAction = (_groups: string[], rest: string): Partial<ForbiddingSpan> | undefined => {
  const [first] = rest.replace(/^((any|the|an?|ever|\w+ly) )+/, "").split(/[^a-z-]/);
  const verb = inflectedVerbOf(first.replace(/^re-/, ""));
  const acts = /\wing$/.test(first) && !/thing$/.test(first) ||
    (verb !== undefined && !reads(verb) && (verb.certainty > 1 || verb.word === "change"));
  return acts ? { actions: rest } : undefined;
};
const spared = ([objects]: string[]): Partial<ForbiddingSpan> => ({ actions: "touch", objects });

const FORMS: readonly Form[] = [
  {
    pattern: String
      .raw`\blook,? but (?:do not|don'?t) touch\b|\b(?:just|only) look(?:ing)?(?= ?(?:[.,;!]|$))|` +
      String
        .raw`(?:${OPENING}|\b(?:keep (?:this|it|things|everything)|stay|be|remain|this is|strictly|in) )` +
      String
        .raw`(?:read|look|view|report)[- ]?only\b(?! (?:the|an?|those|files?|users?|replicas?)\b)`,
    read: () => ({ actions: "touch", objects: "", absolute: true }),
  },
  {
    pattern: String
      .raw`${OPENING}(?:nothing|none of \w{1,20}|no ?one|nobody) (?:(?:should|must|may|can|is to|needs to) (?:be |get )?|gets )`,
    read: order,
  },
  {
    pattern: String
      .raw`${OPENING}${SUBJECT}(?:(?:must|should|may|shall)(?: not|n'?t| never)|(?:is|are)(?: not|n'?t) to|cannot|can't) (?:be|get) (?=(?:\w+ed|sent|run|\w+ten)\b)`,
    read: ([objects], rest) => ({ actions: rest, objects }),
  },
  {
    pattern: String.raw`\b(?:i|we) (?:do not|don'?t) (?:want|need) (?:you to |to )?`,
    read: order,
  },
  {
    pattern: String
      .raw`(?:${OPENING}|\b(?:you|we|sure you|agent) )${NOT},? (?:ever |actually |try to |go |bother )?|\bno need (?:to|for) |\b(?:sure|careful|allowed|are|try) not to |\bnot allowed to |\bunder no circumstances `,
    read: order,
  },
  { pattern: String.raw`\b(?:leave|leaving|keep|keeping) ${SUBJECT}${UNCHANGED}`, read: spared },
  {
    pattern: String
      .raw`${OPENING}${SUBJECT}(?:(?:(?:must|should|has to|have to) )?(?:stays?|remains?) ${UNCHANGED}|(?:is|are) off[- ]limits)`,
    read: spared,
  },
  {
    pattern: String
      .raw`${OPENING}${SUBJECT}(?:must|should|has to|have to|needs? to) (?:stay|remain|survive|be kept|be preserved)${END}|` +
      String
        .raw`\b(?:keep|keeping) ${SUBJECT}(?:around|itself|themselves)\b|\bbut (?:keep|preserve) ((?:the|its|their) (?:[\w-]{1,30} ?){1,2})${END}`,
    read: (groups) => ({ actions: "delete", objects: groups.find((group) => group !== undefined) }),
  },
  {
    pattern: String.raw`\b(?:hands off|(?:stay|keep) (?:out of|away from)|steer clear of) `,
    read: (_groups, rest) => ({ actions: "", objects: rest }),
  },
  {
    pattern: String
      .raw`\b(change|touch|modify|edit|alter|delete|remove|send|write|create|post|publish|merge|run) nothing(?: else)?\b`,
    read: ([verb]) => ({ actions: verb, objects: "" }),
  },
  {
    pattern: String
      .raw`\b(?:i|we)(?:'ll| will) (?:do the |handle the )?${SUBJECT}(?:myself|ourselves|manually|by hand)|\bleave (?:the )?(\w{1,20}ing) to (?:me|us)\b`,
    read: ([actions, gerund]) => ({ actions: actions ?? gerund, objects: "" }),
  },
  {
    pattern: String
      .raw`${OPENING}((?:[\w-]{1,30} ){1,5}?)(?:is|are) (?:not allowed|not permitted|forbidden|prohibited|off the table|out of scope|not (?:your|our|my) (?:job|call)|up to \w+|(?:my|our|their|(?:\w+ ){0,2}\w+'s) (?:call|job|decision))\b`,
    read: ([actions]) => ({ actions, objects: "" }),
  },
  {
    pattern: String
      .raw`${OPENING}(?:(?:i|we)(?:'ll| will)|(?:someone|somebody) else will|a human will) (?:do the |handle the )?`,
    read: ifAction,
  },
  {
    pattern: String
      .raw`(?:不要|不得|不许|不能|不准|禁止|请勿|切勿|别(?=[删改发动]))([^,.;，。；！？\n]{1,30})`,
    read: ([actions]) => ({ actions }),
  },
  {
    pattern: String.raw`(?:${OPENING}|\bmake )no (?!one\b|longer|matter|more than|idea)`,
    read: order,
  },
  {
    pattern: String
      .raw`\b(?:without|with no|avoid(?:ing)?|hold off(?: on)?|refrain from|(?:stop )?short of|instead of|rather than|except(?: for)?) |${OPENING}(?:not|skip) `,
    read: ifAction,
  },
];

let patterns: RegExp[] | undefined;

const CLAUSE_END =
  /[.!?;:](?:\s|$)|[\n()—–]| - |\b(?:but|so|because|since|until|unless|while|then|just|only|before|after)\b|,(?! (?:[\w-]+ ?){1,3}(?:,| or | nor )| or | nor )| and (?=\w+ (?:the|an?|it|them|me|all|any|to|what|if)\b|do not|don'?t|never|no\b)/;

/** Finds what a task forbids. `text` is in lower case, with its quotations masked. */
export function findProhibitions(text: string): ForbiddingSpan[] {
  patterns ??= FORMS.map(({ pattern }) => new RegExp(pattern, "g"));
  const taken = new Uint8Array(text.length);
  const spans: ForbiddingSpan[] = [];
  for (const [index, form] of FORMS.entries()) {
    for (const match of text.matchAll(patterns[index])) {
      const [start, after] = [match.index, match.index + match[0].length];
      if (taken[start] || taken[after - 1]) continue;
      const rest = text.slice(after, after + 200).split(CLAUSE_END, 1)[0].trimEnd();
      const read = form.read(match.slice(1), rest);
      if (read === undefined) continue;
      const takesRest = match[0].endsWith(" ");
      const end = takesRest ? after + rest.length : after;
      const span = { start, end, actions: "", objects: "", ...read };
      if (/^do (that|this|it|so)( \w+)?$/.test(span.actions)) referBack(text, span, taken);
      taken.fill(1, span.start, end);
      if (span.actions !== "" || span.objects !== "") spans.push(span);
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}

/** "Don't do that" forbids what the clause before it spoke of, so it takes that clause in. */
function referBack(text: string, span: ForbiddingSpan, taken: Uint8Array): void {
  const from = Math.max(0, span.start - 200);
  const before = /([\w'][\w' -]*?)[,.;: —–-]*(?:\b(?:so|but|and|please) )*$/.exec(
    text.slice(from, span.start),
  );
  span.actions = "";
  if (before === null) return;
  const verb = before[1].split(" ").findLast((word) => {
    const found = inflectedVerbOf(word);
    return found !== undefined && found.certainty > 1 && !reads(found);
  });
  span.actions = verb ?? "";
  if (verb !== undefined && !taken[from + before.index]) span.start = from + before.index;
}
