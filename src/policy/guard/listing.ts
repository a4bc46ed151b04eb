// Which of the allowed tools the model sees. Nothing here can allow or refuse a server's tool.
import { CLIENTS } from "../../clients/registry.ts";
import { isAppOnly } from "../../manifest/apps.ts";
import { asObject } from "../../manifest/json.ts";
import type { Tool } from "../../manifest/tool.ts";
import type { ResolvedRole } from "../role/types.ts";
import { quoted, suggest } from "../shape.ts";
import { knownClient } from "./clients.ts";
import { type Decision, type GuardedTool, type Refusal, refusal } from "./decision.ts";
import { CALL_TOOL, callToolDefinition, FIND_TOOLS, findToolsDefinition } from "./own-tools.ts";
import type { RoleSearch, SearchResult } from "./search.ts";

/** What differs from one conversation to the next. */
export interface ListingOptions {
  /** Whether the model gets tools that are added to the list. By default, as known of the client. */
  addsTools?: boolean;
  /** Changes a definition before it is shown, or gives `undefined` to leave the tool out. */
  adapt?: (definition: Tool, tool: GuardedTool) => Tool | undefined;
}

/** A call to `find_tools`, which toolfit answers itself. */
export interface SearchAnswer {
  /** Give the model `result`. */
  verdict: "answer";
  /** What the model searched for. */
  query: string;
  /** The tools in the result, the best first. */
  found: GuardedTool[];
  /** The tools that match better than any of those, and are not allowed. The model gets no names. */
  outside: GuardedTool[];
  /** Whether `tools()` has grown. Tell the client before you give it the result. */
  listChanged: boolean;
  /** The tool's result. Its text and its structured form are each complete. */
  result: SearchResult;
}

/** What the model of one conversation is shown. */
export interface Listing {
  /** What the role's `listing` comes to for this client. */
  readonly mode: "all" | "search";
  /** The answer to `tools/list` now. */
  tools(): Promise<Tool[]>;
  /** Answers `find_tools`, and has the guard decide any other call, through `call_tool` too. */
  decide(name: string, args?: unknown): Promise<Decision | SearchAnswer>;
}

/** The part of the guard that a listing asks. */
interface Admitter {
  role: ResolvedRole;
  tools: readonly GuardedTool[];
  admits(tool: GuardedTool): boolean;
  decide(name: string, args?: unknown): Decision;
}

/** A role of up to this many tokens costs no more than searching it would. */
const SMALL_ROLE = 5000;

/** Makes the listings of one guard. They share an index, which is built when it is first needed. */
export function createListings(
  guard: Admitter,
  client: string | undefined,
): (options?: ListingOptions) => Listing {
  const { role } = guard;
  const { listing = "auto", task } = role.role;
  const known = knownClient(client);
  const defers = CLIENTS.some(({ id, defersTools }) => defersTools && known?.names.includes(id));
  const searches = listing === "auto" ? !defers && role.tokens > SMALL_ROLE : listing === "search";
  // An app finds its tools in the client's list, and the model must not find them at all.
  const forApps = guard.tools.filter(({ definition }) => isAppOnly(definition));
  const forModel = guard.tools.filter(({ definition }) => !isAppOnly(definition));
  let search: Promise<RoleSearch> | undefined;
  // The ranking and the classifier take longer to load than the gateway takes to start.
  const indexed = (): Promise<RoleSearch> =>
    search ??= import("./search.ts").then(({ searchRole }) => searchRole(forModel));
  let forTask: readonly GuardedTool[] | undefined;

  return ({ addsTools = known?.addsTools ?? false, adapt = (same: Tool): Tool => same } = {}) => {
    const added = new Set<GuardedTool>();
    const shown = (tool: GuardedTool): Tool | undefined =>
      guard.admits(tool) ? adapt({ ...tool.definition, name: tool.listedName }, tool) : undefined;
    const definitions = (tools: readonly GuardedTool[]): Tool[] =>
      tools.flatMap((tool) => shown(tool) ?? []);
    const listedFirst = async (): Promise<readonly GuardedTool[]> =>
      forTask ??= task === undefined ? [] : (await indexed()).forTask(task);

    async function tools(): Promise<Tool[]> {
      if (!searches) return definitions(guard.tools);
      const first = await listedFirst();
      const served = forModel.filter(shown);
      if (served.length === 0) return [];
      const rest = served.filter((tool) => !first.includes(tool));
      const servers = [...new Set(served.map(({ server }) => server))];
      // Found tools go last and change nothing before them, so a provider's cache stays valid.
      return [
        ...definitions([...first, ...forApps]),
        findToolsDefinition(rest, servers, addsTools),
        ...addsTools ? [] : [callToolDefinition(forModel.filter(guard.admits))],
        ...definitions([...added]),
      ];
    }

    async function find(args: unknown): Promise<SearchAnswer | Refusal> {
      const { query, server: given } = asObject(args);
      if (typeof query !== "string" || query.trim() === "") {
        const problem = '"query" must say what to find';
        return refusal("missing-parameter", problem, { parameter: "query" });
      }
      // Some models fill every optional parameter, with null or an empty string.
      const server = guard.tools.find((tool) => tool.server === given)?.server;
      if (server === undefined && (given ?? "") !== "") {
        const problem = `there is no server ${quoted(given)}. ${suggest(given, role.servers)}`;
        return refusal("value-not-allowed", problem.replace(/[.?]$/, ""), { parameter: "server" });
      }
      const first = await listedFirst();
      const answer = (await indexed()).find(query, { server, shown, addsTools });
      const fresh = answer.found.filter((tool) =>
        addsTools && !first.includes(tool) && !added.has(tool)
      );
      for (const tool of fresh) added.add(tool);
      return { verdict: "answer", query, ...answer, listChanged: fresh.length > 0 };
    }

    function call(args: unknown): Decision {
      const { name, arguments: given, ...others } = asObject(args);
      if (typeof name !== "string") {
        return refusal("missing-parameter", '"name" must name a tool', { parameter: "name" });
      }
      const decision = guard.decide(name, given);
      if (forApps.some((tool) => tool === decision.tool && guard.admits(tool))) {
        const problem = "only its app may call that tool";
        return refusal("value-not-allowed", problem, { parameter: "name" });
      }
      const [parameter] = Object.keys(others);
      if (parameter === undefined || decision.verdict === "outside") return decision;
      // Dropping it would run the tool without a limit that the model meant to set.
      const problem = `${quoted(parameter)} belongs in "arguments"`;
      return refusal("undeclared-parameter", problem, { tool: decision.tool, parameter });
    }

    async function decide(name: string, args?: unknown): Promise<Decision | SearchAnswer> {
      if (searches && name === FIND_TOOLS) return await find(args);
      return searches && name === CALL_TOOL ? call(args) : guard.decide(name, args);
    }

    return { mode: searches ? "search" : "all", tools, decide };
  };
}
