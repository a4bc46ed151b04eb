import {
  arrayOf,
  isPlain,
  recordOf,
  type Shape,
  type Shapes,
  SWITCH,
  TEXT,
  TEXTS,
  wholeFrom,
} from "../manifest/arguments.ts";
import type { SelectionOptions } from "../select/types.ts";
import type { AnalyzeOptions, ServersOptions } from "./types.ts";

/** The shape of `effects`. Its values are checked where they are used, to name the nearest. */
export const EFFECTS_OPTION: Shape = recordOf('an object such as { run_query: "read" }', TEXT);

const WAIVERS = arrayOf("an array of { rule, tool, reason }", [
  "a waiver",
  (value) => isPlain(value) && typeof value.rule === "string" && typeof value.tool === "string",
]);

/** What each option of an analysis must be. */
export const ANALYZE_OPTIONS: Shapes<AnalyzeOptions> = {
  task: TEXT,
  preset: TEXT,
  profile: TEXT,
  risk: TEXT,
  maxTokens: wholeFrom(1),
  maxTools: wholeFrom(1),
  include: TEXTS,
  exclude: TEXTS,
  called: TEXTS,
  effects: EFFECTS_OPTION,
  waivers: WAIVERS,
  compact: SWITCH,
  contextWindow: wholeFrom(1),
};

/** The same for several servers. */
export const SERVERS_OPTIONS: Shapes<ServersOptions> = {
  ...ANALYZE_OPTIONS,
  overrides: recordOf("an object that holds { effects, waivers } by server", [
    "a server's overrides",
    (value) =>
      isPlain(value) && EFFECTS_OPTION[1](value.effects ?? {}) && WAIVERS[1](value.waivers ?? []),
  ]),
};

/** Whether the options say what the tools are for, and do not only set limits. */
export function isAimed({ task, preset, called }: SelectionOptions): boolean {
  return Boolean(task || preset || called);
}

/**
 * The options for tools that come from a saved pack. Those were admitted when it was made, so the
 * default limit on risk applies again only with a new task.
 */
export function forSavedPack<Options extends SelectionOptions>(options: Options): Options {
  return isAimed(options) ? options : { ...options, risk: options.risk ?? "high" };
}
