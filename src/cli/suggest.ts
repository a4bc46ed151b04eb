import { dirname } from "node:path";
import type { Pack } from "../pack/types.ts";
import type { NextStep } from "../report/next.ts";
import { fileFor, freeName } from "../workflow/filenames.ts";
import type { Context } from "./context.ts";
import { statOf } from "../live/files.ts";
import { isLink } from "../live/write/project.ts";
import { commandLine, OUTPUT_OPTIONS, SELECTION_FLAGS, shownWords, without } from "./argv.ts";
import type { BrokenSource } from "../live/sources/types.ts";
import type { Run } from "./analyze/servers.ts";

const SETTING = /^--(?:env|env-file|header)(=|$)/;
const ANALYSIS_ONLY = [...OUTPUT_OPTIONS, "--context-window", "--manifest-output", "--pack"];

/** What to type after an analysis: the missing grants, a task, or the command that pins the pack. */
export function suggestAfterAnalysis(
  context: Context,
  command: string,
  run: Run,
): NextStep | undefined {
  const { servers, result: { summary } } = run;
  const typed = without(context.typedWords, ANALYSIS_ONLY, ["--strict"]);
  const grants = missingGrants(run.broken);
  if (grants.length > 0) {
    return {
      purpose: "if you trust the servers above",
      words: commandLine(context, command, [...typed, ...grants]),
    };
  }
  if (summary.allTools === 0 || servers.some(({ manifest }) => manifest.incomplete)) {
    return undefined;
  }
  const { task, preset } = servers[0].analysis.options;
  if ((task ?? preset) === undefined) {
    if (servers.every(({ pack }) => pack)) return undefined;
    return {
      purpose: "cut the list to a task",
      words: commandLine(context, command, [...typed, "--task", "what the agent is to do"]),
    };
  }
  if (summary.selectedCount === 0) return undefined;
  const words = inputAsOperand(without(typed, [], ["--all"]));
  const file = fileFor(servers[0].analysis.server, ".pack.json");
  const output = run.result.servers.length === 1
    ? ["-o", freeName(file, (name) => statOf(name) !== undefined || isLink(name))]
    : [];
  return {
    purpose: output.length > 0 ? "pin this pack" : "pin a pack for each",
    words: commandLine(context, "pack", [...words, ...output]),
  };
}

/** What to type after packs were written: apply them to their configs, or else replay them. */
export function suggestAfterPacking(
  context: Context,
  packs: readonly Pack[],
  files: readonly string[],
): NextStep {
  const target = files.length === 1 ? files[0] : dirname(files[0]);
  const packOnly = [...OUTPUT_OPTIONS, ...SELECTION_FLAGS, "--fail-on", "--budget", "--from-log"];
  const switches = ["--all", "--compact", "--user", "--fresh"];
  const typed = inputAsOperand(without(context.typedWords, packOnly, switches));
  const grants = shownWords(context, typed.filter((word) => /^--allow-(run|net)\b/.test(word)));
  if (packs.every(({ source }) => source?.config !== undefined)) {
    const user = context.typedWords.filter((word) => word === "--user");
    return {
      purpose: "hold your client to it (--dry-run shows the edits)",
      words: ["toolfit", "pack", target, "--apply", ...user, ...grants],
    };
  }
  // The pack has only the names of these.
  const settings = typed.filter((word, at) =>
    SETTING.test(word) || SETTING.exec(typed[at - 1] ?? "")?.[1] === ""
  );
  const words = packs.every(({ source }) => source !== undefined)
    ? ["toolfit", "replay", target, ...grants, ...shownWords(context, settings), "--strict"]
    : commandLine(context, "replay", [target, ...typed, "--strict"]);
  return { purpose: "hold the server to it", words };
}

/** PackMCP's `--input FILE` is a plain source to every command. */
function inputAsOperand(words: readonly string[]): string[] {
  return words.flatMap((word) => word === "--input" ? [] : word.replace(/^--input=/, ""));
}

function missingGrants(broken: readonly BrokenSource[]): string[] {
  const needed = (code: string, flag: string): string[] => {
    const names = broken.flatMap(({ error, target }) => {
      if (error.code !== code || target === undefined) return [];
      return "command" in target.spec ? target.spec.command : new URL(target.spec.url).host;
    });
    return names.length === 0 ? [] : [`${flag}=${[...new Set(names)].join(",")}`];
  };
  return [...needed("run-not-granted", "--allow-run"), ...needed("net-not-granted", "--allow-net")];
}
