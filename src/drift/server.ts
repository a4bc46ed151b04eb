import { type ProfileCache, Profiler } from "../analysis/profile.ts";
import { groupBy } from "../manifest/collections.ts";
import { fingerprint } from "../manifest/fingerprint.ts";
import type { Tool } from "../manifest/tool.ts";
import type { Effect, Manifest } from "../manifest/types.ts";
import { checkInstructions } from "../rules/check.ts";
import type { Waiver } from "../rules/types.ts";
import { quote } from "../schema/diff/pair.ts";
import {
  combinedDangers,
  dangerOf,
  gainsAbility,
  isSafetyError,
  type Judged,
  markDangers,
  newFindings,
} from "./dangers.ts";
import { changeOf, type Edit, markRisky, textEdit } from "./edit.ts";
import { sortChanges } from "./order.ts";
import { findRenames } from "./renames.ts";
import type { ChangedParts } from "./changed-parts.ts";
import { diffDefinitions } from "./tool.ts";
import type { Change } from "./types.ts";

/** What was kept of a server, with any secrets redacted. */
export interface Kept {
  names: readonly string[];
  tools: readonly Tool[];
  instructions?: string;
  effects?: Record<string, Effect>;
  waivers?: readonly Waiver[];
}

/** Explains how a server differs from what was kept of it. */
export class ServerDiff {
  readonly #saved: Map<string, Tool[]>;
  readonly #current: Map<string, Tool[]>;
  readonly #renames: Map<string, string>;
  readonly #waivers: readonly Waiver[];
  readonly #fresh: Tool[];
  readonly #cache: ProfileCache;
  #before?: Profiler;
  #now?: Profiler;

