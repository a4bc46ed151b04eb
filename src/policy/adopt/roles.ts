// What each client may call today, as the lines of a role.
import { objectAt } from "../../clients/document.ts";
import {
  actionOn,
  onlyRules,
  type ToolAction,
  type ToolRule,
  toolRulesOn,
} from "../../clients/project/tool-rules.ts";
import type { Client } from "../../clients/types.ts";
import { groupBy } from "../../manifest/collections.ts";
import { globFor, matchesGlob } from "../../manifest/glob.ts";
import { mapValues, unlessEmpty, withoutAbsent } from "../../manifest/json.ts";
import { listSome } from "../../manifest/text.ts";
import { lockOf } from "../lock/start.ts";
import type { Lock } from "../lock/types.ts";
import { quoted } from "../shape.ts";
import type { Role } from "../types.ts";
import type { Host } from "./portable.ts";
import type { SurveyedEntry } from "./survey.ts";

/** The role of some clients that must share one, and what a reviewer should know of it. */
export interface AdoptedRole {
  role: Role;
  notes: string[];
}

const STRICTEST_FIRST: readonly ToolAction[] = ["deny", "ask", "allow"];
/** Stands for a tool that a server adds later. */
const LATER_TOOL = "\0";

/**
 * The role that allows what `clients` allow today on the managed `entries`. Where they differ, the
 * stricter rule holds.
 *
 * @param packed The tools of the pack that an entry's proxy enforces, where it has one.
 */
export function roleOfClients(
  clients: readonly Client[],
  entries: readonly SurveyedEntry[],
  locks: readonly Lock[],
  host: Host,
  packed: (entry: SurveyedEntry) => string[] | undefined,
): AdoptedRole {
  const lines: Record<ToolAction | "resources", string[]> = {
    allow: [],
    ask: [],
    deny: [],
    resources: [],
  };
  const notes = new Set<string>();
  const loaded = entries.filter(({ file }) => clients.some((one) => file.readers.includes(one)));
  for (const [server, ofServer] of groupBy(loaded, ({ server }) => server!)) {
    const lock = lockOf(locks, server);
    const locked = lock?.tools.map(({ name }) => name);
    const ruleSets = ofServer.flatMap((one) => {
      const kept = packed(one);
      const own = clients.filter((client) => one.file.readers.includes(client)).flatMap((client) =>
        toolRulesOn(client, one.file, one.entry, host).flatMap(({ file, personal, rules }) => {
          for (const note of lostRules(file, personal, rules, server, locked)) notes.add(note);
          return personal ? [] : [rules];
        })
      );
      for (const note of leftBehind(one)) notes.add(note);
      return kept === undefined ? own : [...own, onlyRules(kept, "its pack")];
    });
    const { patterns, isLimited } = patternsFor(ruleSets, locked);
    for (const [action, glob] of patterns) lines[action].push(`${server}/${glob}`);
    if (lock === undefined || lock.capabilities?.resources) lines.resources.push(server);
    const without = clients.filter((client) =>
      !ofServer.some(({ file }) => file.readers.includes(client))
    );
    if (without.length > 0) {
      notes.add(
        `${titlesOf(without)} will get ${server} too: clients that load the same file share a role`,
      );
    }
    if (clients.length > 1 && isLimited) {
      notes.add(
        `The limits on ${server} will hold for ${titlesOf(clients)} alike, since they share a role`,
      );
    }
  }
  return { role: withoutAbsent(mapValues(lines, unlessEmpty)), notes: [...notes] };
}

/** Some clients' names, for a sentence. */
export function titlesOf(clients: readonly Client[]): string {
  return clients.map(({ title }) => title).join(" and ");
}

/** Globs on one server's tools that say what the strictest of some sets of rules says. */
function patternsFor(
  ruleSets: readonly ToolRule[][],
  locked?: readonly string[],
): { patterns: [ToolAction, string][]; isLimited: boolean } {
  const action = (tool: string): ToolAction =>
    STRICTEST_FIRST.find((one) => ruleSets.some((rules) => actionOn(rules, tool) === one)) ??
      "allow";
  const globs = ruleSets.flat().flatMap(({ glob, partial }) => partial ? [] : glob ?? []);
  // Without a lock, the names in the rules are all that is known of the tools.
  const tools = locked ?? [...new Set([...globs.filter((glob) => glob !== "*"), LATER_TOOL])];
  const later = action(LATER_TOOL);
  const patterns: [ToolAction, string][] = [];
  for (const kind of STRICTEST_FIRST) {
    if (kind === "deny" && later === "deny") continue;
    // A stricter line beats this one, so a glob may take in stricter tools, and no looser ones.
    const fits = (tool: string): boolean =>
      STRICTEST_FIRST.indexOf(action(tool)) <= STRICTEST_FIRST.indexOf(kind) &&
      (later !== "deny" || action(tool) === kind);
    let left = tools.filter((tool) => action(tool) === kind);
    const wild = kind === "allow" ? [] : globs.filter((one) => /.\*|\*./.test(one));
    for (const glob of later === kind ? ["*", ...wild] : wild) {
      const matched = tools.filter((tool) => matchesGlob(glob, tool));
      if (!matched.some((tool) => left.includes(tool)) || !matched.every(fits)) continue;
      patterns.push([kind, glob]);
      left = left.filter((tool) => !matched.includes(tool));
    }
    for (const tool of left) {
      if (tool !== LATER_TOOL) patterns.push([kind, locked ? globFor(tool) : tool]);
    }
  }
  return { patterns, isLimited: tools.some((tool) => action(tool) !== "allow") };
}

/** Names the rules that the role does not take over. */
function lostRules(
  file: string,
  personal: boolean,
  rules: readonly ToolRule[],
  server: string,
  tools?: readonly string[],
): string[] {
  const limits = rules.filter(({ action }) => action !== "allow");
  const say = (some: readonly ToolRule[], what: string): string[] =>
    some.length === 0
      ? []
      : [`${file}: ${[...new Set(some.map(({ text }) => quoted(text)))].join(", ")} ${what}`];
  const renamed =
    `will stop matching: the tools get the names ${server}__TOOL, on the server "toolfit"`;
  if (personal) {
    return say(
      limits.filter(({ text }) => text !== "*"),
      `${renamed}. Your own settings are not copied, so rewrite that, or put it in the role`,
    );
  }
  const unmatched = limits.filter((rule) =>
    !rule.partial && rule.glob !== undefined && tools?.some(rule.matches) === false
  );
  return [
    ...say(
      limits.filter(({ partial }) => partial),
      `cannot be copied, and ${renamed}. Rewrite that, or put it under the role's "arguments"`,
    ),
    ...say(
      rules.filter(({ action, partial }) => action === "allow" && partial),
      `${renamed}. Rewrite that, or the client will ask before each call`,
    ),
    ...say(unmatched, `matches no tool of ${server}, and is not copied`),
  ];
}

/** Names the settings of an entry that have no place in the policy. */
function leftBehind({ file: { path, document, client }, entry }: SurveyedEntry): string[] {
  const copied =
    /^(type|transport(Type)?|command|args|env|environment|env_vars|cwd|(server|http)?url|(env_)?(http_)?headers|bearer_token_env_var|(en|dis)abled|(en|dis)abled_?tools|(in|ex)cludeTools)$/i;
  const keys = Object.keys(objectAt(document, entry.path))
    .filter((key) => !copied.test(key) && !(key === "tools" && client.supportedKeys.includes(key)));
  return keys.length === 0
    ? []
    : [`${path}: the policy has no place for ${listSome(keys, 8, quoted)} of ${entry.name}`];
}
