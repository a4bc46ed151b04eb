import type { BaseDiff, CheckResult, Problem, RoleDiff } from "../../policy/plan/types.ts";
import { changesText } from "../drift/changes.ts";
import {
  count,
  counted,
  fit,
  joinBlocks,
  listSome,
  SEVERITY_TONES,
  Terminal,
  type TextOptions,
  widest,
} from "../layout.ts";
import { inline } from "../untrusted.ts";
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

/** What `init` or `sync` did. */
export interface WrittenReport {
  files: { file: string; deleted?: boolean; summary?: string }[];
  dryRun?: boolean;
  /** How the project stands afterwards. */
  result?: CheckResult;
  roleDiffs?: RoleDiff[];
  notes?: string[];
  /** A command to run next, already quoted. */
  next?: { purpose: string; line: string };
}

const MAX_TOOLS = 6;
const MAX_CHANGES = 12;

/** A check for a terminal. */
export function checkText(result: CheckResult, options?: TextOptions): string {
  const term = new Terminal(options);
  return joinBlocks([
    ...serverBlocks(result, term),
    rolesBlock(result, term, true),
    ...result.base ? baseBlocks(result.base, term) : [],
    ...result.problems.map((problem) => problemBlock(problem, term)),
    verdictBlock(result, term),
  ]);
}

/** The report of `init` or `sync`. */
export function writtenText(report: WrittenReport, options?: TextOptions): string {
  const { files, dryRun, result, roleDiffs, notes = [], next } = report;
  const term = new Terminal(options);
  const [wrote, removed] = dryRun ? ["Would write", "Would delete"] : ["Wrote", "Deleted"];
  const written = files.flatMap(({ file, deleted, summary }) => {
    const line = `${deleted ? removed : wrote} ${file}${summary ? `: ${summary}` : ""}`;
    return term.wrap(inline(line), "", "  ");
  });
  return joinBlocks([
    ...result ? [...serverBlocks(result, term), rolesBlock(result, term, term.all)] : [],
    ...roleDiffs?.map((diff) => diffBlock(diff, term)) ?? [],
    notes.flatMap((note) => term.wrap(inline(note), "- ")),
    ...result?.problems.map((problem) => problemBlock(problem, term)) ?? [],
    files.length === 0 ? ["Nothing to write."] : written,
    next === undefined ? [] : [
      `${term.paint("bold", "Next")}, ${inline(next.purpose)}:`,
      `  ${term.paint("cyan", inline(next.line))}`,
    ],
    result && roleDiffs && !(dryRun && result.status === "passed")
      ? verdictBlock(result, term)
      : [],
  ]);
}

function serverBlocks({ servers }: CheckResult, term: Terminal): string[][] {
  const rows = servers.flatMap((server) =>
    term.wrap(inline(serverState(server)), rowLead(server, server.tools, servers))
  );
  return [
    term.section("Servers", rows.length === 0 ? ["  none"] : rows),
    ...servers.map(({ name, changes }) =>
      term.section(`What changed in ${inline(name)}`, changesText(changes, term))
    ),
  ];
}

function rolesBlock({ roles }: CheckResult, term: Terminal, withTools: boolean): string[] {
  const rows = roles.flatMap((role) => {
    const about = [roleMix(role), role.clients.length > 0 && `for ${role.clients.join(", ")}`];
    const tokens = ` ${count(role.tokens).padStart(7)} tokens`;
    const tools = (withTools ? toolsByServer(role) : []).map(([server, names]) =>
      inline(`${server}: ${listSome(names, term.all ? Infinity : MAX_TOOLS)}`)
    );
    return [
      ...term.wrap(
        about.filter(Boolean).join("; "),
        rowLead(role, role.tools.length, roles, tokens),
      ),
      ...tools.flatMap((line) => term.wrapIn("dim", line, "    ", "      ")),
    ];
  });
  return term.section("Roles", rows);
}

/** The columns that start the row of a server or a role, lined up with those of the `others`. */
function rowLead(
  { name }: { name: string },
  tools: number,
  others: readonly { name: string }[],
  tokens: string = "",
): string {
  const width = Math.min(28, widest(others.map((other) => inline(other.name))));
  return `  ${fit(inline(name), width)} ${counted(tools, "tool").padStart(9)}${tokens}  `;
}

function baseBlocks(base: BaseDiff, term: Terminal): string[][] {
  const notes = baseNotes(base).flatMap((note) => term.wrap(inline(note), "  - "));
  return [
    [term.paint("bold", `Since ${inline(base.ref)}`), ...notes],
    ...base.roles.map((diff) => diffBlock(diff, term)),
  ];
}

function diffBlock(diff: RoleDiff, term: Terminal): string[] {
  return roleChanges(diff).flatMap(([lead, messages]) => {
    const [shown, more] = term.first(messages, MAX_CHANGES);
    const sign = lead === "can now" ? "  + " : "  - ";
    const lines = shown.flatMap((message) => term.wrap(inline(message), sign));
    return term.section(`The role ${inline(diff.role)} ${lead}`, [...lines, ...more]);
  });
}

function problemBlock(problem: Problem, term: Terminal): string[] {
  const { severity, message, remedy } = problem;
  const [cause, ...details] = message.split("\n");
  const text = inline([placeOf(problem), cause].filter(Boolean).join(": "));
  return [
    ...term.paintLabel(SEVERITY_TONES[severity], severity, term.wrap(text, `${severity}: `, "  ")),
    ...details.map((line) => `  | ${inline(line)}`),
    // Not wrapped, so that its command can be copied.
    `  ${inline(remedy)}`,
  ];
}

function verdictBlock(result: CheckResult, term: Terminal): string[] {
  return [`${term.mark(OUTCOME_OF[result.status])} ${verdict(result)}`];
}
