import { ProfileCache } from "../analysis/profile.ts";
import { ANALYZE_OPTIONS } from "../workflow/arguments.ts";
import type { Analysis } from "../analysis/types.ts";
import { countChanges } from "../drift/order.ts";
import { findChangedParts } from "../drift/changed-parts.ts";
import { ServerDiff } from "../drift/server.ts";
import { checkOptions, type Shapes, TEXTS } from "../manifest/arguments.ts";
import { ToolfitError } from "../manifest/errors.ts";
import { withoutAbsent } from "../manifest/json.ts";
import type { Manifest, ManifestInput } from "../manifest/types.ts";
import { toInput } from "../workflow/inputs.ts";
import { Session } from "../workflow/session.ts";
import type { AnalyzedServer } from "../workflow/types.ts";
import { isSameServer, labelsOf } from "./identity.ts";
import { findCounterparts } from "./migration.ts";
import type {
  ComparedSource,
  ComparedTool,
  CompareOptions,
  Comparison,
  Migration,
  Step,
} from "./types.ts";

const COMPARE_OPTIONS: Shapes<CompareOptions> = {
  ...ANALYZE_OPTIONS,
  origins: TEXTS,
  sourceOverrides: ["an array with { effects, waivers } for each list", Array.isArray],
};

/**
 * Sets tool lists side by side. Versions of one server give a history, oldest first as they are
 * passed; different servers give likely counterparts for the tools of the first.
 *
 * @throws {ToolfitError} When there are fewer than two lists.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { compare } from "@toolfit/toolfit";
 *
 * const { shared, history } = compare([
 *   { server: "notes", tools: [{ name: "list_notes" }, { name: "pin_note" }] },
 *   { server: "notes", tools: [{ name: "list_notes" }] },
 * ]);
 * assert.deepEqual(shared, ["list_notes"]);
 * assert.equal(history[0].changes[0].kind, "removed");
 * ```
 */
export function compare(
  inputs: readonly ManifestInput[],
  options: CompareOptions = {},
): Comparison {
  if (!Array.isArray(inputs) || inputs.length < 2) {
    throw new ToolfitError("Cannot compare fewer than two tool lists", {
      code: "too-few-sources",
      remedy: "Pass two or more servers, or versions of one",
    });
  }
  checkOptions(options, COMPARE_OPTIONS);
  const { origins, sourceOverrides = [], ...shared } = options;
  const servers = inputs.map((input) => toInput(input));
  const manifests = servers.map(({ manifest }) => manifest);
  const earlier = manifests.map((manifest, to) =>
    manifests.slice(0, to).findLastIndex((old, at) =>
      isSameServer(old, manifest, [origins?.[at], origins?.[to]])
    )
  );
  const overridesOf = (at: number): typeof sourceOverrides[number] =>
    at < 0
      ? undefined
      : sourceOverrides[at] ?? servers[at].pack?.overrides ?? overridesOf(earlier[at]);
  const cache = new ProfileCache();
  const sides = servers.map((server, at) =>
    new Session([{ ...server, overrides: overridesOf(at) }], cache).analyze(shared).servers[0]
  );
  const tools = alignTools(sides.map(({ analysis }) => analysis));
  const labels = labelsOf(manifests, origins);
  const history: Step[] = [];
  const migrations: Migration[] = [];
  for (let to = 1; to < manifests.length; to++) {
    const from = earlier[to];
    if (from < 0) migrations.push({ from: 0, to, ...findCounterparts(sides[0], sides[to]) });
    else history.push({ from, to, ...stepOf(sides[from], manifests[to], cache) });
  }
  return {
    version: 1,
    encoding: sides[0].analysis.encoding,
    options: sides[0].analysis.options,
    sources: sides.map(({ analysis }, at) => sourceOf(labels[at], analysis, ownTools(tools, at))),
    shared: tools.filter(({ sources }) => !sources.includes(null)).map(({ name }) => name),
    tools,
    history,
    migrations,
  };
}

/**
 * The sources that the history leaves out: one with no other version, or one that no step joins to
 * the sources before it, as when a release renames the server and most of its tools.
 */
export function outsideHistory({ sources, history }: Comparison): ComparedSource[] {
  return sources.filter((_, at) =>
    !history.some(({ from, to }) => from === at || to === at) ||
    (at > 0 && !history.some(({ from, to }) => from < at && at <= to))
  );
}

function stepOf(
  { manifest: { tools, instructions, incomplete }, options: { effects, waivers } }: AnalyzedServer,
  today: Manifest,
  cache: ProfileCache,
): Pick<Step, "summary" | "changes"> {
  const names = [...new Set(tools.map(({ name }) => name))];
  // What an incomplete list lacks cannot be called new in the next.
  const whole = incomplete === undefined ? true : undefined;
  const stale = findChangedParts({ names, tools, instructions, whole }, today);
  const kept = { names, tools, instructions, effects, waivers };
  const changes = new ServerDiff(kept, today, stale, cache).explain();
  return { summary: countChanges(changes), changes };
}

function alignTools(analyses: readonly Analysis[]): ComparedTool[] {
  const rows = new Map<string, ComparedTool>();
  analyses.forEach(({ tools }, at) => {
    const inListOrder = tools.toSorted((a, b) => a.index - b.index);
    for (const { name, tokens, effect, risk, selected } of inListOrder) {
      if (!rows.has(name)) rows.set(name, { name, sources: analyses.map(() => null) });
      rows.get(name)!.sources[at] ??= { tokens, effect, risk, selected };
    }
  });
  return [...rows.values()];
}

function ownTools(tools: readonly ComparedTool[], at: number): string[] {
  return tools
    .filter(({ sources }) => sources.every((tool, index) => (tool !== null) === (index === at)))
    .map(({ name }) => name);
}

function sourceOf(label: string, analysis: Analysis, own: string[]): ComparedSource {
  const { server, incomplete, summary, tools } = analysis;
  const risk = { low: 0, medium: 0, high: 0 };
  for (const tool of tools) risk[tool.risk]++;
  const findings = { error: 0, warning: 0, note: 0 };
  for (const { severity, waived } of analysis.findings) {
    if (waived === undefined) findings[severity]++;
  }
  const pack = [...new Set(tools.filter(({ selected }) => selected).map(({ name }) => name))];
  return withoutAbsent({ label, server, incomplete, summary, risk, findings, pack, own });
}
