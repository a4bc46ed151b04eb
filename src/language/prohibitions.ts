import { memoizeRecent } from "../manifest/collections.ts";
import type { Forbidden, Form } from "./forms/form.ts";
import { NEGATIONS } from "./forms/negations.ts";
import { RESERVATIONS } from "./forms/reservations.ts";
import { inflectedVerbOf, reads } from "./verbs.ts";

/** A span of a task that forbids something. */
export interface ProhibitionSpan extends Required<Forbidden> {
  start: number;
  end: number;
}

// "Look but don't touch" is one form, and is tried before the "don't" within it.
const FORMS = [RESERVATIONS[0], ...NEGATIONS, ...RESERVATIONS.slice(1)];
const patternOf = memoizeRecent((form: Form) => new RegExp(form.pattern, "g"));

const CLAUSE_END =
  /[.!?;:](?:\s|$)|[\n()—–]| - |\b(?:but|so|because|since|until|unless|while|then|just|only|before|after)\b|,(?! (?:[\w-]+ ?){1,3}(?:,| or | nor )| or | nor )| and (?=\w+ (?:the|an?|it|them|me|all|any|to|what|if)\b|do not|don'?t|never|no\b)/;

// "Don't cancel and rebook it" and "don't scrap it and make a new one" each forbid both verbs.
const VERB_PAIR =
  /^[a-z]+(?<!ing|s) and (?!do not|don'?t|never|no\b|\w+ (?:me|us)\b)|^[a-z]+ (?:it|them) and (?=re-?\w+ (?:it|them)\b|\w+ (?:a new|a fresh|another|over|again|\w+ again)\b)/;
const PRONOUN = /^(do (that|this|it|so)( \w+)?|that|this|it|those|them)$/;
const CONDITION = /^[^.;!?]*\b(?:unless |(?<!even )if (?!you|possi|at all))|^stop until\b/;

/** Finds what a task forbids. `text` is in lower case, with its quotations masked. */
export function findProhibitions(text: string): ProhibitionSpan[] {
  const taken = new Uint8Array(text.length);
  const spans: ProhibitionSpan[] = [];
  for (const form of FORMS) {
    if (!form.cues.split("|").some((cue) => text.includes(cue))) continue;
    for (const match of text.matchAll(patternOf(form))) {
      const [start, after] = [match.index, match.index + match[0].length];
      if (taken[start] || taken[after - 1]) continue;
      const rest = restOfClause(text.slice(after, after + 200));
      // "Don't merge unless it passes" allows merging, so the tool for it has to stay.
      const takesRest = match[0].endsWith(" ");
      if (takesRest && CONDITION.test(text.slice(after, after + rest.length + 8))) continue;
      const read = form.read(match.slice(1), rest);
      if (read === undefined) continue;
      const end = takesRest ? after + rest.length : after;
      const { actions = "", objects = "", absolute = false, tentative = false } = read;
      const span = { start, end, actions, objects, absolute, tentative };
      if (PRONOUN.test(actions)) resolvePronoun(text, span, taken);
      taken.fill(1, span.start, end);
      if (span.actions !== "" || span.objects !== "") spans.push(span);
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}

function restOfClause(text: string): string {
  const [pair = ""] = VERB_PAIR.exec(text) ?? [];
  return pair + text.slice(pair.length).split(CLAUSE_END, 1)[0].trimEnd();
}

/** "Don't do that" forbids what the clause before it names, so the span grows to include that clause. */
function resolvePronoun(text: string, span: ProhibitionSpan, taken: Uint8Array): void {
  const from = Math.max(0, span.start - 200);
  const before = /([\w'][\w' -]*?)[,.;: —–-]*(?:\b(?:so|but|and|please) )*$/.exec(
    text.slice(from, span.start),
  );
  span.actions = "";
  if (before === null) return;
  const words = before[1].replace(/\bre-/g, "re").split(" ");
  const isChange = (word: string, certainty: number): boolean => {
    const found = inflectedVerbOf(word.replace(/ed$/, "ing"));
    return found !== undefined && found.certainty >= certainty && !reads(found);
  };
  // In "clicking it logs me out" the subject is what is meant.
  const subject = /(ing|s)$/.test(words[0]) && isChange(words[0], 1);
  const verb = subject ? words[0] : words.findLast((word) => isChange(word, 2));
  span.actions = verb ?? "";
  if (verb !== undefined && !taken[from + before.index]) span.start = from + before.index;
}
