// The system refuses in silence. These are the traces that a refusal leaves in what toolfit sees.
import { dirname, relative, resolve } from "node:path";
import { isObject } from "../../manifest/json.ts";
import { quoted } from "../../policy/shape.ts";
import { UNDO_FOLDER } from "../../policy/types.ts";
import { statOf } from "../files.ts";
import { belowRoot, isWithin, realHome } from "./places.ts";
import { type Access, canRead } from "./settings.ts";

const REFUSED_HOST = /^\[SandboxDebug\] No matching (?:config )?rule, denying: (\S{1,260})$/;
const REFUSED = /EROFS|EACCES|EPERM|EBUSY|Read-only file system|Permission denied|not permitted/i;
const MISSING = /ENOENT|No such file|Cannot find (module|package)|not exist|not accessible/i;
const PATH = /'([^'\n]{1,1000})'|"([^"\n]{1,1000})"|(?<=\s)(\/[^\s'":,]{1,1000})/g;
const SCANNED = 4000;

/** What the sandbox refused, if a line of srt's or of the server's shows it, and what to add. */
export function denialIn(
  text: string,
  access: Access,
  { cwd, server, guarded }: { cwd: string; server: string; guarded: readonly string[] },
): string | undefined {
  const add = (key: string, value: string): string =>
    `To allow it, add this to its "sandbox": "${key}": [${value}]`;
  const shown = (path: string): string => quoted(spelled(path, access.root));
  const kept = `The sandbox kept ${server} from`;
  const [, host] = REFUSED_HOST.exec(text) ?? [];
  if (host !== undefined) return `${kept} reaching ${host}. ${add("net", quoted(host))}`;

  const start = text.slice(0, SCANNED);
  const isRefused = REFUSED.test(start);
  if (!isRefused && !MISSING.test(start)) return undefined;
  for (const match of [...start.matchAll(PATH)].slice(0, 5)) {
    const path = resolve(cwd, match[1] ?? match[2] ?? match[3]);
    if (!isRefused && isWithin(path, [resolve(access.root, UNDO_FOLDER)])) {
      return `${kept} reading ${shown(path)}, which no sandbox may read`;
    }
    if (!canRead(access, path) && statOf(path) && !(isRefused && Deno.build.os === "linux")) {
      return `${kept} reading ${shown(path)}. ${add("read", shown(path))}`;
    }
    if (!isRefused) continue;
    const writing = `${kept} writing ${shown(path)}`;
    if (isWithin(path, guarded)) return `${writing}, which no sandbox may write`;
    if (isWithin(path, access.withheld)) return `${writing}: the role has no writing tool there`;
    if (isWithin(path, access.write)) continue;
    const folder = belowRoot(dirname(path)).find(statOf) ?? "/";
    return `${writing}. ${add("write", shown(statOf(path) ? path : folder))}`;
  }
}

/** The texts of a reply that says that a request failed. */
export function errorTexts(message: unknown): string[] {
  if (!isObject(message)) return [];
  const { error, result } = message;
  const failed = isObject(result) && result.isError === true && Array.isArray(result.content);
  const parts: unknown[] = failed ? (result.content as unknown[]).slice(0, 5) : [error];
  return parts.filter(isObject).map((part) => part.text ?? part.message)
    .filter((text) => typeof text === "string");
}

/** A path as a policy would have it. */
function spelled(path: string, root: string): string {
  if (isWithin(path, [root])) return relative(root, path) || ".";
  const home = realHome();
  return home && isWithin(path, [home]) ? `~${path.slice(home.length)}` : path;
}
