import { difference } from "../manifest/collections.ts";
import { nearest } from "../manifest/errors.ts";
import { isObject, mapStrings, toPointer } from "../manifest/json.ts";
import { isTool } from "../manifest/tool.ts";
import { definitionProblems } from "../rules/definition.ts";
import { tally, worst } from "./status.ts";
import type { ProbeCheck, ProbeSettings, SkippedTool, ToolCallResult } from "./types.ts";

/** A check without its name. */
export type Outcome = Omit<ProbeCheck, "name">;

function found(count: number, noun: string): string {
  return `Found ${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Judges a whole tool list by its size, and by whether the server said that it has one. */
export function toolsFound(count: number, declared: boolean): Outcome {
  if (count === 0) {
    return {
      status: "warn",
      message: "The server has no tools",
      code: "no-tools",
      remedy: "If it should have some, check its arguments and credentials",
    };
  }
  return declared ? { status: "pass", message: found(count, "tool") } : {
    status: "warn",
    message: `${found(count, "tool")}, but the server does not declare the tools capability`,
    code: "undeclared-capability",
    remedy: 'Declare "tools" in its capabilities: without that, many clients never ask',
  };
}

/** Judges a whole list of resources or prompts. */
export function entriesFound(entries: readonly unknown[], noun: "resource" | "prompt"): Outcome {
  const fields = noun === "resource" ? ["uri", "name"] : ["name"];
  const details = entries.flatMap((entry, index) =>
    fields.filter((field) => !isObject(entry) || typeof entry[field] !== "string")
      .map((field) => `${noun} ${index + 1} has no "${field}"`)
  );
  const message = found(entries.length, noun);
  return details.length === 0 ? { status: "pass", message } : {
    status: "fail",
    message: `${message}, not all of them valid`,
    code: `invalid-${noun}`,
    details,
    remedy: "Add what is missing: the official SDKs reject the whole list for one bad entry",
  };
}

/** Checks every entry of a tool list against MCP and against its schemas' dialects. */
export function schemasValid(
  entries: readonly unknown[],
  redact: (text: string) => string,
): Outcome {
  const seen = new Set<string>();
  const faults = entries.map((entry, index): string[] => {
    if (!isTool(entry)) return [`tool ${index + 1} has no name`];
    const twice = seen.has(entry.name) ? [`${entry.name}: another tool has this name`] : [];
    seen.add(entry.name);
    const problems = definitionProblems(entry);
    if (problems.length === 0) return twice;
    // A message quotes the start of a value, which must not be the start of a secret.
    const quotable = definitionProblems(mapStrings(entry, redact));
    return twice.concat(
      (quotable.length > 0 ? quotable : problems).slice(0, 3).map((problem) =>
        `${entry.name}${problem.path.length > 0 ? " " : ""}${
          toPointer(problem.path)
        }: ${problem.message}`
      ),
    );
  }).filter((lines) => lines.length > 0);
  return faults.length === 0 ? { status: "pass", message: "All tool schemas are valid" } : {
    status: "fail",
    message: `${faults.length} of ${entries.length} tools ${
      faults.length === 1 ? "is" : "are"
    } invalid`,
    code: "invalid-tool",
    details: faults.flat(),
    remedy: "Fix these definitions: clients drop an invalid tool, or reject the whole list",
  };
}

/** Holds the tools' names to what was expected, forbidden and allowed, if anything was. */
export function catalogKept(
  names: readonly string[],
  settings: ProbeSettings,
): Outcome | undefined {
  const { expectedTools = [], forbiddenTools = [], allowedTools } = settings;
  if (expectedTools.length + forbiddenTools.length === 0 && !allowedTools) return undefined;
  const listed = new Set(names);
  const allowed = new Set(allowedTools ?? names);
  const missing = expectedTools.filter((name) => !listed.has(name)).map((name) => {
    const guess = nearest(name, listed);
    return `${name} is expected but missing${guess ? ` (the server has ${guess})` : ""}`;
  });
  const faults = [
    ...missing,
    ...forbiddenTools.filter((name) => listed.has(name)).map((name) => `${name} is forbidden`),
    ...[...difference(listed, allowed)].map((name) => `${name} is not among the allowed tools`),
  ];
  return faults.length === 0 ? { status: "pass", message: "The tools are as expected" } : {
    status: "fail",
    message: faults.length === 1 ? faults[0] : "The tools are not as expected",
    code: missing.length > 0 ? "tool-missing" : "tool-forbidden",
    details: faults.length === 1 ? undefined : faults,
    remedy: "Check the server's version and options, or change what is expected of it",
  };
}

/** Sums up the calls. */
export function callsMade(
  results: readonly ToolCallResult[],
  skipped: readonly SkippedTool[],
): Outcome {
  const statuses = results.map(({ status }) => status);
  const message = [tally(statuses) || "No tool was called"]
    .concat(skipped.length === 0 ? [] : `${skipped.length} skipped`).join(", ");
  // Expectations that were written down and not checked must not pass in silence.
  if (!statuses.includes("fail") && skipped.some(({ code }) => code === "sidecar-not-trusted")) {
    return {
      status: "warn",
      message,
      code: "sidecar-not-trusted",
      remedy: "The sidecar names tools that may write. To call them, type it as --tools-file",
    };
  }
  if (results.length === 0) {
    const remedy = "Write a sidecar with --init, edit it, and pass it with --tools-file";
    return { status: "warn", message, code: "nothing-called", remedy };
  }
  const status = worst(statuses);
  const { code, remedy } = results.find((result) => result.status === status)!;
  return { status, message, code, remedy };
}

/** The check on replies that only a lenient client can use; none where all were well formed. */
export function flawsFound(flaws: readonly string[]): Outcome | undefined {
  return flaws.length === 0 ? undefined : {
    status: "fail",
    message: "Not every reply is valid MCP",
    code: "malformed-reply",
    details: [...flaws],
    remedy: "Fix these replies: clients on the official TypeScript SDK drop or reject them",
  };
}

/** The check on what stood where only messages belong; none where there was nothing. */
export function noiseFound(samples: readonly string[], count: number): Outcome | undefined {
  return count === 0 ? undefined : {
    status: "warn",
    message: `${
      count === 1 ? "1 line is" : `${count} lines are`
    } not MCP, which breaks some clients`,
    code: "stdout-noise",
    details: [...samples],
    remedy: "Log to standard error: console.error in JavaScript, file=sys.stderr in Python",
  };
}
