import type { Rule } from "../rule.ts";

export const incompleteList: Rule = {
  id: "incomplete-list",
  severity: "error",
  category: "quality",
  summary: "The list may be missing tools",
  explanation: "A tool that was never listed was never checked, so a list that stops early " +
    "cannot be called clean. This is the one rule that cannot be waived.",
  remedy: "List the server again, or save every page of its tools/list replies",
  server: ({ manifest: { incomplete } }) =>
    incomplete === undefined ? undefined : { message: `The list is incomplete: ${incomplete}` },
};
