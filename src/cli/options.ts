// The options that several commands share, and the parsers of their values.
import { type Command, Option } from "commander";
import type { AnalyzeOptions } from "../analysis/types.ts";
import { invalidOption, oneOf, type ToolfitError } from "../manifest/errors.ts";
import { withoutAbsent } from "../manifest/json.ts";
import { parseCount } from "../manifest/text.ts";
import { type Effect, EFFECTS } from "../manifest/types.ts";
import type { Waiver } from "../rules/types.ts";
import { SELECTION_OPTIONS, selectionIn } from "../select/options.ts";
import type { SelectionOptions } from "../select/types.ts";

/** An option that takes one of a few values, and names the nearest when given another. */
export function choice(flags: string, description: string, values: readonly string[]): Option {
  const option = new Option(flags, description).choices(values);
  return option.argParser((value) => oneOf(option.long!, value, values));
}

/** An option that takes a whole number, which may be written `8,000`, `8_000` or `8k`. */
export function wholeNumber(
  flags: string,
  description: string,
  min: number = 0,
  max: number = Infinity,
): Option {
  const option = new Option(flags, description);
  return option.argParser((text) => {
    const value = parseCount(text);
    if (value !== undefined && value >= min && value <= max) return value;
    const range = max === Infinity ? `${min} or more` : `from ${min} to ${max}`;
    throw badValue(option.long!, text, `Give a whole number, ${range}`);
  });
}

/** `--port`, for the commands that listen. */
export function portOption(description: string): Option {
  return wholeNumber("--port <n>", description, 0, 65_535);
}

/** An option that may be given again and again. `parse` turns each value into its items. */
export function repeatable<T = string>(
  flags: string,
  description: string,
  parse: (value: string) => T[] = (value) => [value as T],
): Option {
  return new Option(flags, description).argParser((
    value,
    earlier: T[] = [],
  ) => [...earlier, ...parse(value)]);
}

/** `--project`, for the commands that read `toolfit.json`. */
export function projectOption(): Option {
  return new Option(
    "--project <dir>",
    "the folder of toolfit.json; by default, the nearest upward",
  );
}

/** The items of a comma-separated value. */
export function commaList(value: string): string[] {
  return value.split(",").map((item) => item.trim()).filter((item) => item !== "");
}

/** The error for a value that an option cannot take. */
export function badValue(option: string, value: string, remedy: string): ToolfitError {
  return invalidOption(`Cannot use ${JSON.stringify(value)} for ${option}`, remedy);
}

export interface SelectionFlags extends SelectionOptions {
  effect?: [tool: string, effect: Effect][];
  waive?: Waiver[];
  compact?: boolean;
}

/** Adds the options that choose a pack's tools. */
export function addSelectionOptions(command: Command): void {
  command.optionsGroup("Choosing tools:");
  for (const { type, choices, flag } of Object.values(SELECTION_OPTIONS)) {
    if (flag === undefined) continue;
    const names = `${flag.short ? `${flag.short}, ` : ""}${flag.long} <${flag.value}>`;
    if (type === "choice") command.addOption(choice(names, flag.help, choices!));
    else if (type === "count") command.addOption(wholeNumber(names, flag.help, 1));
    else if (type === "names") command.addOption(repeatable(names, flag.help, commaList));
    else command.option(names, flag.help);
  }
  command
    .addOption(effectOption())
    .addOption(
      repeatable("--waive <rule:tool=reason>", "accept a finding; * is any tool", parseWaiver),
    )
    .option("--compact", "count tokens after compaction");
}

/** `--effect`, for commands that classify without choosing. */
export function effectOption(): Option {
  const help = `set a tool's effect yourself: ${EFFECTS.join(", ")}`;
  return repeatable("--effect <tool=effect>", help, parseEffect);
}

function parseEffect(value: string): [tool: string, effect: Effect][] {
  const at = value.lastIndexOf("=");
  if (at < 1) throw badValue("--effect", value, "Write it as tool=effect, such as run_query=read");
  return [[value.slice(0, at), oneOf("--effect", value.slice(at + 1), EFFECTS)]];
}

function parseWaiver(value: string): Waiver[] {
  const [, rule, tool, reason] = /^([^:=]+):([^=]+)=(.*\S.*)$/s.exec(value) ?? [];
  if (rule !== undefined) return [{ rule, tool, reason: reason.trim() }];
  throw badValue(
    "--waive",
    value,
    'Write it as rule:tool=reason, such as "runs-code:run_query=read-only user"',
  );
}

/** The library's options for these flags. */
export function analyzeOptions(flags: SelectionFlags): AnalyzeOptions {
  if (flags.task?.trim() === "") {
    throw badValue("--task", flags.task, "Say what the agent is to do, or leave the option out");
  }
  const effects = flags.effect && Object.fromEntries(flags.effect);
  return withoutAbsent({
    ...selectionIn(flags),
    effects,
    waivers: flags.waive,
    compact: flags.compact,
  });
}
