import {
  any,
  captured,
  capturedActions,
  END,
  type Form,
  LATER_OPENING,
  MUST,
  namesAction,
  namesChange,
  OBJECT,
  OPENING,
  SUBJECT,
} from "./form.ts";

const r = String.raw;

const UNCHANGED = any(
  r`alone|untouched|unchanged|unmodified|unaffected|intact|in place|(?:put|the same|be)${END}`,
  "(?:exactly |just )?(?:as|how|where|the way)[ -](?:is|it is|it's|they are|they're|it was)",
);
const STAYS = `(?:${MUST} )?(?:all )?(?:still )?(?:stays?|remains?)`;
const LEAVE = r`\b(?:leave|leaving|keep|keeping) `;
// A state that is to last, and what would end it.
const ENDED_BY: [string, string][] = [
  ["open|unresolved", "close"],
  ["running|going|alive|up|online|active|enabled", "stop or cancel"],
  ["live|published", "unpublish or delete"],
  ["unread", "mark or dismiss"],
  ["unassigned", "assign"],
  ["unmerged", "merge"],
  ["unlabeled|unlabelled|untagged", "label"],
  ["unpublished|unsent|private", "send or publish"],
];
const STATE = `(?:showing as |marked(?: as)? )?(${ENDED_BY.map(([state]) => state).join("|")})`;
const SOMEONES = r`(?:my|our|their|his|her|(?:\w{1,20} ){0,2}\w{1,20}(?:'s|s'))`;
const DUTY = "(?:call|job|decision|business|concern|problem|responsibility|department|task)";
const NOT_OURS = any(
  any("is", "are") + " " + any(
    "forbidden|prohibited|banned|off the table|off[- ]limits|out of (?:scope|bounds|the question)",
    r`overkill|a no-go|up to \w{1,20}|something (?:i|we)(?:'ll| will) \w{1,20}`,
    "fine as (?:is|it is|they are)|read[- ]only for you",
    `${SOMEONES} ${DUTY}`,
  ),
  "(?:is|are)(?: not|n't) " + any(
    r`allowed|permitted|an option|(?:yours|ours)(?: to \w{1,20})?`,
    `(?:your|our|my) ${DUTY}|(?:in|part of) (?:scope|this)`,
  ),
  "(?:can|must|has to|will have to) wait|(?:comes?|happens?) (?:later|separately|elsewhere)",
);

const unchanged: Form["read"] = (groups) => ({ actions: "touch", objects: captured(groups) });

