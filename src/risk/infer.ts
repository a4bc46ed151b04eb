import type { Definition } from "./definition.ts";
import { judgeActions, judgeCode, judgeLeftovers } from "./inputs.ts";
import { isWorse, type Verdict, worst } from "./verdict.ts";
import { judgeWording } from "./wording.ts";

const FOR_GOOD =
  /(?<!\b(?:not|never|without|no|than|n't)\b[^.]{0,40})\b(overwrit(?:es?|ing)|irreversibl[ey]|permanently (?:delet|remov|eras)\w+|cannot be undone|data (?:will be|is) lost)\b/i;

/** What a definition shows of a tool's effect, annotations aside. Undefined when nothing does. */
export function inferEffect(definition: Definition): Verdict | undefined {
  const wording = judgeWording(definition);
  const code = judgeCode(definition);
  const actions = judgeActions(definition);
  const mainAction = (definition.name.verbs[0] ?? definition.statements[0]?.verb)?.action.name;
  // "Execute" is as harmless as what it executes, and a vague verb as the actions on offer.
  const vague = wording === undefined || /^(run|execute|manage)$/.test(mainAction ?? "");
  if (code?.effect === "read" && (vague || wording.tentative)) return worst([code, actions]);
  const settled = actions?.effect === "read" && (wording === undefined || wording.tentative);
  const verdict = worst([settled ? undefined : wording, code, actions]);
  if (verdict === undefined) return undefined;
  if (verdict.effect === "read") return judgeLeftovers(definition) ?? verdict;
  const warning = isWorse("destructive", verdict.effect) &&
    FOR_GOOD.exec(definition.description.slice(0, 400));
  if (!warning) return verdict;
  const evidence = `description says "${warning[1].toLowerCase()}"`;
  return { effect: "destructive", basis: "description", evidence };
}
