// Every problem that a plan can find, with its wording and its remedy.
import type { Location, ToolfitError } from "../../manifest/errors.ts";
import { isEqualJson, withoutAbsent } from "../../manifest/json.ts";
import { listSome } from "../../manifest/text.ts";
import type { Severity } from "../../rules/types.ts";
import { quoted } from "../shape.ts";
import type { Problem } from "./types.ts";

/** A problem, and whether the plan's own writes mend it. */
export interface PlannedProblem extends Problem {
  mended?: boolean;
}

/** Gives a command line that can be pasted: with the grants that it needs, and the project. */
export type CommandLine = (command: "init" | "sync", ...flags: string[]) => string;

type Wording = [severity: Severity, message: string, remedy: string];

const names = (list: readonly string[]): string => listSome(list, 5);
const accept = (run: CommandLine, server: string): string => run("sync", `--accept=${server}`);

const WORDINGS = {
  "not-locked": (run: CommandLine, server: string): Wording => [
    "error",
    `${server} has no lock`,
    `Run ${run("sync")}`,
  ],
  "entry-changed": (run: CommandLine, server: string, needsReview: boolean): Wording => [
    "error",
    `The entry of ${server} is not the one that was locked`,
    needsReview
      ? `It changes what a role may use. Review the changes, then run ${accept(run, server)}`
      : `Run ${run("sync")}`,
  ],
  "tool-changed": (run: CommandLine, server: string, tools: string[]): Wording => [
    "error",
    `${server} has changed or removed what a role may use: ${names(tools)}`,
    `Review the changes, then run ${accept(run, server)}`,
  ],
  "unused-changed": (run: CommandLine, server: string, tools: string[]): Wording => [
    "warning",
    `${server} has changed or removed what no role may use: ${names(tools)}`,
    `To bring the lock up to date, run ${accept(run, server)}`,
  ],
  "prompts-changed": (run: CommandLine, server: string): Wording => [
    "warning",
    `${server} has other prompts than its lock, and the gateway refuses those that differ`,
    `To take them in, run ${accept(run, server)}`,
  ],
  "tool-added": (run: CommandLine, server: string, tools: string[]): Wording => [
    "note",
    `${server} has new tools, which no role gets until they are locked: ${names(tools)}`,
    `Review them, then run ${accept(run, server)}`,
  ],
  "unused-lock": (run: CommandLine, server: string): Wording => [
    "error",
    `The policy no longer has ${server}, but its lock is still there`,
    `Run ${run("sync")}`,
  ],
  "unpinned-package": (run: CommandLine, server: string, name: string): Wording => [
    "warning",
    `The version of ${name} is not locked, so ${server} runs whatever was published last`,
    `Write a version in its entry, or run ${run("sync", `--upgrade=${server}`)}`,
  ],
  "unpinned-image": (_: CommandLine, server: string, image: string): Wording => [
    "warning",
    `${server} runs the image ${image}, which can change under that name`,
    "Add its digest, as in image@sha256:...",
  ],
  "literal-secret": (_: CommandLine, server: string, keys: string[]): Wording => [
    "warning",
    `The entry of ${server} has a credential written out: ${names(keys)}`,
    "Put a variable in its place. If it was ever committed, replace the credential too",
  ],
  "unknown-server": (run: CommandLine, name: string): Wording => [
    "error",
    `The server ${name} is neither managed nor under "unmanaged"`,
    `To adopt it, run ${run("init")}. To leave it with the client, add it to "unmanaged"`,
  ],
  "direct-server": (run: CommandLine, name: string): Wording => [
    "error",
    `The client reaches ${name} directly, so no role limits it`,
    `Run ${run("sync")}`,
  ],
  "entry-differs": (_: CommandLine, name: string): Wording => [
    "warning",
    `This entry of ${name} differs from the policy's, which takes its place`,
    "Copy what you need of it into toolfit.json. toolfit sync --undo brings it back",
  ],
  "secret-not-set": (run: CommandLine, name: string, variables: string[]): Wording => [
    "error",
    `The entry of ${name} holds a credential, and stays until you set ${variables.join(", ")}`,
    `Give each variable its value from the entry wherever the client starts, then run ${
      run("sync")
    }`,
  ],
  "secret-differs": (_: CommandLine, name: string, variables: string[]): Wording => [
    "warning",
    `${name} gets another credential than this entry had, from ${variables.join(", ")}`,
    "If that one has other rights, give this server a variable of its own in toolfit.json",
  ],
  "unlisted-client": (run: CommandLine, name: string, client: string): Wording => [
    "error",
    `${client} has the managed server ${name}, but no role under "clients"`,
    `Run ${run("init")}, or give it a role yourself`,
  ],
  "unsupported-client": (_: CommandLine, client: string): Wording => [
    "warning",
    `toolfit does not edit ${client}'s configs, so no role limits a server in this file`,
    "Move its servers to toolfit.json, and have this file start: toolfit serve --role NAME",
  ],
  "missing-entry": (run: CommandLine, client: string): Wording => [
    "error",
    `${client} has no entry for the gateway`,
    `Run ${run("sync")}`,
  ],
  "stale-entry": (run: CommandLine, cause: string): Wording => [
    "error",
    `The gateway's entry is out of date: ${cause}`,
    `Run ${run("sync")}`,
  ],
  "missing-grant": (run: CommandLine, client: string, flags: string): Wording => [
    "error",
    `The gateway of ${client} needs a grant for its servers: ${flags}`,
    `If you trust them, run ${run("sync")}`,
  ],
  "name-taken": (_: CommandLine, name: string): Wording => [
    "error",
    `The gateway needs the name ${quoted(name)}, which another server has here`,
    "Rename that server",
  ],
  "gateway-off": (_: CommandLine, client: string, name: string): Wording => [
    "error",
    `The project's settings keep ${client} from starting the gateway`,
    `Add ${quoted(name)} to their list of allowed servers, or take it out of the disabled ones`,
  ],
  "shared-config": (_: CommandLine, path: string, roles: string[]): Wording => [
    "error",
    `Clients that load ${path} have different roles: ${roles.join(", ")}`,
    'Give them one role under "clients"',
  ],
  "no-project-config": (_: CommandLine, client: string, role: string): Wording => [
    "error",
    `${client} has no config in a project, so sync cannot give it a role`,
    `Remove it from "clients", and add a server to it that runs: toolfit serve --project DIR --role ${role}`,
  ],
  "cannot-ask": (_: CommandLine, client: string, role: string, tools: string[]): Wording => [
    "warning",
    `${client} cannot ask the user, so under ${role} it is refused ${names(tools)}`,
    'Move them from "ask" to "allow" or "deny", in a role of its own',
  ],
  "partial-except": (_: CommandLine, role: string, parameters: string[]): Wording => [
    "warning",
    `Under ${role}, the files in "except" can still be reached through ${names(parameters)}`,
    'Add those parameters to the rule, as in "path|paths", or deny the tools',
  ],
} as const;