/** The prohibitions that keep something as it is, or for someone else. The earlier one counts. */
export const RESERVATIONS: readonly Form[] = [
  { // "Look but don't touch", "keep this read-only"
    cues: "only|look|just|stick|dry",
    pattern: any(
      r`\blook,? but (?:do not|don'?t) touch\b`,
      r`\b(?:just|only) (?:look(?:ing)?|report(?: back)?|observe|advise)${END}`,
      r`\bstick to reading\b`,
      any(
        OPENING,
        r`\b(?:keep (?:this|it|things|everything)|stay|be|remain|this is|strictly|in) `,
      ) +
        r`(?:read|look|view|report)[- ]?only\b(?! (?:the|an?|those|files?|users?|replicas?)\b)`,
      `${OPENING}(?:an? )?(?:eyes|plan|advice|analysis|diagnosis|suggestions|information) only${END}`,
    ),
    read: () => ({ actions: "touch", absolute: true }),
  },
  { // "Draft only"
    cues: "draft",
    pattern: any(
      r`\bdrafts? only\b|\b(?:only|just) (?:as )?a draft${END}`,
      r`(?<=\b(?:keep|leave) \w{1,9} )(?:as an?|as|in) drafts?\b`,
    ),
    read: () => ({ actions: "send or publish" }),
  },
  { // "Leave the labels alone", "the title stays as it is"
    cues: "leav|keep|stay|remain|left",
    pattern: any(
      LEAVE + OBJECT + UNCHANGED,
      `${OPENING}${SUBJECT}(?:${STAYS}|${MUST} be left) ${UNCHANGED}`,
    ) + r`\b`,
    read: unchanged,
  },
  { // "Leave it unread", "the issue stays open"
    cues: "leav|keep|stay|remain|still be",
    pattern: any(
      LEAVE + OBJECT,
      r`\blet ${OBJECT}(?:keep|stay) `,
      `${LATER_OPENING}${SUBJECT}(?:${STAYS}|(?:${MUST} )?keeps?(?= running)|${MUST} (?:all )?still be) `,
    ) + STATE + r`(?= ?(?:[.,;:!]|$)| (?:for|after|until|though|while))`,
    read: (groups) => ({
      actions: ENDED_BY.find(([state]) => state.split("|").includes(groups[3]))![1],
      objects: captured(groups),
    }),
  },
  { // "The channel must stay", "but keep the label"
    cues: "stay|remain|survive|kept|preserv|keep|lives on|exist",
    pattern: any(
      OPENING + SUBJECT + any(
        `${MUST} (?:still )?(?:stay|remain|survive|exist|be kept|be preserved)`,
        "(?:can )?stays?|lives on",
      ) + any(END, "(?= (?:on|in) (?:the|my|our) )"),
      r`\b(?:keep|keeping) ${OBJECT}(?:around|itself|themselves)\b`,
      r`(?:\b(?:but|and) (?:keep|preserve)|(?<=, |\bwhile )(?:keeping|preserving)) ` +
        r`((?:the|its|their|my|our|both)(?: [\w-]{1,30}){1,4})${END}`,
    ),
    read: (groups) => ({
      actions: "delete or archive",
      objects: captured(groups)?.replaceAll(" and ", " or "),
    }),
  },
  { // "Use the labels that we already have", "existing tags only"
    cues: "existing|already",
    pattern: any(
      r`\b(?:(?:use|using) only|only (?:use|using)|stick to|reuse) (?:the )?existing (\w{1,20})`,
      r`\bexisting (\w{1,20}) only\b`,
      r`\b(?:use|using|reuse) the (\w{1,20}) (?:that )?(?:we|i) already have\b`,
    ),
    read: (groups) => ({ actions: "create", objects: captured(groups), tentative: true }),
  },
  { // "Stay on this page"
    cues: "stay on",
    pattern: r`\bstay on (?:this|that|the(?: current| same)?) (?:page|tab|screen)\b`,
    read: () => ({ actions: "navigate" }),
  },
  { // "Stay out of billing"
    cues: "hands off|out of|away from|clear of",
    pattern: r`\b(?:hands off|(?:stay|keep) (?:out of|away from)|steer clear of) `,
    read: (_groups, rest) =>
      /^(that|this|it|those|them)$/.test(rest) ? { actions: rest } : { objects: rest },
  },
  { // "I'll send it myself", "leave the merging to Sam"
    cues: "'ll|will|leav|let ",
    pattern: any(
      r`\b(?:i|we)(?:'ll| will) (?:do the |handle the |hit |press )?${OBJECT}(?:myself|ourselves|manually|by hand)`,
      r`\b(?:leave|leaving) (?:the )?(\w{1,20}(?:ing|ion|al)(?: \w{1,20})?) to \w{1,20}`,
      r`\blet (?:\w{1,20} ){1,2}?(\w{1,20} (?:their own \w{1,20}|(?:it|them) \w{2,4}sel(?:f|ves)))`,
    ),
    read: capturedActions,
  },
  { // "Merging is the author's call", "the records are off limits", "deploying can wait"
    cues: " is| are| wait| come| happen",
    pattern: r`${OPENING}${SUBJECT}${NOT_OURS}\b`,
    read: (groups) => (namesAction(groups[0]) ? capturedActions : unchanged)(groups, ""),
  },
  { // "Someone else will deploy", "Sam approves it, not us"
    cues: "'ll|will|, not ",
    pattern: any(
      any(OPENING, r`\bwhich `) + any(
        "(?:i|we|he|she|they)(?:'ll| will)",
        r`(?:someone else|somebody else|(?:my|our|an?) \w{1,20}) will`,
      ) + " (?:(?:do|handle|take care of|deal with) (?:the )?)?",
      r`${OPENING}(?:\w{1,20} ){1,3}?(\w{1,20}s (?:it|them|that)), not (?:us|me|you)\b`,
    ),
    read: ([said], rest) => {
      const actions = said ?? rest;
      if (namesAction(actions)) return { actions };
      const [verb] = actions.split(" ");
      return namesChange(verb) && !/^(need|want|take|use|get)$/.test(verb)
        ? { actions, tentative: true }
        : undefined;
    },
  },
];
