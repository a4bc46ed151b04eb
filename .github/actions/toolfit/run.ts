// The Action's one step: runs every check, reports them all, and exits with the worst status.
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ToolfitError } from "../../../src/manifest/errors.ts";
import { markdownBlock } from "../../../src/report/untrusted.ts";
import { type Check, input, plannedChecks } from "./checks.ts";
import { annotate, log, setOutput, summarize } from "./runner.ts";

const ROOT = join(import.meta.dirname!, "../../..");
// Without lazy caching, Deno first downloads all of the lockfile, the tests' dependencies included.
const DENO_RUN = ["run", "--quiet", "--no-prompt", "--unstable-npm-lazy-caching"];
const PERMISSIONS = ["read", "write", "env", "net", "run"].map((kind) => `--allow-${kind}`);

/** What each of toolfit's exit statuses means. */
const RESULTS = [
  { output: "passed", shown: "✅ passed" },
  { output: "failed", shown: "❌ failed" },
  { output: "unchecked", shown: "⚠️ could not be checked" },
] as const;
const FAILED = 1;
const UNCHECKED = 2;

interface Outcome {
  check: Check;
  status: number;
  report: string;
  /** The lines of standard error. */
  notes: string[];
}

function toolfit(check: Check, format: "markdown" | "sarif"): Outcome {
  const deno = [...DENO_RUN, "--config", join(ROOT, "deno.json")];
  const program = [join(ROOT, "cli.ts"), check.command, `--format=${format}`, ...check.words];
  const { code, stdout, stderr } = new Deno.Command(Deno.execPath(), {
    args: [...deno, ...PERMISSIONS, ...program],
    env: { NO_COLOR: "1" },
    stdin: "null",
  }).outputSync();
  const [report, notes] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes).trim());
  // Deno too exits with 1, when it cannot load the program. A check that was made has a report.
  const status = code > FAILED || report === "" ? UNCHECKED : code;
  return { check, status, report, notes: notes.split("\n").filter(Boolean) };
}

function run(check: Check): Outcome {
  const outcome = toolfit(check, "markdown");
  const { status, report, notes } = outcome;
  const { shown } = RESULTS[status];
  log(`${check.title}: ${shown}`, [...notes, report].join("\n"));
  if (status >= FAILED) {
    const causes = status === FAILED ? notes.filter((note) => note.startsWith("Failed")) : notes;
    annotate(
      `toolfit ${check.command}`,
      causes.join(" ") || "The job summary says what went wrong",
    );
  }
  return outcome;
}

/** The verdicts first, then each report, folded where its check passed. */
function markdownOf(outcomes: readonly Outcome[]): string {
  const verdictOf = ({ check, status }: Outcome) => `${check.title}: ${RESULTS[status].shown}`;
  const sections = outcomes.map((outcome) => {
    const { status, report, notes } = outcome;
    return [
      `<details${status >= FAILED ? " open" : ""}><summary>${verdictOf(outcome)}</summary>`,
      status >= FAILED && notes.length > 0 ? markdownBlock(notes) : "",
      report,
      "</details>",
    ].filter(Boolean).join("\n\n");
  });
  return `${["## toolfit", outcomes.map(verdictOf).join(" · "), ...sections].join("\n\n")}\n`;
}

/** Writes one log with a run for each check, and gives the worst status of making it. */
function writeSarif(file: string, outcomes: readonly Outcome[]): number {
  const sources = outcomes.filter(({ check, report }) =>
    check.command !== "probe" && report !== ""
  );
  const logs = sources.flatMap(({ check }) => {
    const { report, notes } = toolfit(check, "sarif");
    if (report === "") annotate("toolfit SARIF", notes.join(" "));
    return report === "" ? [] : [{ check, log: JSON.parse(report) }];
  });
  if (logs.length === 0) return UNCHECKED;
  // GitHub takes two runs of one tool only in different categories.
  const runs = logs.map(({ check, log }) => (
    { ...log.runs[0], automationDetails: { id: `toolfit/${check.command}/` } }
  ));
  Deno.mkdirSync(dirname(file), { recursive: true });
  Deno.writeTextFileSync(file, `${JSON.stringify({ ...logs[0].log, runs }, fromWorkspace, 2)}\n`);
  return logs.length === sources.length ? 0 : UNCHECKED;
}

/** toolfit names a file as it was typed, and GitHub looks for it from the repository's root. */
function fromWorkspace(key: string, value: unknown): unknown {
  if (key !== "uri" || typeof value !== "string") return value;
  const root = pathToFileURL(`${Deno.realPathSync(Deno.env.get("GITHUB_WORKSPACE") ?? ".")}/`).href;
  const { href } = new URL(value, pathToFileURL(`${Deno.cwd()}/`));
  return href.startsWith(root) ? href.slice(root.length) : href;
}

function main(): number {
  const outcomes = plannedChecks().map(run);
  const markdown = markdownOf(outcomes);
  summarize(markdown);
  const copy = Deno.makeTempFileSync({ dir: Deno.env.get("RUNNER_TEMP"), suffix: ".md" });
  Deno.writeTextFileSync(copy, markdown);
  setOutput("markdown-file", copy);
  const sarif = input("sarif-file") === "" ? 0 : writeSarif(input("sarif-file"), outcomes);
  return Math.max(sarif, ...outcomes.map(({ status }) => status));
}

try {
  Deno.exitCode = main();
} catch (error) {
  annotate(
    "toolfit",
    error instanceof ToolfitError ? `${error.message}. ${error.remedy}` : `${error}`,
  );
  Deno.exitCode = UNCHECKED;
}
setOutput("result", RESULTS[Deno.exitCode].output);