  constructor(
    readonly kept: Kept,
    readonly today: Manifest,
    readonly stale: ChangedParts,
    cache: ProfileCache,
  ) {
    this.#cache = cache;
    this.#saved = groupBy(kept.tools, ({ name }) => name);
    this.#current = groupBy(today.tools, ({ name }) => name);
    const known = stale.had ?? new Set(kept.names);
    this.#fresh = [...this.#current].flatMap(([name, [tool]]) => known.has(name) ? [] : [tool]);
    const gone = [...this.#saved].flatMap(([name, [tool]]) =>
      this.#current.has(name) ? [] : [tool]
    );
    // A tool that an incomplete list lacks may be on a page that never came.
    this.#renames = findRenames(today.incomplete === undefined ? gone : [], this.#fresh);
    this.#waivers = (kept.waivers ?? []).map((waiver) => (
      { ...waiver, tool: this.#renames.get(waiver.tool) ?? waiver.tool }
    ));
  }

  /** The changes, most dangerous first. */
  explain(): Change[] {
    const drift = this.kept.names.flatMap((name) => this.#changesTo(name));
    this.#markCombinedDangers(drift);
    return sortChanges([...this.#instructions(), ...drift, ...this.#additions()]);
  }

  #changesTo(name: string): Change[] {
    const newName = this.#renames.get(name);
    const [saved, current] = [this.#saved.get(name), this.#today(name)];
    if (current === undefined) {
      const [verdict, message] = this.today.incomplete === undefined
        ? ["breaking", "tool is missing"] as const
        : ["unknown", "tool is not in the part of the list that was read"] as const;
      return [changeOf(name, "removed", { verdict, path: "", message })];
    }
    const edits: Edit[] = [];
    if (newName !== undefined) {
      const message = `tool renamed to ${quote(newName)}`;
      edits.push({ verdict: "breaking", path: "/name", message, before: name, after: newName });
    }
    const isStale = newName !== undefined || this.stale.changed.has(name);
    if (saved === undefined) edits.push(...duplicateEdits(1, current));
    else if (isStale) this.#diffNamed(saved, current, edits);
    if (isStale && edits.length === 0) {
      const message = "fingerprint differs, in a part that the pack does not show";
      edits.push({ verdict: "unknown", path: "", message });
    }
    return edits.map((edit) =>
      changeOf(name, edit.path === "/name" && newName ? "renamed" : "changed", edit)
    );
  }

  /** Compares the definitions that share a name, nearly always one on each side. */
  #diffNamed(saved: Tool[], current: Tool[], edits: Edit[]): void {
    const [old, now] = saved.length + current.length === 2
      ? [saved, current]
      : [without(saved, current), without(current, saved)];
    old.slice(0, now.length).forEach((before, index) => {
      const own = [...edits.splice(0, index === 0 ? 1 : 0), ...diffDefinitions(before, now[index])];
      markDangers(own, judged(this.before, before), judged(this.now, now[index]), this.#waivers);
      for (const edit of own) edits.push(edit);
    });
    for (const edit of duplicateEdits(saved.length, current)) {
      for (const duplicate of now.slice(old.length)) this.#markAttacks(edit, duplicate);
      edits.push(edit);
    }
  }

  /** Adds what the tools can now do together to a change that gave one of them a new ability. */
  #markCombinedDangers(drift: readonly Change[]): void {
    const cause = drift.find(({ tool }) => {
      const [old, now] = [this.#saved.get(tool)?.[0], this.#today(tool)?.[0]];
      return old && now && gainsAbility(this.before.classOf(old), this.now.classOf(now));
    });
    if (cause === undefined) return;
    const old = this.kept.tools.map((tool) => this.before.profile(tool));
    const now = this.kept.names.flatMap((name) => this.#today(name) ?? [])
      .map((tool) => this.now.profile(tool));
    for (const danger of combinedDangers(this.today, old, now, this.#waivers)) {
      markRisky(cause, danger);
    }
  }

  /** Today's definitions of a kept tool, under whichever name it has now. */
  #today(name: string): Tool[] | undefined {
    return this.#current.get(this.#renames.get(name) ?? name);
  }

  #instructions(): Change[] {
    if (!this.stale.instructions) return [];
    const [before, after] = [this.kept.instructions, this.today.instructions];
    const edit = textEdit("/instructions", "instructions", before, after);
    if (before === after) edit.message += ", in a part that the pack does not show";
    const [old, now] = [before, after].map((text) => checkInstructions(text ?? ""));
    for (const finding of newFindings(old, now, this.#waivers)) markRisky(edit, dangerOf(finding));
    return [changeOf("", "changed", edit)];
  }

  /** The new tools. Those that run code are first, since a report may name only a few. */
  #additions(): Change[] {
    if (this.stale.had === undefined) return [];
    const renamed = new Set(this.#renames.values());
    const added = this.#fresh.filter(({ name }) => !renamed.has(name));
    const runsCode = (tool: Tool): number => Number(this.now.classOf(tool).exposure.runsCode);
    return added.sort((a, b) => runsCode(b) - runsCode(a)).map((tool) => {
      const { risk } = this.now.classOf(tool);
      const edit: Edit = {
        verdict: "compatible",
        path: "",
        message: `new ${risk}-risk tool`,
        risk,
      };
      this.#markAttacks(edit, tool);
      return changeOf(tool.name, "added", edit);
    });
  }

  #markAttacks(edit: Edit, tool: Tool): void {
    for (const finding of newFindings([], this.now.findingsOf(tool), this.#waivers)) {
      if (isSafetyError(finding)) markRisky(edit, dangerOf(finding));
    }
  }

  /** Judges today's tools. */
  get now(): Profiler {
    if (this.#now !== undefined) return this.#now;
    const effects = Object.entries(this.kept.effects ?? {})
      .map(([name, effect]) => [this.#renames.get(name) ?? name, effect]);
    const options = { effects: Object.fromEntries(effects) };
    return this.#now = new Profiler(this.today, options, this.#cache);
  }

  /** Judges the saved ones. A class depends on the other tools; today's stand in for those not kept. */
  get before(): Profiler {
    if (this.#before !== undefined) return this.#before;
    const { tools, effects } = this.kept;
    const fresh = new Set(
      this.stale.had ? this.#fresh.map(({ name }) => name) : this.#renames.values(),
    );
    const others = this.today.tools.filter(({ name }) =>
      !this.#saved.has(name) && !fresh.has(name)
    );
    return this.#before = new Profiler({ tools: [...tools, ...others] }, { effects }, this.#cache);
  }
}

function judged(profiler: Profiler, tool: Tool): Judged {
  return { classification: profiler.classOf(tool), findings: () => profiler.findingsOf(tool) };
}

/** The edit, if the number of definitions under one name is not what it was. */
function duplicateEdits(before: number, { length: after }: readonly Tool[]): Edit[] {
  if (before === after) return [];
  const message = `definitions under this name ${before} → ${after}`;
  const edit = { path: "", before, after };
  if (after < before) return [{ ...edit, verdict: "unknown", message }];
  return [{ ...edit, verdict: "risky", message: `${message}, and a client may use any` }];
}

/** The tools of one list that the other has no equal for, counting repeats. */
function without(tools: readonly Tool[], others: readonly Tool[]): Tool[] {
  const spare = groupBy(others, fingerprint);
  return tools.filter((tool) => spare.get(fingerprint(tool))?.pop() === undefined);
}
