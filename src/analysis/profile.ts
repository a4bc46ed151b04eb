import { nearest, oneOf, ToolfitError } from "../manifest/errors.ts";
import { type Effect, EFFECTS, type Manifest } from "../manifest/types.ts";
import { classifyTools } from "../risk/classify.ts";
import type { ProfiledTool } from "../risk/types.ts";
import { compactTool } from "../schema/compact.ts";
import { countTokens } from "../tokens/count.ts";
import type { AnalyzeOptions } from "./types.ts";

/** Measures and classifies each of a server's tools, in the server's order. */
export function profileTools(
  { tools }: Manifest,
  { effects, compact }: Pick<AnalyzeOptions, "effects" | "compact"> = {},
): ProfiledTool[] {
  for (const [name, effect] of Object.entries(effects ?? {})) {
    oneOf(`the effect of ${JSON.stringify(name)}`, effect, EFFECTS);
  }
  const classifications = classifyTools(tools, effects);
  return tools.map((tool, index) => ({
    tool,
    tokens: countTokens(compact ? compactTool(tool) : tool),
    classification: classifications[index],
  }));
}

/** Refuses an override for a tool that no server has: a slip there would change nothing, unseen. */
export function assertKnownTools(
  effects: Record<string, Effect>,
  manifests: readonly Manifest[],
  waivers: AnalyzeOptions["waivers"] = [],
): void {
  const names = new Set(manifests.flatMap(({ tools }) => tools.map(({ name }) => name)));
  const waived = waivers.map(({ tool }) => tool).filter((tool) => tool !== "*" && tool !== "");
  const unknown = [...Object.keys(effects), ...waived].find((name) => !names.has(name));
  if (unknown === undefined) return;
  const action = Object.hasOwn(effects, unknown) ? "set the effect of" : "waive a finding on";
  const guess = nearest(unknown, names);
  throw new ToolfitError(
    `Cannot ${action} ${JSON.stringify(unknown)}: there is no such tool`,
    {
      code: "unknown-tool",
      remedy: guess === undefined
        ? "List the tools with --all"
        : `Did you mean ${JSON.stringify(guess)}?`,
    },
  );
}
