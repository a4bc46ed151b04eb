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

/** An analysis as a SARIF log, each finding on the line that it is about. */
export function analysisSarif(
  analysis: Analysis | MultiAnalysis,
  sourceOf: (server: string) => SarifSource | undefined,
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

  const sources = new Map(answered.map(({ server }) => [server, sourceOf(server)]));
  const own = answered.flatMap(({ server, findings }) =>
    findings.map((finding) => resultOf(finding, server, sources.get(server)))
  );
  const shared = ("servers" in analysis ? analysis.findings : []).map((finding) =>
    resultOf(
      finding,
      finding.server ?? "all servers",
      sources.get(finding.server ?? answered[0].server),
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
