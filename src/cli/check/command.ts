import type { Gate } from "../../drift/types.ts";
import { openProject } from "../../live/project/state.ts";
import { usageError } from "../../manifest/errors.ts";
import { planProject, resultOf } from "../../policy/plan/plan.ts";
import type { CheckResult } from "../../policy/plan/types.ts";
import { checkText } from "../../report/check/text.ts";
import { jsonBytes } from "../../report/json.ts";
import type { CommandModule, ExitStatus } from "../command.ts";
import { failOnOption } from "../fail-on.ts";
import { addOutputOptions, assertNotAnInput, emit, type OutputFlags } from "../output.ts";
import {
  addProjectOptions,
  exitStatus,
  planOptions,
  type ProjectFlags,
  reviewProject,
} from "../project-flags.ts";

const FORMATS = ["text", "json", "markdown", "sarif", "html"] as const;

interface CheckFlags
  extends ProjectFlags, Pick<Gate, "failOn">, OutputFlags<typeof FORMATS[number]> {
  base?: string;
}

export const command: CommandModule<CheckFlags> = {
  define(command): void {
    command
      .description(
        "Shows each role's tools and cost, and exits 1 when the policy, the lock, the servers and the client configs are out of step. It writes nothing.",
      )
      .option("--offline", "start and reach nothing")
      .option("--base <git-ref>", "say what each role can do that it could not at that revision")
      .addOption(failOnOption());
    addOutputOptions(command, FORMATS);
    addProjectOptions(command);
  },
  examples: [
    ["Check the files alone", "toolfit check --offline"],
    [
      "Check the servers too, and fail on a new tool",
      "toolfit check --fail-on added --allow-run=npx",
    ],
    ["Describe a pull request", "toolfit check --offline --base origin/main --format markdown"],
  ],
  permissions: ({ base }) => base === undefined ? [] : ["run"],
  async run(context, _operands, flags): Promise<ExitStatus> {
    if (flags.offline && flags.failOn !== undefined) {
      throw usageError(
        "--offline reaches no server, so --fail-on could never fail",
        "Leave one of them out",
      );
    }
    const project = await openProject(flags);
    const inputs = [...project.files, ...project.lockFiles].map(({ path }) => project.shown(path));
    assertNotAnInput(flags.output, [project.file, ...inputs]);
    const base = flags.base === undefined
      ? undefined
      : (await import("../../live/project/base.ts")).diffWithBase(project, flags.base);
    const reviews = await reviewProject(context, project, flags);
    const plan = planProject(project, { ...planOptions(flags), reviews, failOn: flags.failOn });
    const { redact } = context;
    const result: CheckResult = context.redacted({ ...resultOf(plan), ...base && { base } });
    await emit(context, flags, {
      text: () => checkText(result, context.textOptions(flags)),
      json: () => jsonBytes(result, redact),
      markdown: async () => (await import("../../report/check/markdown.ts")).checkMarkdown(result),
      async html(): Promise<Uint8Array> {
        const { projectPage } = await import("../ui/pages.ts");
        const locks = project.lockFiles.flatMap(({ lock }) => lock ?? []);
        return await projectPage(context, { ...project, locks }, { check: result });
      },
      sarif: async () =>
        jsonBytes((await import("../../report/check/sarif.ts")).checkSarif(result), redact),
    });
    if (result.status !== "passed" && (flags.format !== "text" || flags.output !== undefined)) {
      const [first, ...more] = result.problems.filter(({ severity }) => severity === "error");
      const others = more.length > 0 ? `, and ${more.length} more` : "";
      context.note(`Failed: ${first.message.split("\n")[0]}${others}`);
    }
    return exitStatus(result);
  },
};
