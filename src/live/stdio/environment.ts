import { ToolfitError } from "../../manifest/errors.ts";
import { readVariable } from "../permissions.ts";

/** Where things are and how to show them. None of these holds a credential. */
const INHERITED = {
  everywhere: ["PATH", "NODE_EXTRA_CA_CERTS", "SSL_CERT_DIR", "SSL_CERT_FILE"],
  posix: ["HOME", "LANG", "LC_ALL", "LOGNAME", "SHELL", "TERM", "TMPDIR", "TZ", "USER"],
  windows: [
    "APPDATA",
    "COMSPEC",
    "HOMEDRIVE",
    "HOMEPATH",
    "LOCALAPPDATA",
    "PATHEXT",
    "PROCESSOR_ARCHITECTURE",
    "PROGRAMFILES",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "TEMP",
    "TMP",
    "USERNAME",
    "USERPROFILE",
  ],
};

/** Whether a variable is one that every shell has, and that a server gets from toolfit's own. */
export function isInherited(name: string): boolean {
  return Object.values(INHERITED).some((names) => names.includes(name.toUpperCase()));
}

/** Each of these makes a granted command run other code. */
export const REDIRECTS_CODE: RegExp = /^(?:PATH|NODE_OPTIONS|LD_.*|DYLD_.*)$/i;

export interface EnvironmentSources {
  /** The target's own variables. */
  entry?: Record<string, string>;
  /** The file that they come from, if they were not typed. */
  origin?: string;
  typed?: Record<string, string>;
  windows: boolean;
}

/** The whole environment of a server: the minimal one, then its entry's, then the typed. */
export function serverEnvironment(sources: EnvironmentSources): Record<string, string> {
  const { origin, windows } = sources;
  const entriesOf = (record: Record<string, string> = {}): [string, string][] =>
    Object.entries(record).map(([name, value]) => [windows ? name.toUpperCase() : name, value]);
  const entry = entriesOf(sources.entry);
  const typed = new Map(entriesOf(sources.typed));
  // The name `PATH=/tmp:` would set PATH without being it.
  if ([...entry, ...typed].some(([name]) => !/^[^=\0\r\n]+$/.test(name))) {
    throw new ToolfitError('A variable\'s name is empty, or holds "=" or a line break', {
      code: "invalid-variable",
      file: origin,
      remedy: "Give each variable's name and value separately",
    });
  }
  const refused = entry.map(([name]) => name)
    .filter((name) => origin !== undefined && REDIRECTS_CODE.test(name) && !typed.has(name));
  if (refused.length > 0) throw envRefused("The entry", refused, origin);
  const inherited = [...INHERITED.everywhere, ...windows ? INHERITED.windows : INHERITED.posix]
    .flatMap((name) => {
      const value = readVariable(name);
      return value === undefined ? [] : [[name, value]];
    });
  // Without it a shim that runs `node` would find a `node.cmd` in a cloned project first.
  const hardened = windows ? [["NODEFAULTCURRENTDIRECTORYINEXEPATH", "1"]] : [];
  return Object.fromEntries([...inherited, ...entry, ...hardened, ...typed]);
}

/** The error for variables that match {@linkcode REDIRECTS_CODE}, and that the user did not type. */
export function envRefused(source: string, names: readonly string[], file?: string): ToolfitError {
  const problem = "which can make a granted command run other code";
  return new ToolfitError(`${source} sets ${names.join(" and ")}, ${problem}`, {
    code: "env-refused",
    file,
    remedy: `If you trust it, repeat it: ${names.map((name) => `--env ${name}=…`).join(" ")}`,
  });
}
