// Decides what a wrapper may do. `serve` trusts its whole command line, so nothing from a file
// goes into it unless the user has granted it on this run.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { ConfiguredServer } from "../clients/types.ts";
import { hasOption, serveArguments, type Wrapper, type WrapperAccess } from "../clients/wrapper.ts";
import { checkNet, isDigestOf } from "./grants.ts";
import { isPermitted, WINDOWS } from "./permissions.ts";
import { createRedactor } from "./redact.ts";
import { secretsOf } from "./secrets.ts";
import { serverEnvironment } from "./stdio/environment.ts";
import { checkRun } from "./stdio/launch.ts";
import { ToolfitError } from "../manifest/errors.ts";
import type { RemoteServer, StdioServer } from "../manifest/server.ts";
import { VERSION } from "../manifest/version.ts";
import { type Grants, urlOf } from "./target.ts";

interface Options {
  /** What the user granted on this run. Nothing else is written into a wrapper. */
  grants?: Grants;
  /** The variables that the user typed on this run. */
  env?: Record<string, string>;
  /** Every server of this run. */
  others: readonly ConfiguredServer[];
}

interface Run extends Options {
  redact(text: string): string;
}

interface Access extends WrapperAccess {
  /** Deno's own permission flags. */
  permissions: string[];
}

/** A wrapper's words, up to those that name its server. */
export function wrapperCommand(
  item: ConfiguredServer & { packFile: string; name?: string },
  replaced: Wrapper | undefined,
  options: Options,
): string[] {
  const { spec, rawSpec, secrets, error } = item.entry;
  if (spec === undefined || rawSpec === undefined) throw error;
  const run = { ...options, redact: createRedactor(secretsOf({ spec, secrets })) };
  const access = spec.transport === "stdio"
    ? localAccess(spec, (rawSpec as StdioServer).command, item.config.file, run)
    : remoteAccess(spec, item.config.file, run);
  const writes = hasOption(replaced, "--log") ? ["--allow-write"] : [];
  return [
    ...launcher([...new Set(["--allow-read", "--allow-env", ...access.permissions, ...writes])]),
    ...serveArguments({ pack: resolve(item.packFile), name: item.name }, access, replaced),
  ];
}

function localAccess(spec: StdioServer, written: string, origin: string, options: Run): Access {
  const { env = {} } = spec;
  checkRun(spec, { origin }, options.grants, options.redact, "The wrapper needs a grant to start");
  // The wrapper passes on the entry's value, so it is that value which the user must have typed.
  const repeated = Object.entries(options.env ?? {}).filter(([name, value]) => env[name] === value);
  serverEnvironment({ entry: env, origin, typed: Object.fromEntries(repeated), windows: WINDOWS });
  return {
    // Only a blanket permission lets Deno end a process group.
    permissions: [isPermitted({ name: "run" }) ? "--allow-run" : `--allow-run=${written}`],
    // However wide this run's grant is, the wrapper gets only its one command.
    command: written,
    env: Object.keys(env),
  };
}

function remoteAccess(spec: RemoteServer, origin: string, { grants, others, redact }: Run): Access {
  const url = urlOf(spec);
  if (url === undefined) {
    throw new ToolfitError("The entry's URL is not valid", {
      code: "invalid-url",
      remedy: "Write it as https://host/path",
      file: origin,
    });
  }
  checkNet({ url, origin, reason: "The wrapper would reach", redact }, grants);
  // What is left once the servers' own hosts are taken out was granted for a redirect or a sign-in.
  const own = others.flatMap(({ entry }) => urlOf(entry.spec) ?? [])
    .flatMap(({ host, hostname }) => [host, hostname]);
  const hosts = (Array.isArray(grants?.net) ? grants.net : []).filter((host) =>
    !own.includes(host) && !isDigestOf(host, own)
  );
  return {
    permissions: [
      // A host that holds a secret must not be written into the config.
      isPermitted({ name: "net" }) || redact(url.host) !== url.host
        ? "--allow-net"
        : `--allow-net=${[url.host, ...hosts]}`,
      // A login is saved again when it is refreshed.
      ...isPermitted({ name: "write" }) ? ["--allow-write"] : [],
    ],
    hosts,
  };
}

/** Starts this same toolfit from any folder, and with a desktop application's short PATH. */
function launcher(permissions: readonly string[]): string[] {
  const program = Deno.execPath();
  if (Deno.build.standalone ?? !/deno(\.exe)?$/i.test(program)) return [program];
  const run = [program, "run", "--quiet", "--no-prompt", ...permissions];
  if (!import.meta.url.startsWith("file:")) {
    return [...run, "--no-config", `jsr:@toolfit/toolfit@${VERSION}/cli`];
  }
  const near = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
  const isBundle = !import.meta.url.endsWith(".ts");
  return isBundle
    ? [...run, "--no-config", fileURLToPath(Deno.mainModule)]
    : [...run, `--config=${near("../../deno.json")}`, near("../../cli.ts")];
}
