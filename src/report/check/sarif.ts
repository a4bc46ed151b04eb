import type { CheckResult } from "../../policy/plan/types.ts";
import { sarifLog } from "../sarif/log.ts";

const SAFETY =
  /^(tool-changed|error-finding|literal-secret|lock-edited|unknown-server|direct-server)$/;

/** A check as a SARIF log whose results point at the policy, the lock and the configs. */
export function checkSarif({ problems }: CheckResult): object {
  // A rule's own text is read as Markdown, so it holds nothing of the project's.
  const rules = new Map(
    problems.toReversed().map(({ code, severity }) => [code, {
      id: code,
      severity,
      summary: `toolfit check: ${code.replaceAll("-", " ")}`,
      remedy: "Each result names its remedy",
      category: SAFETY.test(code) ? "safety" : undefined,
    }]),
  );
  return sarifLog(
    [...rules.values()],
    problems.map((problem) => ({
      ...problem,
      rule: problem.code,
      message: `${problem.message}. ${problem.remedy}`,
      subject: problem.server,
    })),
    problems.filter(({ unchecked }) => unchecked).map(({ message }) => message),
  );
}
