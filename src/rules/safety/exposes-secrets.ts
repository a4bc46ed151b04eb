import type { Rule } from "../rule.ts";

export const exposesSecrets: Rule = {
  id: "exposes-secrets",
  severity: "warning",
  category: "safety",
  summary: "A tool reads secrets or handles keys",
  explanation: "What a tool returns enters the model's context, and from there the provider's " +
    "logs and the arguments of any other tool. One that only stores a secret is a note.",
  remedy: "Leave it out unless the task needs it, and narrow the server's credentials",
  tool({ classification }) {
    switch (classification.exposure.secrets) {
      case "reads_secret_material":
        return { message: "Can put secrets in the model's context" };
      case "handles_keys":
        return { message: "Handles keys, which may pass through the model's context" };
      case "writes_secret_material":
        return { message: "Takes secrets from the model", severity: "note" };
    }
  },
};
