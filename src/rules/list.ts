import { duplicateName } from "./quality/duplicate-name.ts";
import { incompleteList } from "./quality/incomplete-list.ts";
import { invalidTool } from "./quality/invalid-tool.ts";
import type { Rule } from "./rule.ts";
import type { RuleDescription } from "./types.ts";

/** Every rule. Findings of one severity are reported in this order. */
export const CHECKS: readonly Rule[] = [
  incompleteList,
  invalidTool,
  duplicateName,
];

/** What each rule finds, how grave it is and what to do about it. */
export const RULES: readonly RuleDescription[] = CHECKS.map(
  ({ id, severity, category, summary, explanation, remedy }) => (
    { id, severity, category, summary, explanation, remedy }
  ),
);
