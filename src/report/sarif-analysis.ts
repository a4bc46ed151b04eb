import type { Analysis, MultiAnalysis } from "../analysis/types.ts";
import type { Finding } from "../rules/types.ts";
import { sarifLog, type SarifResult, type SarifRule } from "./sarif.ts";
import { type Place, Places } from "./sarif-places.ts";

/** The file that a server's tools came from, or for a live server the one that names it. */
export interface SarifSource {
  file: string;
  /** Its content. Without it, results stand on the first line. */
  text?: string;
}

/**
 * An analysis as a SARIF log, each finding on the line that it is about. `sourceOf` is also given
 * the server's index among those that answered, since two of them may have one name.
 */
export function analysisSarif(
  analysis: Analysis | MultiAnalysis,
  sourceOf: (server: string, index: number) => SarifSource | undefined,
  rules: readonly SarifRule[],
): object {
  const servers = "servers" in analysis ? analysis.servers : [analysis];
  const answered = servers.filter((server) => "findings" in server);
  const placesByText = new Map<string, Places>();

  function resultOf(finding: Finding, server: string, source?: SarifSource): SarifResult {
    const { rule, severity, tool, message, waived } = finding;
    const text = source?.text ?? "";
    if (!placesByText.has(text)) placesByText.set(text, new Places(text));
    const subject = tool === "" ? server : `${server}/${tool}`;
    return {
      rule,
      severity,
      message: `${subject}: ${message}`,
      subject,
      waived,
      file: source?.file,
      ...placeOf(finding, server, placesByText.get(text)!),
    };
  }

  const sources = answered.map(({ server }, index) => sourceOf(server, index));
  const own = answered.flatMap(({ server, findings }, index) =>
    findings.map((finding) => resultOf(finding, server, sources[index]))
  );
  const shared = ("servers" in analysis ? analysis.findings : []).map((finding) =>
    resultOf(
      finding,
      finding.server ?? "all servers",
      sources[Math.max(0, answered.findIndex(({ server }) => server === finding.server))],
    )
  );
  const failures = servers.flatMap((server) =>
    "error" in server ? [`${server.server}: ${server.error}`] : []
  );
  return sarifLog(rules, [...own, ...shared], failures);
}

function placeOf({ tool, path }: Finding, server: string, places: Places): Place | undefined {
  if (tool !== "") return places.ofTool(tool, path) ?? places.ofKey(server);
  const key = path === "/instructions" ? "instructions" : server;
  return places.ofKey(key) ?? places.ofKey(server) ?? places.ofKey("tools");
}
