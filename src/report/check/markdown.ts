import type { BaseDiff, CheckResult, Problem } from "../../policy/plan/types.ts";
import { changesMarkdown, namesMarkdown } from "../drift/changes.ts";
import { count, joinBlocks, OUTCOMES } from "../layout.ts";
import { andMore, bullets, folded, section, table } from "../markdown.ts";
import { markdownCode, markdownText } from "../untrusted.ts";
import {
  baseNotes,
  OUTCOME_OF,
  placeOf,
  roleChanges,
  roleMix,
  serverState,
  toolsByServer,
  verdict,
} from "./wording.ts";

const MAX_ROWS = 50;

/** A check for a pull request or a job summary. */
export function checkMarkdown(result: CheckResult): string {
  const { status, servers, roles, problems, base } = result;
  const tools = roles.flatMap((role) =>
    toolsByServer(role).map(([server, names]) =>
      `${markdownCode(role.name)} on ${markdownCode(server)}: ${namesMarkdown(names, 20)}`
    )
  );
  return joinBlocks([
    [`## ${OUTCOMES[OUTCOME_OF[status]].emoji} ${verdict(result)}`],
    someBullets(problems.map(problemLine)),
    ...base ? baseBlocks(base) : [],
    table(
      ["Role", "Clients", "Tools:", "Tokens:", "Of these"],
      roles.map((role) => [
        markdownCode(role.name),
        role.clients.join(", "),
        count(role.tools.length),
        count(role.tokens),
        roleMix(role),
      ]),
    ),
    table(
      ["Server", "Tools:", "State"],
      servers.map((one) => [
        markdownCode(one.name),
        count(one.tools),
        markdownText(serverState(one)),
      ]),
    ),
    ...servers.map(({ name, changes }) =>
      section(`What changed in ${markdownCode(name)}`, changesMarkdown(changes))
    ),
    folded("Each role's tools", someBullets(tools)),
  ]);
}

function problemLine(problem: Problem): string {
  const { severity, message, remedy } = problem;
  const place = placeOf(problem);
  const [advice, command] = remedy.split(/(?<=\b[Rr]un )(toolfit .*)$/);
  return `**${severity}** ${place && `${markdownCode(place)} `}${markdownText(message)}. ${
    markdownText(advice)
  }${command ? ` ${markdownCode(command)}` : ""}`;
}

function baseBlocks(base: BaseDiff): string[][] {
  return [
    [`### Since ${markdownCode(base.ref)}`],
    someBullets(baseNotes(base).map(markdownText)),
    ...base.roles.flatMap((diff) =>
      roleChanges(diff).flatMap(([lead, messages]) => [
        [`The role ${markdownCode(diff.role)} **${lead}**:`],
        someBullets(messages.map(markdownText)),
      ])
    ),
  ];
}

function someBullets(lines: readonly string[]): string[] {
  return bullets([...lines.slice(0, MAX_ROWS), ...andMore(lines.length - MAX_ROWS)]);
}
