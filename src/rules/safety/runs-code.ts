import type { Rule } from "../rule.ts";

export const runsCode: Rule = {
  id: "runs-code",
  severity: "warning",
  category: "safety",
  summary: "A tool runs code that the model writes",
  explanation: "A tool that takes a shell command, a script or writing SQL can do whatever its " +
    "server can, so leaving other tools out does not limit an agent that has it.",
  remedy: "Leave it out unless the task needs it, and have each call confirmed",
  tool: ({ classification }) =>
    classification.exposure.runsCode
      ? { message: "Runs code or commands that the model supplies" }
      : undefined,
};
