// Packs as roles.
import { own, withoutAbsent } from "../../manifest/json.ts";
import { listSome } from "../../manifest/text.ts";
import type { Effect } from "../../manifest/types.ts";
import type { Pack } from "../../pack/types.ts";
import type { Waiver } from "../../rules/types.ts";
import { lockOf } from "../lock/start.ts";
import type { Lock } from "../lock/types.ts";
import { patternOf } from "../role/patterns.ts";
import type { AdoptedRole } from "./roles.ts";
import type { SurveyedEntry } from "./survey.ts";

/** A pack of the project. */
export interface PackFile {
  /** Its path from the project's folder, with forward slashes. */
  path: string;
  pack: Pack;
}

/** The role for a pack at this path. The packs of one folder share one. */
export function packRoleName(path: string): string {
  const [name, folder] = path.split("/").reverse();
  if (folder === undefined) return name.replace(/(\.pack)?\.json$/, "") || "pack";
  return folder === ".toolfit" ? "packs" : folder;
}

/** The role that allows the tools of some packs, and the overrides that those hold. */
export function roleOfPacks(
  packs: readonly PackFile[],
  entries: readonly SurveyedEntry[],
  locks: readonly Lock[],
): AdoptedRole & { effects: [string, Effect][]; waivers: Waiver[] } {
  const [allow, notes]: string[][] = [[], []];
  const effects: [string, Effect][] = [];
  const waivers: Waiver[] = [];
  for (const { path, pack } of packs) {
    const { file = "", server: name = pack.server } = pack.source?.config ?? {};
    const named = entries.filter(({ entry, server }) =>
      server !== undefined && entry.name === name
    );
    const server = (named.find((one) => one.file.path === file) ?? named[0])?.server;
    if (server === undefined) {
      notes.push(`${path} is in no role, since the policy has no server ${pack.server}`);
      continue;
    }
    const lock = lockOf(locks, server);
    const has = (tool: string): boolean => lock?.tools.some(({ name }) => name === tool) ?? true;
    // The pack pinned a definition, so a role must not let another in under its name.
    const isSame = (tool: string): boolean =>
      lock?.tools.some(({ name, fingerprint }) =>
        name === tool && fingerprint === own(pack.fingerprints.tools, tool)
      ) ?? true;
    const kept = [...new Set(pack.tools.map(({ name }) => name))];
    allow.push(...kept.filter(isSame).map((name) => patternOf({ server, name })));
    const changed = kept.filter((tool) => !isSame(tool));
    if (changed.length > 0) {
      const names = listSome(changed, 8);
      notes.push(
        `${path}: changed or gone since it was packed, and so left out of its role: ${names}`,
      );
    }
    for (const [tool, effect] of Object.entries(pack.overrides.effects ?? {})) {
      if (has(tool) && !changed.includes(tool)) effects.push([`${server}/${tool}`, effect]);
    }
    for (const waiver of pack.overrides.waivers ?? []) {
      if (waiver.tool === "*" || has(waiver.tool)) {
        waivers.push({ ...waiver, tool: `${server}/${waiver.tool}` });
      }
    }
  }
  const tasks = new Set(packs.map(({ pack }) => pack.options.task));
  const task = tasks.size === 1 ? [...tasks][0] : undefined;
  return { role: withoutAbsent({ task, allow: [...new Set(allow)] }), notes, effects, waivers };
}
