// What a person should know of a pack before it is used.
import { ToolfitError } from "../manifest/errors.ts";
import { own } from "../manifest/json.ts";
import type { Pack, ToolClass } from "../pack/types.ts";
import { compactTool } from "../schema/compact.ts";
import type { UnmatchedGlob } from "../select/types.ts";
import { countTokens } from "../tokens/count.ts";
import { hasRisen } from "./risk-limit.ts";
import { isPrefixed } from "./tool-names.ts";

/** Compaction is offered from this share of a pack's tokens on, and this many of them. */
const MIN_COMPACT_GAIN = { share: 0.2, tokens: 500 };

/** A pack's tools that deserve a look, by name. */
export interface PackReview {
  highRisk: string[];
  /** The other tools that can write. */
  writing: string[];
  /** Against the pack that it replaces: allowed now, and not before. */
  gained: string[];
  /** Allowed before, and not now. */
  lost: string[];
  /** In both, with another definition or a higher class now. */
  changed: string[];
}

/** Reviews a pack, and its differences from the one that it replaces. */
export function reviewPack(pack: Pack, previous: Pack = pack): PackReview {
  const [now, before] = [pack, previous].map(({ tools }) => new Set(tools.map(({ name }) => name)));
  const classOf = (name: string): ToolClass => own(pack.classes, name)!;
  return {
    highRisk: [...now].filter((name) => classOf(name).risk === "high"),
    writing: [...now].filter((name) =>
      classOf(name).risk !== "high" && classOf(name).effect !== "read"
    ),
    gained: [...now].filter((name) => !before.has(name)),
    lost: [...before].filter((name) => !now.has(name)),
    changed: [...now].filter((name) =>
      before.has(name) && (hasRisen(own(previous.classes, name), classOf(name)) ||
        own(previous.fingerprints.tools, name) !== own(pack.fingerprints.tools, name))
    ),
  };
}

/** What a pack of this many tokens would cost if compacted, where that is much less. */
export function compactedCost({ tools, compact }: Pack, tokens: number): number | undefined {
  if (compact || tokens < MIN_COMPACT_GAIN.tokens) return undefined;
  const cost = tools.reduce((sum, tool) => sum + countTokens(compactTool(tool)), 0);
  const minGain = Math.max(MIN_COMPACT_GAIN.tokens, MIN_COMPACT_GAIN.share * tokens);
  return tokens - cost >= minGain ? cost : undefined;
}

/** Refuses an exclusion that missed its tool only by a wrong prefix, as in `filez/move_file`. */
export function assertExclusionsHold(
  unmatched: readonly UnmatchedGlob[],
  packs: readonly Pack[],
): void {
  for (const { glob } of unmatched.filter(({ option }) => option === "exclude")) {
    for (const { server, tools } of packs) {
      const kept = tools.find(({ name }) => isPrefixed(glob, name));
      if (kept === undefined) continue;
      throw new ToolfitError(
        `--exclude ${glob} matches no tool, so the pack would allow ${kept.name}`,
        {
          code: "unknown-tool",
          remedy: `Write it as ${kept.name} or ${server}/${kept.name}`,
        },
      );
    }
  }
}
