// A role from a task's words: every read, and the writes spelled out for a person to review.
import { profileTools } from "../../analysis/profile.ts";
import type { ActionRequest } from "../../language/requests.ts";
import { type Clause, readTask } from "../../language/task.ts";
import { inflectedVerbOf, reads } from "../../language/verbs.ts";
import { splitWords, stem } from "../../language/words.ts";
import { asObject, unlessEmpty, withoutAbsent } from "../../manifest/json.ts";
import { listSome } from "../../manifest/text.ts";
import { inputSchemaOf, type Tool } from "../../manifest/tool.ts";
import { createSelector } from "../../select/select.ts";
import type { Lock, LockedTool } from "../lock/types.ts";
import { declaredParameters } from "../role/declared.ts";
import { patternOf } from "../role/patterns.ts";
import { resolveRole } from "../role/resolve.ts";
import { quoted } from "../shape.ts";
import type { ArgumentRule, Policy, Role } from "../types.ts";
import type { AdoptedRole } from "./roles.ts";

type Rules = Record<string, ArgumentRule>;

/** The role for a task, over the locked tools of a policy's servers. */
export function roleOfTask(task: string, policy: Policy, locks: readonly Lock[]): AdoptedRole {
  const onlyReads: Policy = { ...policy, clients: {}, roles: { low: { risk: "low" } } };
  const { tools } = resolveRole(onlyReads, locks, "low");
  const { clauses, prohibitions } = readTask(task);
  const names = tools.map(({ name }) => splitWords(name).map(stem));
  const rules = tools.map(({ locked, access }, index) => {
    if (access === "allowed") return {};
    const forbidden = prohibitions.flatMap(({ parts }) => parts).flatMap((part) =>
      part.requests.filter((request) => isAbout(part, request, names[index], names))
    );
    return rulesFor(locked, forbidden, clauses.flatMap(({ requests }) => requests));
  });
  // Chosen as the rules leave them, so that one forbidden value does not cost a whole tool.
  const servers = [...new Set(tools.map(({ server }) => server))].map((server) => ({
    server,
    tools: profileTools({
      server,
      tools: tools.flatMap((tool, index) =>
        tool.server === server ? [withoutForbidden(tool.locked.definition, rules[index])] : []
      ),
    }),
  }));
  const { choices, notes } = createSelector(servers).select({ task });
  const removed = new Set(notes.prohibitions.flatMap((one) => one.tools));
  const [allow, deny]: string[][] = [[], []];
  const limits: Record<string, Rules> = {};
  tools.forEach(({ server, name, access, locked }, index) => {
    const pattern = patternOf({ server, name });
    if (!choices[index].selected) {
      if (access !== "denied" && [name, `${server}/${name}`].some((one) => removed.has(one))) {
        deny.push(pattern);
      }
      return;
    }
    // `risk` admits a read without the option that makes it write.
    const isIn = access === "allowed" ||
      (access === "narrowed" && !locked.parameters?.some(({ value }) => value !== undefined));
    if (isIn) return;
    allow.push(pattern);
    if (Object.keys(rules[index]).length > 0) limits[pattern] = rules[index];
  });
  const role: Role = {
    task,
    risk: "low",
    allow: unlessEmpty(allow),
    deny: unlessEmpty(deny),
    arguments: unlessEmpty(limits),
  };
  const held = notes.heldBack.map(({ server = servers[0].server, tool }) => `${server}/${tool}`);
  return {
    role: withoutAbsent(role),
    notes: [
      ...notes.prohibitions.map(({ phrase, meaning }) =>
        `${quoted(phrase)} was read as: ${meaning}`
      ),
      ...held.length === 0
        ? []
        : [`The task may also need ${listSome(held, 6)}: add what it does to "allow" or "ask"`],
      ...notes.unmatched.map((part) => `No tool was found for ${quoted(part)}`),
    ],
  };
}

/** Whether a prohibition is about a tool. One whose object no tool is named for is about all. */
function isAbout(
  { stems }: Clause,
  { object }: ActionRequest,
  name: readonly string[],
  all: readonly string[][],
): boolean {
  const objects = object.map((at) => stems[at]).filter((word) =>
    all.some((one) => one.includes(word))
  );
  return objects.length === 0 || objects.some((word) => name.includes(word));
}

/** Rules against the values that are forbidden, and the high-risk ones that are not asked for. */
function rulesFor(
  tool: LockedTool,
  forbidden: readonly ActionRequest[],
  wanted: readonly ActionRequest[],
): Rules {
  const isAmong = (words: string, requests: readonly ActionRequest[]): boolean => {
    const [word = ""] = splitWords(words);
    const verb = inflectedVerbOf(word) ?? inflectedVerbOf(word.replace(/ed$/, "ing"));
    return verb !== undefined && !reads(verb) &&
      requests.some(({ action, phrase }) => action === verb.action || phrase === verb.word);
  };
  const isOut = (name: string, value?: string): boolean =>
    isAmong(value ?? name, forbidden) || (!isAmong(value ?? name, wanted) &&
      tool.parameters?.some((one) =>
          one.name === name && one.value === value && one.risk === "high"
        ) === true);
  const properties = asObject(inputSchemaOf(tool.definition).properties);
  return Object.fromEntries(
    Object.entries(properties).flatMap(([name, schema]): [string, ArgumentRule][] => {
      const { required, defaultValue, types } = declaredParameters(tool.definition).get(name)!;
      const values = asObject(schema).enum;
      if (name.includes("|")) return [];
      if (!Array.isArray(values)) {
        const isSwitch = types.includes("boolean") ||
          tool.parameters?.some((one) => one.name === name);
        if (!isSwitch || !isOut(name)) return [];
        // Left out, a switch that is on by default would do what is forbidden.
        return required || defaultValue === true
          ? types.includes("boolean") ? [[name, { const: false }]] : []
          : [[name, false]];
      }
      const kept = values.filter((value) => typeof value !== "string" || !isOut(name, value));
      if (kept.length === values.length || kept.length === 0) return [];
      // A rule would make an optional parameter required.
      return [[name, required || defaultValue !== undefined ? { enum: kept } : false]];
    }),
  );
}

/** A definition without what the rules forbid. */
function withoutForbidden(tool: Tool, rules: Rules): Tool {
  if (Object.keys(rules).length === 0) return tool;
  const schema = inputSchemaOf(tool);
  const properties = Object.entries(asObject(schema.properties)).flatMap(([name, property]) => {
    if (!Object.hasOwn(rules, name)) return [[name, property]];
    const values = asObject(rules[name]).enum;
    return values === undefined ? [] : [[name, { type: asObject(property).type, enum: values }]];
  });
  return { ...tool, inputSchema: { ...schema, properties: Object.fromEntries(properties) } };
}
