// The controls' values. Each has a flag, so that a command line can always make the same choice.
import type { AnalyzeOptions } from "../../../analysis/types.ts";
import { matchesGlob } from "../../../manifest/glob.ts";
import { withoutAbsent } from "../../../manifest/json.ts";
import type { Source } from "./source.ts";
import { shown } from "./text.ts";

/** A preset sets the task aside without losing it. */
export type Choices = Omit<AnalyzeOptions, "called">;

/** The options that choose tools, as opposed to those that judge or price them. */
export const SELECTION_FLAGS = {
  task: "--task",
  preset: "--preset",
  profile: "--profile",
  risk: "--risk",
  maxTokens: "--max-tokens",
  maxTools: "--max-tools",
  include: "--include",
  exclude: "--exclude",
} as const;

export function choicesFrom({ called = [], ...options }: AnalyzeOptions): Choices {
  return {
    ...options,
    preset: options.task ? undefined : options.preset,
    include: [...options.include ?? [], ...called.map(globFor)],
  };
}

/** The choices as the command line would parse them from the words that the page shows. */
export function optionsFrom(choices: Choices, sources: readonly Source[]): AnalyzeOptions {
  const { task = "", preset, include, exclude, effects } = choices;
  // It refuses an effect for a tool that no source has.
  const isKnown = ([tool]: [string, unknown]): boolean =>
    sources.some(({ manifest }) => manifest.tools.some(({ name }) => name === tool));
  return withoutAbsent({
    ...choices,
    task: preset === undefined && shown(task).trim() || undefined,
    include: include?.length ? include : undefined,
    exclude: exclude?.length ? exclude : undefined,
    effects: effects && Object.fromEntries(Object.entries(effects).filter(isKnown)),
  });
}

export function choosesTools(options: AnalyzeOptions): boolean {
  return Object.keys(options).some((key) => Object.hasOwn(SELECTION_FLAGS, key));
}

/** A glob for one name. What `--include` would split, trim or expand, or hide, becomes `?`. */
export function globFor(name: string): string {
  return name.replace(
    /[,*\s\p{C}\p{Default_Ignorable_Code_Point}]/gu,
    (character) => "?".repeat(character.length),
  );
}

/** The choices without what was said of one tool by hand. `names` are those of all tools. */
export function forgetting(choices: Choices, name: string, names: readonly string[]): Choices {
  const own = globFor(name);
  // An exclusion beats everything, so one that covers other tools too is spelled out without it.
  const exclude = choices.exclude?.flatMap((glob) =>
    matchesGlob(glob, name)
      ? names.filter((other) => other !== name && matchesGlob(glob, other)).map(globFor)
      : glob
  );
  return {
    ...choices,
    include: choices.include?.filter((glob) => glob !== own),
    exclude: exclude && [...new Set(exclude)],
  };
}

/** The choices with one tool put into the pack or taken out of it by hand. */
export function insisting(choices: Choices, name: string, isKept: boolean): Choices {
  const list = isKept ? "include" : "exclude";
  return { ...choices, [list]: [...choices[list] ?? [], globFor(name)] };
}
