// What `toolfit usage` prints. A log's text is untrusted: the model wrote its queries and names.
import { groupBy } from "../manifest/collections.ts";
import { formatJson } from "../manifest/json.ts";
import type { RoleUsage, Suggestion, UsageReport } from "../policy/usage/types.ts";
import { count, counted, fit, joinBlocks, listSome, Terminal, widthOf } from "./layout.ts";
import type { TextOptions } from "./layout.ts";
import { inline } from "./untrusted.ts";

const ROWS = 15;
const HEADINGS = ["Tool", "Calls:", "Errors:", "Median:", "95%:", "Tokens:", "Largest:"];

/** The report as text. */
export function roleUsageText({ from, to, roles }: UsageReport, options: TextOptions = {}): string {
  const [first, last] = [from, to].map((time) => time && inline(time.slice(0, 10)));
  const days = first === last ? `On ${first}` : `From ${first} to ${last}`;
  const note = `${first ? `${days}. ` : ""}Result tokens are estimated from bytes.`;
  const term = new Terminal(options);
  return joinBlocks([...roles.flatMap((role) => roleBlocks(role, term)), [
    term.paint("dim", note),
  ]]);
}

function roleBlocks(usage: RoleUsage, term: Terminal): string[][] {
  const { role, tools, refused, searches, searchesInVain, unused = [], suggestions } = usage;
  const total = (rows: readonly { calls: number }[]): number =>
    rows.reduce((sum, { calls }) => sum + calls, 0);
  const times = (calls: number): string => fit(`${count(calls)}×`, 7, "right");
  const summary = [
    `${counted(total(tools), "call")} to ${counted(tools.length, "tool")}`,
    ...refused.length === 0 ? [] : [`${count(total(refused))} not let through`],
    ...searches === 0 ? [] : [counted(searches, "search", "searches")],
  ].join(", ");
  const refusals = refused.map((row) => {
    const why = row.reason.replaceAll("-", " ") + (row.parameter ? ` "${row.parameter}"` : "");
    return `${times(row.calls)} ${nameOf(row)}: ${inline(row.rule ? `${why} (${row.rule})` : why)}`;
  });
  const misses = searchesInVain.map(({ query, searches, outside }) => {
    const result = outside.length === 0 ? "no match" : `${outside.join(", ")} not allowed`;
    return `${times(searches)} ${inline(`"${query}": ${result}`)}`;
  });
  const idle = [...groupBy(unused, ({ server }) => server)].map(([server, own]) => {
    const names = listSome(own.map(({ tool }) => tool), term.all ? Infinity : 3);
    return `  ${inline(`${server}: ${names}`)}`;
  });
  const edits = suggestions.flatMap((suggestion) => [
    term.paint("dim", `  // ${suggestion.why}`),
    ...policyLines(suggestion, term.width),
  ]);
  return [
    [`${term.paint("bold", role === undefined ? "Without a role" : inline(role))}: ${summary}`],
    callTable(usage, term),
    term.section("Not let through", term.first(refusals, ROWS).flat()),
    term.section("Searched for in vain", term.first(misses, ROWS).flat()),
    term.section("Never used", idle),
    term.section(
      "If that is what the role is for, put these lines in its entry in toolfit.json",
      edits,
    ),
  ];
}

function callTable({ tools }: RoleUsage, term: Terminal): string[] {
  const time = (ms: number): string =>
    ms < 1000 ? `${Math.ceil(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
  const [shown, more] = term.first(tools, ROWS);
  const rows = shown.map((row) => [
    nameOf(row),
    ...[row.calls, row.errors].map(count),
    ...[row.medianMs, row.p95Ms].map(time),
    count(row.resultTokens),
    count(row.maxResultTokens) + (row.cut > 0 ? " cut" : ""),
  ]);
  return [...term.table(HEADINGS, rows), ...more];
}

/** The line whole, to be pasted. */
function policyLines({ key, value }: Suggestion, width: number): string[] {
  if (typeof value === "number") return [`  "${key}": ${value},`];
  const items = value.map((item) => formatJson(item).trim());
  const line = `  "${key}": [${items.join(", ")}],`;
  if (widthOf(line) <= width) return [line];
  const lines: string[] = [];
  for (const item of items) {
    const joined = `${lines.at(-1)} ${item},`;
    if (lines.length > 0 && widthOf(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(`    ${item},`);
  }
  return [`  "${key}": [`, ...lines.with(-1, lines.at(-1)!.slice(0, -1)), "  ],"];
}

function nameOf({ server, tool }: { server: string; tool: string }): string {
  return inline(server === "" ? tool : `${server}/${tool}`);
}
