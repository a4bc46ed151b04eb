// OpenCode's permissions. It merges its files key by key, an agent's rules follow the others, and
// the last rule that matches a tool wins.
import { matchesGlob } from "../../manifest/glob.ts";
import { asObject, isObject, type JsonObject, mapValues } from "../../manifest/json.ts";
import { objectAt, valueAt } from "../document.ts";
import {
  collisionNotes,
  denyListNote,
  hiddenToolNotes,
  sanitizeName,
  unsupportedFilter,
} from "../filter.ts";
import { hasHome, matchingPaths, projectFolders, readAt, samePath, xdgFolder } from "../paths.ts";
import type { ClientFilter, ConfigSource, FilterPlan, FilterTarget, ToolFilter } from "../types.ts";

/** Its own permissions that a server's `name_*` could match. */
const BUILT_IN = ["external_directory", "doom_loop", "apply_patch", "plan_enter", "plan_exit"];
const OVERRULED_ELSEWHERE =
  "Another project's permissions can overrule this filter in OpenCode: --proxy holds everywhere";

export const permissionFilter: ClientFilter = {
  destination: "opencode.json, after any permissions that it has",
  exportNote:
    "Its allow rules overrule your own, and an agent's rules overrule it: --apply checks both",
  plan,
  hides(server, { document }) {
    const actionOf = actions([document]);
    return (tool) => actionOf(`${sanitizeName(server)}_${sanitizeName(tool)}`) === "deny";
  },
};

function plan(
  filter: ToolFilter,
  { document, servers, entry, source }: FilterTarget,
): FilterPlan {
  if (typeof document.permission === "string" || entry.length > 2) {
    throw unsupportedFilter("OpenCode's permissions are in a form that toolfit cannot add to");
  }
  const prefix = `${sanitizeName(filter.server)}_`;
  const keyOf = (name: string): string => prefix + sanitizeName(name);
  const denied = new Set(filter.dropped.map(keyOf));
  const kept = [...new Set(filter.kept.map(keyOf))].filter((key) => !denied.has(key));

  const layers = source === undefined ? [document] : layersAround(source, document);
  const withRules = (members: [string, unknown][]): JsonObject[] => {
    const permission = { ...objectAt(document, ["permission"]), ...Object.fromEntries(members) };
    return layers.map((layer) => layer === document ? { ...document, permission } : layer);
  };
  const others = [...servers, ...Object.keys(merged(layers, ["mcp"]))]
    .filter((name) => name !== filter.server).map((name) => `${sanitizeName(name)}_`);
  const [inEffect, inThisFile] = [actions(layers), actions([document])];
  // A wildcard also hides tomorrow's tools, but needs a rule for each kept one. That must neither
  // overrule the user's rules nor copy them from another file, where they may change.
  const takesWildcard = !others.some((other) => prefix.startsWith(other)) &&
    ![...others, ...BUILT_IN, ...Object.keys(merged(layers, ["permission"]))].some((name) =>
      name.startsWith(prefix)
    ) &&
    kept.every((key) => inEffect(key) === inThisFile(key));
  const members: [string, unknown][] = takesWildcard
    ? [[`${prefix}*`, "deny"], ...kept.map((key): [string, unknown] => [key, inEffect(key)])]
    : [...denied].map((key) => [key, "deny"]);

  const agents = Object.keys(merged(layers, ["agent"]));
  for (const agent of [undefined, ...agents]) {
    const actionOf = actions(withRules(members), agent);
    const exposed = [...denied].find((key) => actionOf(key) !== "deny");
    if (exposed === undefined) continue;
    const rule = agent === undefined
      ? "A later permission"
      : `A rule of OpenCode's agent "${agent}"`;
    throw unsupportedFilter(`${rule} would let ${exposed} back in`);
  }
  const lost = filter.kept.filter((name) => inEffect(keyOf(name)) === "deny");
  return {
    setting: { path: ["permission"], members },
    notes: [
      ...takesWildcard ? [] : [denyListNote("Here OpenCode")],
      ...collisionNotes(filter),
      ...hiddenToolNotes(lost, "by your own rules"),
      ...source?.inProject === false ? [OVERRULED_ELSEWHERE] : [],
    ],
  };
}

