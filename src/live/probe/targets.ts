// Turns the arguments of `probe` into servers. Only this command reads a bare word as an npm
// package, further words as the server's arguments, and batch files.
import { dirname, isAbsolute, join, resolve } from "node:path";
import { ToolfitError, usageError } from "../../manifest/errors.ts";
import { isObject } from "../../manifest/json.ts";
import type { ServerSpec } from "../../manifest/server.ts";
import type { BatchEntry } from "../../probe/batch.ts";
import { ServerError } from "../failure.ts";
import { readText, statOf } from "../files.ts";
import { isPermitted } from "../permissions.ts";
import { secretsAmong } from "../secrets.ts";
import {
  isUrl,
  type SourceContext,
  type SourceOptions,
  typedVariables,
} from "../sources/options.ts";
import { pickServer } from "../sources/pick.ts";
import { assertHeadersHaveOneOrigin, withSecretsHidden } from "../sources/secrets.ts";
import { commandSpec, npmSpec, typedSource, typedSpec } from "../sources/typed.ts";
import type { BrokenSource, LiveSource, Source } from "../sources/types.ts";
import { warnOfUnset } from "../sources/usage-hints.ts";
import { assertIsServerName } from "./usage-hints.ts";

/** A server to probe. `label` is the target as it was written, and `batch` its entry in a file. */
export type ProbeTarget = (LiveSource | BrokenSource) & { label?: string; batch?: BatchEntry };

/** The servers to probe, and whether they are reported as a batch, however few they are. */
export interface ProbeTargets {
  servers: ProbeTarget[];
  isBatch: boolean;
}

type Flags = SourceOptions & { list?: string };

const PACKAGE = /^(@[\w.-]+\/)?\w[\w.-]*(@[^/\s]+)?$/;
const DATA_FILE = /\.(json[c5l]?|toml|ya?ml|txt)$/i;

/** Finds the servers that the command line names. Nothing is started. */
export async function findTargets(
  context: SourceContext,
  [target, ...operands]: readonly string[],
  flags: Flags,
): Promise<ProbeTargets> {
  const args = [...operands, ...context.serverWords];
  const named = [target, flags.config, flags.list].filter((word) => word !== undefined);
  if (named.length > 1 || (named.length === 0 && args.length === 0)) {
    throw usageError(
      named.length > 1
        ? "More than one of a target, --config and --list was given"
        : "No server was given",
      "Name an npm package, a script, a URL, a config or -- command; or several with --list FILE",
    );
  }
  if (target !== undefined) assertIsServerName(target, args);
  if (named.length === 0 || (target !== undefined && !namesFile(target, flags))) {
    const server = targetOrError(
      target ?? args[0],
      () =>
        typedSource(target === undefined ? commandSpec(args) : specOf(target, args, flags), flags),
    );
    return { servers: hideSecrets(context, [{ ...server, label: target }], flags), isBatch: false };
  }
  const [file] = named;
  if (args.length > 0) {
    throw usageError(
      `${file} takes no server arguments`,
      "Put them in that file, or name one server",
    );
  }
  const entries = await readBatch(file, flags);
  const servers = entries === undefined
    ? await fromConfig(context, file, flags)
    : await fromBatch(context, pickServer(entries, flags.server, file), file, flags);
  const isOnePack = entries === undefined && servers.length === 1 && !servers[0].config &&
    !statOf(file)?.isDirectory;
  return { servers, isBatch: flags.server === undefined && !isOnePack };
}

function namesFile(target: string, flags: Flags): boolean {
  if (typedSpec(target, [], flags) !== undefined || isNodeProject(target)) return false;
  return statOf(target) !== undefined || DATA_FILE.test(target) || !PACKAGE.test(target);
}

function isNodeProject(folder: string): boolean {
  return /^\.|[\\/]/.test(folder) && statOf(join(folder, "package.json")) !== undefined;
}

function specOf(target: string, args: readonly string[], flags: SourceOptions): ServerSpec {
  if (target.startsWith("@") && PACKAGE.test(target)) return npmSpec(target, args);
  const spec = typedSpec(target, args, flags) ??
    (isNodeProject(target) ? commandSpec(["node", target, ...args]) : undefined);
  if (spec === undefined && PACKAGE.test(target)) return npmSpec(target, args);
  const isLocal = !isUrl(target) && !target.startsWith("npm:");
  if (isLocal && isPermitted({ name: "read", path: target }) && statOf(target) === undefined) {
    throw new ServerError(`There is no file ${target}`, {
      code: "script-not-found",
      remedy: "Check the path, and build the server first if it needs building",
    });
  }
  if (spec !== undefined) return spec;
  throw usageError(`Cannot tell how to start ${target}`, "Name a script, an npm package or a URL");
}

