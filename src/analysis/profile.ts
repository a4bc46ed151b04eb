import { oneOf } from "../manifest/errors.ts";
import { isIdenticalJson, own } from "../manifest/json.ts";
import type { Tool } from "../manifest/tool.ts";
import { EFFECTS, type Manifest } from "../manifest/types.ts";
import { classifierFor, conventionsOf } from "../risk/classify.ts";
import type { Classification, ProfiledTool } from "../risk/types.ts";
import { type ToolChecker, toolChecker } from "../rules/check.ts";
import type { Finding } from "../rules/types.ts";
import { compactTool } from "../schema/compact.ts";
import { countTokens } from "../tokens/count.ts";
import type { AnalyzeOptions } from "./types.ts";

type ProfileOptions = Pick<AnalyzeOptions, "effects" | "compact">;

/** What has been worked out for one definition. */
interface Known {
  tool: Tool;
  classification: Classification;
  tokens?: number;
  findings?: Finding[];
}

/** How many definitions of one name are remembered: a step of a history has two. */
const VERSIONS_KEPT = 4;

/** Work that the versions of a server can share, since most of their tools are the same. */
export class ProfileCache {
  readonly check: ToolChecker = toolChecker();
  readonly known: Map<string, Known[]> = new Map();
}

/** Classifies, measures and checks one server's tools, each when it is first asked for. */
export class Profiler {
  readonly #tools: readonly Tool[];
  readonly #options: ProfileOptions;
  readonly #cache: ProfileCache;
  readonly #classify: (tool: Tool) => Classification;
  /** All that the results depend on beside the tool and its override. */
  readonly #context: string;
  readonly #seen = new Map<Tool, Known>();

  constructor(
    { tools, packed }: Pick<Manifest, "tools" | "packed">,
    options: ProfileOptions = {},
    cache: ProfileCache = new ProfileCache(),
  ) {
    for (const [name, effect] of Object.entries(options.effects ?? {})) {
      oneOf(`the effect of ${JSON.stringify(name)}`, effect, EFFECTS);
    }
    const conventions = conventionsOf(tools, packed);
    const { namespaces, allMarkedDestructive } = conventions;
    this.#tools = tools;
    this.#options = options;
    this.#cache = cache;
    this.#classify = classifierFor(conventions, options.effects);
    this.#context = `${[...namespaces].sort()} ${allMarkedDestructive} ${!!options.compact}`;
  }

  classOf(tool: Tool): Classification {
    return this.#known(tool).classification;
  }

  profile(tool: Tool): ProfiledTool {
    const known = this.#known(tool);
    known.tokens ??= countTokens(this.#options.compact ? compactTool(tool) : tool);
    return { tool, tokens: known.tokens, classification: known.classification };
  }

  /** Every tool, in the server's order. */
  profileAll(): ProfiledTool[] {
    return this.#tools.map((tool) => this.profile(tool));
  }

  findingsOf(tool: Tool): Finding[] {
    return this.#known(tool).findings ??= this.#cache.check(this.profile(tool));
  }

  #known(tool: Tool): Known {
    let known = this.#seen.get(tool);
    if (known !== undefined) return known;
    const key = `${this.#context} ${own(this.#options.effects, tool.name)} ${tool.name}`;
    const versions = this.#cache.known.get(key) ?? [];
    known = versions.find((version) => isIdenticalJson(version.tool, tool));
    if (known === undefined) {
      known = { tool, classification: this.#classify(tool) };
      this.#cache.known.set(key, [known, ...versions].slice(0, VERSIONS_KEPT));
    }
    this.#seen.set(tool, known);
    return known;
  }
}

/** Measures and classifies each of a server's tools, in the server's order. */
export function profileTools(manifest: Manifest): ProfiledTool[] {
  return new Profiler(manifest).profileAll();
}
