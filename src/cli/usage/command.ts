import { findProject } from "../../live/project/find.ts";
import { loadProject, pathIn } from "../../live/project/load.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { quoted, suggest } from "../../policy/shape.ts";
import { LOG_FOLDER } from "../../policy/usage/log.ts";
import { jsonBytes } from "../../report/json.ts";
import { roleUsageText } from "../../report/role-usage.ts";
import { type CommandModule, EXIT, type ExitStatus } from "../command.ts";
import { projectOption } from "../options.ts";
import { addOutputOptions, assertNotAnInput, emit, type OutputFlags } from "../output.ts";
import { projectLogs, readUsage } from "./read.ts";

const FORMATS = ["text", "json"] as const;

interface UsageFlags extends OutputFlags<typeof FORMATS[number]> {
  project?: string;
  role?: string;
}

export const command: CommandModule<UsageFlags> = {
  define(command): void {
    command
      .description(
        "Reads call logs, and shows what was called, refused, slow, large or never used, with the policy lines that follow from it. It changes nothing.",
      )
      .argument("[log...]", `call logs; by default the project's, in ${LOG_FOLDER}`)
      .addOption(projectOption())
      .option("--role <name>", "show only this role");
    addOutputOptions(command, FORMATS);
  },
  examples: [
    ["What did this project's agents use?", "toolfit usage"],
    ["Read logs from CI runs", "toolfit usage run-1.jsonl run-2.jsonl --format json"],
  ],
  async run(context, operands, flags): Promise<ExitStatus> {
    const isAlone = operands.length > 0 && (flags.project ?? findProject()) === undefined;
    const project = isAlone ? undefined : loadProject(flags);
    const logs = operands.length > 0 ? [...new Set(operands)] : projectLogs(project!);
    assertNotAnInput(flags.output, [...logs, project?.file]);
    const report = await readUsage(context, logs, project);
    const logged = report.roles.flatMap(({ role }) => role ?? []);
    report.roles = report.roles.filter(({ role }) => role === (flags.role ?? role));
    if (report.roles.length === 0) {
      const under = flags.role === undefined ? "" : ` under the role ${quoted(flags.role)}`;
      const where = logs.join(", ") || pathIn(project!.root, LOG_FOLDER);
      throw new ToolfitError(`No call is recorded${under} in ${where}`, {
        code: "empty-call-log",
        remedy: logged.length > 0
          ? suggest(flags.role, logged)
          : "Let an agent work through toolfit serve --role first",
      });
    }
    await emit(context, flags, {
      text: () => roleUsageText(report, context.textOptions(flags)),
      json: () => jsonBytes(report, context.redact),
    });
    return EXIT.fine;
  },
};