type Details<Code extends keyof typeof WORDINGS> = Parameters<typeof WORDINGS[Code]> extends
  [CommandLine, ...infer Rest] ? Rest : never;

/** Collects a plan's problems. */
export class Problems {
  readonly all: PlannedProblem[] = [];

  constructor(private readonly run: CommandLine) {}

  /** Adds a problem of a known kind. `about` is its place, and may overrule its severity. */
  add<Code extends keyof typeof WORDINGS>(
    code: Code,
    about: Partial<PlannedProblem>,
    ...details: Details<Code>
  ): void {
    const word = WORDINGS[code] as unknown as (run: CommandLine, ...rest: unknown[]) => Wording;
    const [severity, message, remedy] = word(this.run, ...details);
    this.all.push(withoutAbsent({ code, severity, message, remedy, ...withoutAbsent(about) }));
  }

  /** Adds an error as it is worded. Its own place counts before the one in `about`. */
  addError(
    error: Pick<ToolfitError, "code" | "message" | "remedy"> & Location,
    about: Partial<PlannedProblem> = {},
  ): void {
    const { code, remedy, file, line, column } = error;
    const message = (about.server === undefined ? "" : `${about.server}: `) + error.message;
    const place = file === undefined || (file === about.file && line === undefined)
      ? {}
      : { file, line, column };
    const severity: Severity = "error";
    const problem = withoutAbsent({ code, severity, message, remedy, ...about, ...place });
    if (!this.all.some((other) => isEqualJson(other, problem))) this.all.push(problem);
  }
}
