// What the clients' filters have in common.
import { ToolfitError } from "../manifest/errors.ts";
import { formatJson, type JsonObject } from "../manifest/json.ts";
import { listSome } from "../manifest/text.ts";
import type { Pack } from "../pack/types.ts";
import { valueAt } from "./document.ts";
import type { ClientFilter, FilterPlace, FilterSetting, ToolFilter, ToolLists } from "./types.ts";

/** Used in place of an empty allow list, which some clients read as "everything". */
const NO_TOOL = "(this pack keeps no tool)";

/** The names in a pack. */
export function toolFilterOf(pack: Pack, server: string): ToolFilter {
  const kept = new Set(pack.tools.map(({ name }) => name));
  const spec = pack.source?.spec;
  return {
    server,
    kept: [...kept],
    dropped: Object.keys(pack.fingerprints.tools).filter((name) => !kept.has(name)),
    url: spec?.transport === "stdio" ? undefined : spec?.url,
  };
}

/** The kept names, for a list that must not be empty. */
export function nonEmptyAllowList({ kept }: ToolFilter): string[] {
  return kept.length === 0 ? [NO_TOOL] : kept;
}

/** A name as clients show it to a model. It can no longer hold a wildcard. */
export function sanitizeName(name: string): string {
  return name.replace(/[^A-Za-z0-9_-]/g, "_");
}

/** Refuses kept names that this client would read as a pattern for many tools. */
export function assertNoWildcard({ server, kept }: ToolFilter, title: string): void {
  const name = [server, ...kept].find((name) => name.includes("*"));
  if (name !== undefined) {
    throw unsupportedFilter(`${title} would read the name "${name}" as a wildcard`);
  }
}

/** The error for a client filter that cannot allow exactly the pack's tools. */
export function unsupportedFilter(cause: string): ToolfitError {
  return new ToolfitError(cause, {
    code: "filter-cannot-hold",
    remedy: "Put toolfit in front of the server: toolfit pack <config> --apply --proxy",
  });
}

/** Warns that a deny list allows tools that the server adds later. */
export function denyListNote(title: string): string {
  return `${title} hides tools by a deny list, so a tool that the server adds later is allowed: ` +
    "run `toolfit replay --fail-on added` in CI";
}

/** Names the kept tools that the client still hides, if any. */
export function hiddenToolNotes(names: readonly string[], cause: string): string[] {
  if (names.length === 0) return [];
  return [`Kept, but hidden ${cause}: ${listSome(names, 5)}`];
}

/** Names the kept tools that cannot be told from a dropped one once the client has renamed both. */
export function collisionNotes(
  { kept, dropped }: ToolFilter,
  rename: (name: string) => string = sanitizeName,
): string[] {
  const hidden = new Set(dropped.map(rename));
  return hiddenToolNotes(
    kept.filter((name) => hidden.has(rename(name))),
    "since the client gives a dropped tool the same name",
  );
}

/**
 * The filter of a client whose entries list their tools. It takes the place of the user's allowlist.
 *
 * @param listed The names to write for a pack. It refuses those that would be misread.
 */
export function listFilter(
  title: string,
  destination: string,
  lists: ToolLists,
  listed: (filter: ToolFilter) => string[] = ({ kept }) => kept,
): ClientFilter {
  const { allow, deny } = lists;
  const hiddenBy = (
    key: string | undefined,
    { entry, document }: FilterPlace,
    tool: string,
  ): boolean => {
    const list = key && valueAt(document, [...entry, key]);
    return Array.isArray(list) && (list.includes(tool) || list.includes("*")) === (key === deny);
  };
  return {
    destination,
    lists,
    hides: (_server, place) => (tool) =>
      hiddenBy(allow, place, tool) || hiddenBy(deny, place, tool),
    plan(filter, target) {
      const keptButIn = (key?: string): string[] =>
        filter.kept.filter((tool) => hiddenBy(key, target, tool));
      const notes = hiddenToolNotes(keptButIn(deny), `in ${title} by the entry's own "${deny}"`);
      if (allow !== undefined) {
        const gained = listSome(keptButIn(allow), 5);
        if (gained) {
          notes.push(`The pack replaces your "${allow}" of ${filter.server}, which hid: ${gained}`);
        }
        return { setting: { path: target.entry, members: [[allow, listed(filter)]] }, notes };
      }
      // "*" may stand for every tool, the kept ones included.
      if (filter.kept.length > 0 && filter.dropped.includes("*")) {
        throw unsupportedFilter(`${title} would read the name "*" as a wildcard`);
      }
      return {
        setting: { path: [...target.entry, deny], items: filter.dropped },
        notes: [denyListNote(title), ...notes],
      };
    },
  };
}

/** A JSON document that holds just these settings. */
export function settingsJson(settings: readonly FilterSetting[]): string {
  // Without a prototype, "__proto__" is a key like any other.
  const root: JsonObject = Object.create(null);
  for (const setting of settings) {
    const steps = setting.path.map(String);
    const list = "items" in setting ? steps.pop()! : "";
    let object = root;
    for (const step of steps) object = (object[step] ??= Object.create(null)) as JsonObject;
    if ("items" in setting) object[list] = [object[list] ?? [], setting.items].flat();
    else for (const [key, value] of setting.members) object[key] = value;
  }
  return formatJson(root);
}
