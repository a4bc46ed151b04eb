import { byCodeUnit, withoutAbsent } from "../../manifest/json.ts";
import type { CallRecord } from "../../pack/call-log.ts";
import type { ResolvedRole } from "../role/types.ts";
import { estimateTokens } from "./log.ts";
import { suggestionsFor, unusedTools } from "./suggest.ts";
import type { RefusedCalls, RoleUsage, ToolUsage, UsageReport, VainSearch } from "./types.ts";

interface RoleTally {
  tools: Map<string, Omit<ToolUsage, "medianMs" | "p95Ms"> & { times: number[] }>;
  refused: Map<string, RefusedCalls>;
  inVain: Map<string, VainSearch>;
  searches: number;
}

/** Adds up records one at a time. A field of the wrong type counts as absent. */
export class UsageTally {
  readonly #roles = new Map<string | undefined, RoleTally>();
  #from?: string;
  #to?: string;

  add(record: CallRecord): void {
    const { server, tool, outcome } = record;
    const [time, query] = [text(record.time), text(record.query)];
    if (time !== undefined && !(time >= this.#from!)) this.#from = time;
    if (time !== undefined && !(time <= this.#to!)) this.#to = time;
    const role = getOrAdd(this.#roles, text(record.role), (): RoleTally => (
      { tools: new Map(), refused: new Map(), inVain: new Map(), searches: 0 }
    ));
    if (query !== undefined) {
      role.searches++;
      const outside = [record.outside].flat().flatMap((name) => text(name) ?? []);
      if (size(record.found) > 0 && outside.length === 0) return;
      const vain = getOrAdd(role.inVain, query, () => ({ query, searches: 0, outside }));
      vain.searches++;
      vain.outside = outside;
    } else if (outcome === "refused" || outcome === "withheld") {
      const [reason = outcome, rule, parameter] = [record.reason, record.rule, record.parameter]
        .map(text);
      const refusal = withoutAbsent({ server, tool, reason, rule, parameter });
      getOrAdd(role.refused, JSON.stringify(refusal), () => ({ ...refusal, calls: 0 })).calls++;
    } else if (outcome !== "input-required") {
      const zero = { calls: 0, errors: 0, cut: 0, resultTokens: 0, maxResultTokens: 0 };
      const key = JSON.stringify([server, tool]);
      const row = getOrAdd(role.tools, key, () => ({ server, tool, ...zero, times: [] }));
      const tokens = size(record.resultTokens) || estimateTokens(size(record.resultBytes));
      row.calls++;
      if (outcome === "error" || outcome === "tool-error") row.errors++;
      if (record.cut === true) row.cut++;
      row.resultTokens += tokens;
      row.maxResultTokens = Math.max(row.maxResultTokens, tokens);
      row.times.push(size(record.durationMs));
    }
  }

  /** `resolve` gives a role as the policy has it now, if it does. */
  report(resolve: (role: string) => ResolvedRole | undefined): UsageReport {
    const roles = [...this.#roles].sort(([a = ""], [b = ""]) => byCodeUnit(a, b))
      .map(([name, tally]): RoleUsage => {
        const usage = {
          role: name,
          tools: mostFirst(tally.tools, ({ calls }) => calls).map(({ times, ...row }) => {
            times.sort((a, b) => a - b);
            const at = (share: number): number => times[Math.ceil(times.length * share) - 1];
            return { ...row, medianMs: at(0.5), p95Ms: at(0.95) };
          }),
          refused: mostFirst(tally.refused, ({ calls }) => calls),
          searches: tally.searches,
          searchesInVain: mostFirst(tally.inVain, ({ searches }) => searches),
        };
        const role = name === undefined ? undefined : resolve(name);
        return withoutAbsent({
          ...usage,
          unused: role && unusedTools(usage, role)
            .map(({ server, name, tokens }) => ({ server, tool: name, tokens })),
          suggestions: role === undefined ? [] : suggestionsFor(usage, role),
        });
      });
    const period = { from: this.#from, to: this.#to };
    return withoutAbsent({ kind: "toolfit-usage", version: 1, ...period, roles });
  }
}

function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  return map.get(key) ?? map.set(key, make()).get(key)!;
}

function mostFirst<Row>(rows: Map<string, Row>, amount: (row: Row) => number): Row[] {
  return [...rows].sort(([keyA, a], [keyB, b]) => amount(b) - amount(a) || byCodeUnit(keyA, keyB))
    .map(([, row]) => row);
}

function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

function size(value: unknown): number {
  return typeof value === "number" && value > 0 && value < Number.MAX_SAFE_INTEGER ? value : 0;
}