/** Every config that OpenCode loads with this one, the one that wins last. */
function layersAround(
  { context, file, project, readOther }: ConfigSource,
  own: JsonObject,
): JsonObject[] {
  const projects = projectFolders({ ...context, cwd: project });
  const user = hasHome(context) ? [`${xdgFolder(context)}/opencode`] : [];
  const hidden = [...projects, context.home ?? []].flat().map((folder) => `${folder}/.opencode`);
  const filesIn = (folder: string): string[] =>
    ["json", "jsonc"].map((end) => `${folder}/opencode.${end}`);
  const files = [
    ...user.flatMap((folder) => [`${folder}/config.json`, ...filesIn(folder)]),
    ...[context.env("OPENCODE_CONFIG") ?? []].flat(),
    ...[...projects.toReversed(), ...hidden].flatMap(filesIn),
  ];
  const isOwn = (path: string): boolean => samePath(context, path, file);
  const agentFiles = [...user, ...hidden].flatMap((folder) =>
    ["agent", "agents", "mode", "modes"].flatMap((name) =>
      matchingPaths(context, `${folder}/${name}/*.md`)
    )
  );
  return [
    ...files.map((path) => isOwn(path) ? own : readOther(path)),
    ...files.some(isOwn) ? [] : [own],
    ...agentFiles.map((path) => ({
      agent: { [path.replace(/^.*\/|\.md$/g, "")]: frontMatterRules(readAt(context, path) ?? "") },
    })),
  ].flatMap((layer: JsonObject) => isObject(layer.mode) ? [layer, { agent: layer.mode }] : [layer]);
}

/** The `tools` and `permission` of an agent's Markdown file, without the rules nested in those. */
function frontMatterRules(text: string): JsonObject {
  const [, head = ""] = /^---\s*?\n([^]*?\n)---/.exec(text) ?? [];
  const sections = head.matchAll(/^(tools|permission):(.*)\r?\n((?:[ \t#].*\r?\n|\r?\n)*)/gm);
  return Object.fromEntries(Array.from(sections, ([, key, inline, block]) => {
    const indent = /^[ \t]+(?=[^\s#])/m.exec(block)?.[0] ?? "";
    const lines = block.split("\n").filter((line) => /^\S/.test(line.slice(indent.length)));
    const rules = [inline.replace(/^\s*(?=\w)/, "*: "), ...lines].join("\n").replace(/#.*/g, "")
      .matchAll(/([\w*?-]+)["']?: +["']?(\w+)/g);
    const pairs = Array.from(rules, ([, name, value]) => [name, value !== "false" && value]);
    return [key, Object.fromEntries(pairs)];
  }));
}

/** The object at `path`, over all layers. A key keeps its first place and takes its last value. */
function merged(layers: readonly JsonObject[], path: string[]): JsonObject {
  return Object.fromEntries(layers.flatMap((layer) => {
    const value = valueAt(layer, path);
    return typeof value === "string" ? [["*", value]] : Object.entries(asObject(value));
  }));
}

/** Tells what the rules say of a tool. The older `tools` switches come before the permissions. */
function actions(layers: readonly JsonObject[], agent?: string): (key: string) => unknown {
  const rules = [[], ...agent === undefined ? [] : [["agent", agent]]].flatMap((path) =>
    Object.entries({
      ...mapValues(merged(layers, [...path, "tools"]), (on) => on ? "allow" : "deny"),
      ...merged(layers, [...path, "permission"]),
    })
  ).map(([pattern, action], rank) => ({ pattern, action, rank }));
  const exact = new Map(rules.map((rule) => [rule.pattern, rule]));
  const wild = rules.filter(({ pattern }) => /[*?]/.test(pattern));
  return (key) => {
    const named = exact.get(key);
    const matched = wild.findLast(({ pattern }) => matchesGlob(pattern, key));
    return ((named?.rank ?? -1) > (matched?.rank ?? -1) ? named : matched)?.action ?? "allow";
  };
}
