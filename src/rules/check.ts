import { nearest, ToolfitError } from "../manifest/errors.ts";
import { toPointer } from "../manifest/json.ts";
import type { ProfiledTool } from "../risk/types.ts";
import { RULES } from "./list.ts";
import { incompleteList } from "./quality/incomplete-list.ts";
import type { CheckedServer, Hit, PackedServer, PackRequest, Rule } from "./rule.ts";
import { type Finding, SEVERITIES, type Severity, type Waiver } from "./types.ts";
import { type Scanner, scanner } from "./text/scan.ts";
import { nodesOf } from "./view.ts";

const TOOL_RULES = RULES.filter((rule) => rule.tool !== undefined);

/** Everything about one server that does not depend on the selection. */
export function checkServer(server: CheckedServer, check: ToolChecker = toolChecker()): Finding[] {
  return [
    ...RULES.flatMap((rule) => findingsOf(rule, rule.server?.(server))),
    ...checkInstructions(server.manifest.instructions ?? ""),
    ...server.tools.flatMap((tool) => check(tool)),
  ];
}

/** What can be said of one tool without knowing the others. */
export type ToolChecker = (profiled: ProfiledTool) => Finding[];

/** A checker that reads a string once, however many tools repeat it. */
export function toolChecker(): ToolChecker {
  const scan = scanner(RULES);
  return (profiled) => toolFindings(profiled, scan);
}

/** Checks the instructions that a server gives the model. */
export function checkInstructions(text: string): Finding[] {
  const path = ["instructions"];
  return scanner(RULES)(text).flatMap(({ rule, hit }) =>
    findingsOf(rule, { ...hit, path, message: `Server instructions: ${hit.message}` })
  );
}

/** What concerns one server's selection. `selected` is in the order of `server.tools`. */
export function checkPack(
  server: CheckedServer,
  selected: readonly boolean[],
  options: PackRequest,
): Finding[] {
  const packed = pack(server, selected);
  return RULES.flatMap((rule) => findingsOf(rule, rule.pack?.(packed, options)));
}

/** Only what concerns several servers together. */
export function checkServers(
  servers: readonly CheckedServer[],
  selected: readonly (readonly boolean[])[],
): Finding[] {
  if (servers.length < 2) return [];
  const packed = servers.map((server, index) => pack(server, selected[index]));
  return RULES.flatMap((rule) => findingsOf(rule, rule.servers?.(packed)));
}

/** Marks the findings that are waived, and sorts: open before waived, and most severe first. */
export function settleFindings(
  findings: readonly Finding[],
  waivers: readonly Waiver[] = [],
): Finding[] {
  waivers.forEach(checkWaiver);
  const reasons = new Map(waivers.map(({ rule, tool, reason }) => [`${rule}:${tool}`, reason]));
  const ruleOrder = new Map(RULES.map(({ id }, index) => [id, index]));
  const rank = ({ waived, severity, rule }: Finding): number =>
    (waived === undefined ? 0 : 1e6) + SEVERITIES.indexOf(severity) * 1e3 +
    (ruleOrder.get(rule) ?? RULES.length);
  return findings
    .map((finding) => {
      const waived = reasons.get(`${finding.rule}:${finding.tool}`) ??
        reasons.get(`${finding.rule}:*`);
      return waived === undefined ? finding : { ...finding, waived };
    })
    .sort((a, b) => rank(a) - rank(b));
}

/** Refuses a waiver that names no rule, gives no reason, or would hide an incomplete list. */
function checkWaiver({ rule, reason }: Waiver): void {
  const ids = RULES.map(({ id }) => id);
  if (!ids.includes(rule)) {
    const guess = nearest(rule, ids);
    throw new ToolfitError(`Cannot waive ${JSON.stringify(rule)}: there is no such rule`, {
      code: "unknown-rule",
      remedy: guess === undefined
        ? "Use the id that the report shows beside the finding"
        : `Did you mean "${guess}"?`,
    });
  }
  if (rule === incompleteList.id) {
    throw new ToolfitError(`Cannot waive "${rule}": the missing tools were never checked`, {
      code: "invalid-waiver",
      remedy: incompleteList.remedy,
    });
  }
  if (typeof reason !== "string" || reason.trim() === "") {
    throw new ToolfitError(`Cannot waive "${rule}" without a reason`, {
      code: "invalid-waiver",
      remedy: "Say why the finding is acceptable, for the next reviewer",
    });
  }
}

/** Whether a finding that is not waived is at or above `severity`. */
export function failsOn(findings: readonly Finding[], severity: Severity): boolean {
  const threshold = SEVERITIES.indexOf(severity);
  return findings.some((finding) =>
    finding.waived === undefined && SEVERITIES.indexOf(finding.severity) <= threshold
  );
}

function toolFindings(profiled: ProfiledTool, scan: Scanner): Finding[] {
  const outputNodes = nodesOf(profiled.tool, "outputSchema");
  const view = { ...profiled, nodes: nodesOf(profiled.tool), outputNodes };
  const { name } = profiled.tool;
  const findings = scan(profiled.tool).flatMap(({ rule, hit }) => findingsOf(rule, hit, name));
  for (let at = 0; at < TOOL_RULES.length; at++) {
    const hits = TOOL_RULES[at].tool!(view);
    if (hits !== undefined) {
      findingsOf(TOOL_RULES[at], hits, name).forEach((one) => findings.push(one));
    }
  }
  return findings;
}

function pack(server: CheckedServer, selected: readonly boolean[]): PackedServer {
  return { ...server, kept: server.tools.filter((_, index) => selected[index]) };
}

function findingsOf(rule: Rule, hits: Hit | readonly Hit[] | undefined, tool = ""): Finding[] {
  if (hits === undefined) return [];
  return ("message" in hits ? [hits] : hits).map((hit) => ({
    rule: rule.id,
    severity: hit.severity ?? rule.severity,
    tool: hit.tool ?? tool,
    message: hit.message,
    remedy: hit.remedy ?? rule.remedy,
    ...(hit.path?.length ? { path: toPointer(hit.path) } : {}),
    ...(hit.server === undefined ? {} : { server: hit.server }),
  }));
}
