import { type Forbidden, type Form, FORMS } from "./forms.ts";
import { inflectedVerbOf, reads } from "./verbs.ts";

/** A stretch of a task that forbids something. */
export interface ForbiddingSpan extends Required<Forbidden> {
  /** Where it starts. */
  start: number;
  /** Where it ends. */
  end: number;
}

const patterns = new Map<Form, RegExp>();

const CLAUSE_END =
  /[.!?;:](?:\s|$)|[\n()—–]| - |\b(?:but|so|because|since|until|unless|while|then|just|only|before|after)\b|,(?! (?:[\w-]+ ?){1,3}(?:,| or | nor )| or | nor )| and (?=\w+ (?:the|an?|it|them|me|all|any|to|what|if)\b|do not|don'?t|never|no\b)/;

const CONDITION = /^[^.;!?]*\b(?:unless |(?<!even )if (?!you|possi|at all))|^stop until\b/;

/** Finds what a task forbids. `text` is in lower case, with its quotations masked. */
export function findProhibitions(text: string): ForbiddingSpan[] {
  const taken = new Uint8Array(text.length);
  const spans: ForbiddingSpan[] = [];
  for (const form of FORMS) {
    if (!form.cues.split("|").some((cue) => text.includes(cue))) continue;
    if (!patterns.has(form)) patterns.set(form, new RegExp(form.pattern, "g"));
    for (const match of text.matchAll(patterns.get(form)!)) {
      const [start, after] = [match.index, match.index + match[0].length];
      if (taken[start] || taken[after - 1]) continue;
      const rest = text.slice(after, after + 200).split(CLAUSE_END, 1)[0].trimEnd();
      // "Don't merge unless it passes" allows merging, so the tool for it has to stay.
      const takesRest = match[0].endsWith(" ");
      if (takesRest && CONDITION.test(text.slice(after, after + rest.length + 8))) continue;
      const read = form.read(match.slice(1), rest);
      if (read === undefined) continue;
      const end = takesRest ? after + rest.length : after;
      const { actions = "", objects = "", absolute = false } = read;
      const span = { start, end, actions, objects, absolute };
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
    const found = inflectedVerbOf(word.replace(/ed$/, "ing"));
    return found !== undefined && found.certainty > 1 && !reads(found);
  });
  span.actions = verb ?? "";
  if (verb !== undefined && !taken[from + before.index]) span.start = from + before.index;
}
