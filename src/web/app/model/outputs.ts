// The files that the page hands out: packs, and a pack as each client's and SDK's filter.
import { type ExportFormat, exportPacks } from "../../../clients/export.ts";
import { ToolfitError } from "../../../manifest/errors.ts";
import { formatPack } from "../../../pack/format.ts";
import type { Pack } from "../../../pack/types.ts";
import { allFindings } from "../../../report/analysis/parts.ts";
import { count, counted } from "../../../report/layout.ts";
import { largePack } from "../../../rules/pack/large-pack.ts";
import { fileFor, PACK_FOLDER, packFilenames } from "../../../workflow/filenames.ts";
import { packOf } from "../../../workflow/pack.ts";
import { assertExclusionsHold } from "../../../workflow/review.ts";
import { type Command, commandOf, flagsOf, type Naming } from "./command.ts";
import type { PageAnalysis } from "./session.ts";

export type OutputFormat = "pack" | ExportFormat;

/** Each format's heading, title and file ending, in the order offered. */
export const FORMATS: Record<OutputFormat, [group: string, title: string, ending: string]> = {
  pack: ["toolfit", "Pack", ".pack.json"],
  allowlist: ["toolfit", "Allowlist", ".allowlist.json"],
  "claude-code": ["Clients", "Claude Code", ".claude-code.json"],
  codex: ["Clients", "Codex", ".codex.toml"],
  "copilot-agent": ["Clients", "Copilot coding agent", ".copilot-agent.json"],
  "copilot-cli": ["Clients", "Copilot CLI", ".copilot-cli.json"],
  gemini: ["Clients", "Gemini CLI", ".gemini.json"],
  kiro: ["Clients", "Kiro", ".kiro.json"],
  opencode: ["Clients", "OpenCode", ".opencode.json"],
  roo: ["Clients", "Roo Code", ".roo.json"],
  vscode: ["Clients", "VS Code", ".agent.md"],
  zed: ["Clients", "Zed", ".zed.json"],
  anthropic: ["SDKs and APIs", "Anthropic API", ".anthropic.json"],
  "claude-agent-sdk": ["SDKs and APIs", "Claude Agent SDK", ".claude-agent-sdk.json"],
  python: ["SDKs and APIs", "OpenAI Agents, Python", "_tools.py"],
  typescript: ["SDKs and APIs", "OpenAI Agents, TypeScript", ".tools.ts"],
  "openai-responses": ["SDKs and APIs", "OpenAI Responses API", ".openai-responses.json"],
};

const UNRECORDED = "It is cut from a copy of the tool list, and so does not record its server";

export interface OutputFile {
  name: string;
  text: string;
  /** Where it goes, and what it cannot do. */
  notes: string[];
}

/** Each source's pack, as `toolfit pack` makes it when they are named so. */
export function packsOf(run: PageAnalysis, naming: Naming): Pack[] {
  return run.servers.map((server) =>
    packOf(naming.isAsTyped ? server : { ...server, recorded: undefined })
  );
}

export function outputFiles(run: PageAnalysis, naming: Naming, format: OutputFormat): OutputFile[] {
  const packs = packsOf(run, naming);
  assertExclusionsHold(run.result.selection.unmatchedGlobs, packs);
  if (format !== "pack") return [{ name: fileOf(run, format), ...exportPacks(packs, format) }];
  if (run.sources.some(({ redacted }) => redacted)) {
    const command = naming.isAsTyped ? "the command" : "toolfit pack";
    throw new ToolfitError("This page cannot pin a tool list that had a secret taken out of it", {
      code: "redacted-source",
      remedy: `Run ${command}, which asks the server itself`,
    });
  }
  const names = packFilenames(packs.map(({ server }) => server));
  return packs.map((pack, index) => {
    const all = counted(Object.keys(pack.fingerprints.tools).length, "tool");
    const place = naming.count > 1
      ? `. The command writes it as ${PACK_FOLDER}/${names[index]}`
      : "";
    return {
      // The name that it has in the folder may well be its manifest's.
      name: naming.count > 1 ? names[index].replace(/json$/, "pack.json") : fileOf(run, format),
      text: formatPack(pack),
      notes: [
        `Pins ${count(pack.tools.length)} of ${all}${place}`,
        ...run.sources[index].recorded && !pack.source ? [UNRECORDED] : [],
      ],
    };
  });
}

/** What `toolfit pack` warns of. */
export function outputWarnings({ result, rows }: PageAnalysis): string[] {
  const kept = rows.filter(({ selected }) => selected);
  const high = kept.filter(({ risk }) => risk === "high").map(({ name }) => name);
  const findings = allFindings(result).filter(({ rule, severity, waived }) =>
    !waived && (severity === "error" || (rule === largePack.id && severity === "warning"))
  );
  return [
    ...kept.length === 0 ? ["No tool was kept, so the pack allows nothing"] : [],
    ...findings.map(({ tool, server, message }) => `${tool || server}: ${message}`),
    ...high.length > 0 ? [`High risk: ${high.join(", ")}`] : [],
  ];
}

export function outputCommand(run: PageAnalysis, naming: Naming, format: OutputFormat): Command {
  const output = format === "pack" && naming.count > 1 ? `${PACK_FOLDER}/` : fileOf(run, format);
  // Without --fresh, a pack that is already there would add its own limits.
  const choice = format === "pack" ? [["--fresh"]] : [["--format", format]];
  return commandOf("pack", naming, ...flagsOf(run.options), ...choice, ["-o", output]);
}

function fileOf({ sources }: PageAnalysis, format: OutputFormat): string {
  return fileFor(sources.length === 1 ? sources[0].manifest.server : "servers", FORMATS[format][2]);
}
