// It loads the classifier and the rules, so import it only to lock.
import { profileTools } from "../../analysis/profile.ts";
import { groupBy } from "../../manifest/collections.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { fingerprintsByName } from "../../manifest/fingerprint.ts";
import { mapStrings, sortedJson, unlessEmpty, withoutAbsent } from "../../manifest/json.ts";
import type { Tool } from "../../manifest/tool.ts";
import { RISKS } from "../../manifest/types.ts";
import { classifierFor, conventionsOf } from "../../risk/classify.ts";
import { readDefinition } from "../../risk/definition.ts";
import { secretNamed } from "../../risk/exposure.ts";
import { narrowingOf, pathParameters } from "../../risk/narrowing.ts";
import type { Classification } from "../../risk/types.ts";
import { checkServer } from "../../rules/check.ts";
import { countTokens } from "../../tokens/count.ts";
import { listedDefinition, narrowingRules } from "../role/listing.ts";
import { quoted } from "../shape.ts";
import type { ServerEntry } from "../types.ts";
import { byName, type LiveServer, schemaFingerprints, textFingerprints } from "./compare.ts";
import { isCurrent, lockedEntry, packageOf } from "./start.ts";
import type { Lock, LockedTool, PinnedClass } from "./types.ts";

/** What a lock is made from, beside the server's own answers. */
export interface LockOptions {
  /** The server's name in the policy. */
  server: string;
  /** Its entry in the policy, with variables unexpanded. */
  entry: ServerEntry;
  /** The version that `npx` or `uvx` ran. By default, the exact one that the entry names. */
  packageVersion?: string;
  /** The lock to be replaced. A tool that has not changed keeps its class from there. */
  previous?: Lock;
  /** Takes secrets out of the server's text, after fingerprints are taken. */
  redact?: (text: string) => string;
}

/**
 * Records what a server is now, with each tool's class. `createGuard` has an example.
 *
 * @throws {ToolfitError} `incomplete-list`, when the server's list is not whole.
 */
export function createLock(live: LiveServer, options: LockOptions): Lock {
  const { server, entry, previous, redact } = options;
  if (live.incomplete !== undefined) {
    throw new ToolfitError(`Cannot lock ${quoted(server)}: ${live.incomplete}`, {
      code: "incomplete-list",
      remedy: "Lock it when it gives its whole list of tools",
    });
  }
  const clean = <T>(value: T): T => redact === undefined ? value : mapStrings(value, redact);
  const schemaOnly = entry.pin === "schema";
  const named = packageOf(entry);
  const version = options.packageVersion ?? named?.version;
  // Another machine's wording must not rewrite the lock. A new release's may.
  const keepsText = schemaOnly && previous !== undefined && isCurrent(previous, entry) &&
    previous.package?.version === version &&
    previous.serverInfo?.version === live.serverInfo?.version;

  const sent = byName(live.tools);
  const hashes = fingerprintsByName(sent);
  const schemaHashes = schemaOnly ? schemaFingerprints(sent) : undefined;
  const classify = classifierFor(conventionsOf(clean(sent)));
  const before = new Map(previous?.tools.map((tool) => [tool.name, tool]));
  const tools = [...groupBy(sent, ({ name }) => name)].map(([name, twins]): LockedTool => {
    const [fingerprint, schemaFingerprint] = [hashes.get(name)!, schemaHashes?.get(name)];
    const old = before.get(name);
    if (old !== undefined && keepsText && old.schemaFingerprint === schemaFingerprint) return old;
    const unchanged = old?.fingerprint === fingerprint ? old : undefined;
    const definition = unchanged?.definition ?? clean(twins[0]);
    const { effect, risk, evidence, secrets, parameters, narrowed, paths } = unchanged ??
      pinnedClass(clean(twins), classify);
    return withoutAbsent({
      name: definition.name,
      ...{ effect, risk, evidence, secrets, parameters, narrowed, paths },
      tokens: countTokens(definition),
      ...{ fingerprint, schemaFingerprint, definition },
    });
  });

  const fingerprints = textFingerprints(live, schemaOnly);
  const instructions = keepsText ? previous.instructions : clean(live.instructions);
  const prompts = previous?.fingerprints.prompts === fingerprints.prompts &&
      (keepsText || !schemaOnly)
    ? previous.prompts
    : clean(live.prompts?.length ? byName(live.prompts) : undefined);
  const manifest = { server, instructions, tools: tools.map(({ definition }) => definition) };
  return withoutAbsent({
    kind: "toolfit-lock",
    version: 1,
    server,
    entry: sorted(lockedEntry(entry)),
    package: named && version !== undefined ? { name: named.name, version } : undefined,
    serverInfo: live.serverInfo && sorted(clean(live.serverInfo)),
    capabilities: live.capabilities && sorted(clean(live.capabilities)),
    instructions,
    prompts,
    fingerprints,
    findings: checkServer({ manifest, tools: profileTools(manifest) })
      .filter(({ severity }) => severity === "error"),
    tools,
  });
}

function sorted<T>(value: T): T {
  return JSON.parse(sortedJson(value));
}

function pinnedClass(twins: Tool[], classify: (tool: Tool) => Classification): PinnedClass {
  // The server may run any of the tools that share a name, so the name has the worst class.
  const [{ tool, effect, risk, parameters, narrowed }] = twins
    .map((tool) => ({ tool, ...narrowingOf(tool, classify) }))
    .sort((a, b) => RISKS.indexOf(b.risk) - RISKS.indexOf(a.risk));
  const narrows = twins.length === 1 && narrowed.length > 0;
  return {
    effect,
    risk,
    evidence: classify(tool).evidence[0],
    secrets: secretNamed(readDefinition(tool)) === undefined ? undefined : true,
    parameters: narrows ? parameters : undefined,
    narrowed: !narrows ? undefined : narrowed.map((level) => {
      const rules = narrowingRules(tool, parameters, level.risk, []);
      return { ...level, tokens: countTokens(listedDefinition(tool, rules)) };
    }),
    paths: unlessEmpty([...new Set(twins.flatMap(pathParameters))]),
  };
}