/** One bad server does not stop the others. */
function targetOrError(name: string, find: () => LiveSource): ProbeTarget {
  try {
    return find();
  } catch (error) {
    if (error instanceof ToolfitError) return { kind: "broken", name, error };
    throw error;
  }
}

function hideSecrets(context: SourceContext, servers: ProbeTarget[], flags: Flags): ProbeTarget[] {
  const sources = withSecretsHidden(context, servers, flags);
  return servers.map((server, index) => ({ ...server, ...sources[index] as ProbeTarget }));
}

async function readBatch(file: string, flags: Flags): Promise<BatchEntry[] | undefined> {
  if (flags.list !== undefined) {
    return (await import("../../probe/list.ts")).parseList(readText(file), file);
  }
  // A pipe can be read only once, and is left to the reader of configs and packs.
  if (!statOf(file)?.isFile) return undefined;
  const text = readText(file);
  if (!/"servers"\s*:\s*\[/.test(text)) return undefined;
  const document = (await import("../../manifest/jsonc.ts")).parseJsonc(text, file);
  if (!isObject(document) || !Array.isArray(document.servers)) return undefined;
  return (await import("../../probe/batch.ts")).parseBatch(text, file);
}

async function fromBatch(
  context: SourceContext,
  entries: BatchEntry[],
  file: string,
  flags: Flags,
): Promise<ProbeTarget[]> {
  const { expandRecorded } = await import("../../clients/config.ts");
  const { configContext } = await import("../sources/configs.ts");
  const machine = configContext({ env: typedVariables(flags) });
  const beside = (path: string): string => isAbsolute(path) ? path : join(dirname(file), path);
  const servers = entries.map((entry) => {
    const { name, target, serverArgs = [], env, headers, toolsFile } = entry;
    // Even an invalid entry is shown by its words, so hide their secrets first.
    context.hide(secretsAmong([target, ...serverArgs]));
    const server = targetOrError(name, () => {
      assertIsServerName(target, serverArgs);
      const transport = entry.transport ?? (isUrl(target) ? flags.transport : undefined);
      const isBeside = /^\.|\.\w+$/.test(target) && !statOf(target) && statOf(beside(target));
      // A target that begins with a variable is a URL that the file keeps secret.
      const written: ServerSpec = target.startsWith("${")
        ? {
          transport: transport === "http" || transport === "sse" ? transport : "auto",
          url: target,
        }
        : specOf(isBeside ? resolve(beside(target)) : target, serverArgs, { transport });
      const { spec, secrets } = expandRecorded(
        "url" in written ? { ...written, headers } : { ...written, env },
        machine,
      );
      return { ...typedSource(spec, { transport }), name, target: { spec, origin: file, secrets } };
    });
    const batch = { ...entry, toolsFile: toolsFile && beside(toolsFile) };
    return { ...server, file, label: target, batch };
  });
  warnOfUnset(context, servers, flags);
  return hideSecrets(context, servers, flags);
}

/** The servers of a client config, or the ones that packs record. */
async function fromConfig(
  context: SourceContext,
  file: string,
  flags: Flags,
): Promise<ProbeTarget[]> {
  const { resolveRecorded, resolveSources } = await import("../sources/resolve.ts");
  const sources = await resolveSources(context, flags.config === undefined ? [file] : [], flags);
  const live = async (source: Source): Promise<ProbeTarget> => {
    if (source.kind !== "saved") return source;
    if (source.pack?.source !== undefined) {
      const recorded = await resolveRecorded(context, source.pack, source.file ?? file, flags);
      return { ...await live(recorded), config: undefined };
    }
    throw new ToolfitError("This is a saved tool list, and there is no server to probe", {
      code: "no-recorded-source",
      remedy: "Name the server itself. To check the saved definitions, use toolfit analyze",
      file: source.file,
    });
  };
  const servers = await Promise.all(sources.map(live));
  assertHeadersHaveOneOrigin(servers, flags);
  // A config's unset variables have been reported already.
  if (sources.every(({ kind }) => kind === "saved")) warnOfUnset(context, servers, flags);
  return servers;
}
