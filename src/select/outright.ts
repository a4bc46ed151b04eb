import type { Answer } from "./asking.ts";
import type { Entry } from "./entry.ts";
import { isVery } from "./fit.ts";

const STRICT = 0.7;
const LENIENT = 0.5;
const UNANSWERED = 0.35;
const LIKELY = 0.25;
const WELL_MATCHED = 0.5;

/** What a task says for a tool, apart from the requests that the tool answers. */
export interface Context {
  /** How well it matches a clause that orders a change, beside the other writing tools. */
  ordered: number;
  /** Whether the task orders a change that is neither a deletion nor a sending. */
  edits: boolean;
  /** Its chance of being needed, from the task's own words. */
  chance: number;
  /** The stems of the task's orders that are no known verb. */
  verbs: readonly string[];
}

/** Whether a task asks for a tool's very action, as a high-risk tool needs. */
export function asksOutright(entry: Entry, answers: readonly Answer[], context: Context): boolean {
  if (
    answers.some((answer) =>
      !answer.misdirected && isVeryAction(answer) && contends(answer, STRICT)
    )
  ) return true;
  const { basis, inferred = "mutating", exposure } = entry.classification;
  if (
    entry.definition.name.verbs.length === 0 &&
    context.verbs.some((verb) => entry.objects.includes(verb))
  ) {
    return true;
  }
  // Nobody says "execute": a task asks for a query or a command by naming what it is to do.
  if (exposure.runsCode) return context.chance >= LIKELY;
  // An editing tool that only a hint makes high-risk has no grave verb for the task to name.
  return basis === "annotation" && inferred !== "destructive" && context.edits &&
    context.ordered >= WELL_MATCHED;
}

/** Whether a task may be calling for a writing tool, by its verbs or in words that no tool answers. */
export function mayCallFor(answers: readonly Answer[], unanswered: number): boolean {
  return unanswered >= UNANSWERED ||
    answers.some((answer) => answer.request.action.effect !== "read" && contends(answer, LENIENT));
}

/** The more plainly a request points at its best answer, the nearer to that another must come. */
function contends({ standing, clarity }: Answer, strictness: number): boolean {
  return standing >= 0.25 + strictness * clarity;
}

/** A broader operation will do, as `create_deployment` does for "deploy", but never a graver one. */
function isVeryAction({ request, operation, fit, preferred }: Answer): boolean {
  if (request.force * request.sense < 0.5) return false;
  if (request.action.effect === "read") {
    // A tool that lists and deletes is the only way to list.
    return operation.declared && isVery(fit);
  }
  // "Add the chart" asks to install it; no such leap leads to a grave verb.
  if (fit === "narrower") return operation.verb.action.effect === "mutating" && preferred >= 0.7;
  if (fit !== "broader") return isVery(fit);
  const [asked, offered] = [request.action, operation.verb.action];
  if (asked.name === "update" && offered.name === "write") return false;
  return offered.effect === "mutating" || offered.effect === asked.effect || asked.name === "run";
}
