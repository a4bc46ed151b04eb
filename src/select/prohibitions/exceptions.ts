// A pack holds whole tools. "Delete the stale branches, but not main" prohibits some uses of
// `delete_branch` and still needs it. These rules decide when a prohibited tool stays.
import { certaintyOf } from "../../language/requests.ts";
import { stem } from "../../language/words.ts";
import { fitOf, isSameAction, type RequestMatch } from "../catalog/action-match.ts";
import type { IndexedTool } from "../catalog/indexed-tool.ts";
import { CERTAINTY, PROHIBITIONS, QUERY_WEIGHT } from "../tuning.ts";
import type { ProhibitionMatch } from "./match.ts";
import type { ProhibitionScope } from "./scope.ts";

/** A tool that a prohibition covers. */
interface CoveredTool {
  scope: ProhibitionScope;
  entry: IndexedTool;
  match: ProhibitionMatch;
  /** Whether the prohibition covers only the tools that work on its objects. */
  narrowed: boolean;
}

const { plausibly, clearly, best } = PROHIBITIONS.requested;
const isOthers = (word: string): boolean => /^(else|others?|rest)$/.test(word);
const SUBSET_WORD = /\b(else|others?|existing|rest|ones|that|which|with|both)\b/;

/** Whether a covered tool stays, because the rest of the task makes these requests of it. */
export function isException(tool: CoveredTool, matches: readonly RequestMatch[]): boolean {
  const { scope, entry, match, narrowed } = tool;
  const { absolute, aboutCode, tentative, requests, anyChange, part } = scope;
  if (absolute || (aboutCode && match === "exact")) return false;
  return matches.some(({ request, operation, fit, relativeScore, wrongObject }) => {
    const minCertainty = CERTAINTY[match === "exact" ? "strong" : "probable"];
    if (certaintyOf(request) < minCertainty) return false;
    if (wrongObject && (match === "exact" || narrowed)) return false;
    if (tentative) return relativeScore >= clearly && !(narrowed && match === "exact");
    const reads = request.action.effect === "read";
    if (!operation.declared && (reads || match === "exact")) return false;
    // `pull_model` gets something by making a change, so a question is no reason to keep it.
    if (reads && entry.writes && !entry.alsoReads) return false;
    // "Don't touch the existing ones" and "don't change anything else" are about other things.
    const aboutOthers = anyChange && match === "loose" &&
      (SUBSET_WORD.test(part.words.join(" ")) || (!narrowed && prohibitsSubset(tool)));
    // A substitute for the requested action is needed only where no tool is better.
    const needed = relativeScore >= (aboutOthers ? plausibly : isSameAction(fit) ? clearly : best);
    // "Rename the label, don't delete it" keeps a tool that does both.
    const conflicts = requests.some((one) => isSameAction(fitOf(one, operation)));
    if (!conflicts && !(reads && anyChange)) return needed;
    // "Remove the label, but don't delete it" uses two verbs for two different things.
    const { word } = operation.verb;
    if (
      !reads && (fit === "verb" || word === "remove") &&
      requests.every(({ phrase }) => phrase !== word)
    ) {
      return needed && entry.classification.effect === "mutating";
    }
    // `delete_room_link` leaves the room, so "keep the room" yields to a request for it.
    if (
      !reads && scope.nouns.length > 0 && entry.head !== "" && !scope.queryTerms.has(entry.head)
    ) {
      return needed && request.confidence >= CERTAINTY.mainSense;
    }
    // An action that is only guessed at does not outweigh a prohibition.
    const mayParaphrase = aboutOthers || !isSameAction(fit) || part.words.some(isOthers);
    const literal = request.confidence >= (mayParaphrase ? CERTAINTY.mainSense : 1);
    return needed && literal && (prohibitsSubset(tool) || !isSameAction(fit));
  });
}

/** Whether only some of the tool's possible targets are prohibited: "the others", "main". */
function prohibitsSubset({ scope: { part, nouns, queryTerms }, entry }: CoveredTool): boolean {
  if (part.literals.length > 0 || part.words.some((word) => SUBSET_WORD.test(word))) return true;
  const named = entry.objects.some((term) => (queryTerms.get(term) ?? 0) >= QUERY_WEIGHT.synonym);
  const wholeObject = (named && nouns.length === 1) || part.words.includes("itself");
  return !wholeObject && nouns.some((noun) => !entry.objects.includes(stem(noun)));
}
