import { oneOf, ToolfitError } from "../manifest/errors.ts";
import { RISKS } from "../manifest/types.ts";
import { PRESETS, PROFILES, type SelectionOptions } from "./types.ts";

/**
 * Checks the options and fills in the profile and the risk. Only selection keys are kept, in a
 * fixed order, and empty ones are dropped, so that equal options are written as equal bytes.
 */
export function resolveSelection(options: SelectionOptions = {}): SelectionOptions {
  const { task, preset, profile = "balanced", risk = "medium" } = options;
  if (task !== undefined && typeof task !== "string") {
    throw refusal("--task", task, "Describe the task in plain words");
  }
  const resolved: SelectionOptions = {
    task: task?.trim() || undefined,
    preset: preset === undefined ? undefined : oneOf("--preset", preset, PRESETS),
    profile: oneOf("--profile", profile, PROFILES),
    risk: oneOf("--risk", risk, RISKS),
    maxTokens: budget("--max-tokens", options.maxTokens),
    maxTools: budget("--max-tools", options.maxTools),
    include: names("--include", options.include),
    exclude: names("--exclude", options.exclude),
    called: names("called", options.called),
  };
  // An empty `called` says that the logs show no call, which differs from having no logs.
  for (const key of ["include", "exclude"] as const) {
    if (resolved[key]?.length === 0) resolved[key] = undefined;
  }
  return Object.fromEntries(Object.entries(resolved).filter(([, value]) => value !== undefined));
}

function budget(option: string, value: unknown): number | undefined {
  if (value === undefined) return undefined;
  if (typeof value === "number" && Number.isSafeInteger(value) && value > 0) return value;
  throw refusal(option, value, "Give a whole number above zero");
}

function names(option: string, value: unknown): string[] | undefined {
  if (value === undefined) return undefined;
  if (Array.isArray(value) && value.every((name) => typeof name === "string" && name !== "")) {
    return [...new Set<string>(value)];
  }
  throw refusal(option, value, 'Give a list of tool names, such as ["get_issue", "list_*"]');
}

function refusal(option: string, value: unknown, remedy: string): ToolfitError {
  const shown = typeof value === "number" ? value : JSON.stringify(value);
  return new ToolfitError(`Cannot use ${shown} for ${option}`, { code: "invalid-option", remedy });
}
