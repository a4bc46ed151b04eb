import { descriptionOf } from "../../manifest/tool.ts";
import type { Rule } from "../rule.ts";

export const missingDescription: Rule = {
  id: "missing-description",
  severity: "warning",
  category: "quality",
  summary: "A tool has no description",
  explanation: "The model, and toolfit, have only the name to go by. Bedrock also rejects an " +
    "empty description, and Kiro leaves the tool out.",
  remedy: "Say in a sentence or two what the tool does and when to use it",
  tool({ tool }) {
    if (tool.description === "") {
      return { path: ["description"], message: "Has an empty description, which Bedrock rejects" };
    }
    return descriptionOf(tool).trim() === "" ? { message: "Has no description" } : undefined;
  },
};
