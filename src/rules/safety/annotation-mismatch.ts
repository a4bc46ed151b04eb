import { annotationsOf } from "../../manifest/tool.ts";
import type { Rule } from "../rule.ts";

const DOES = { mutating: "writes", external: "acts on the outside world", destructive: "destroys" };

export const annotationMismatch: Rule = {
  id: "annotation-mismatch",
  severity: "warning",
  category: "safety",
  summary: "An annotation makes the tool look safer than its definition does",
  explanation: "Clients skip the confirmation for a tool that says it is read-only or not " +
    "destructive. toolfit goes by the name and description where they say otherwise.",
  remedy: "Correct the annotation, and do not auto-approve the tool meanwhile",
  tool({ tool, classification: { inferred, effect, basis } }) {
    const { readOnlyHint, destructiveHint } = annotationsOf(tool);
    const hit = (hint: string, message: string) => ({ path: ["annotations", hint], message });
    if (readOnlyHint === true && destructiveHint === true) {
      return hit("readOnlyHint", "Is marked both read-only and destructive");
    }
    // Where the classifier let the hint stand, the definition did not really contradict it.
    if (inferred === undefined || effect === "read" || basis === "default") return undefined;
    if (readOnlyHint === true && inferred !== "read") {
      return hit("readOnlyHint", `Is marked read-only, but by its definition it ${DOES[inferred]}`);
    }
    if (destructiveHint === false && inferred === "destructive" && effect === "destructive") {
      return hit("destructiveHint", "Is marked not destructive, but by its definition it destroys");
    }
  },
};
