import { dirname, join, resolve } from "node:path";
import { decodeText, tooLarge } from "../manifest/decode.ts";
import { nearest, ToolfitError } from "../manifest/errors.ts";
import { asObject, type JsonObject } from "../manifest/json.ts";
import { LIMITS } from "../manifest/limits.ts";
import { ifPossible } from "./failure.ts";
import { isPermitted } from "./permissions.ts";

/** What errors call standard input. */
export const STDIN = "<stdin>";

/** Reads a text file in whichever Unicode encoding it has; `-` is standard input. */
export function readText(path: string): string {
  const file = path === "-" ? STDIN : path;
  return decodeText(readBytes(path), file);
}

/** A file's text, or nothing when there is none. Refuses a device or a pipe, which may never end. */
export function readTextIfPresent(path: string): string | undefined {
  try {
    if (!Deno.statSync(path).isFile) throw new Error("It is not a regular file");
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return;
    throw fileError(error, "read", path);
  }
  return readText(path === "-" ? "./-" : path);
}

/** Reads a file, or for `-` standard input, up to the limit on input. */
export function readBytes(path: string): Uint8Array {
  try {
    if (path === "-") return readBounded(Deno.stdin, STDIN);
    const { isFile, size } = Deno.statSync(path);
    if (size > LIMITS.inputBytes) throw tooLarge(path);
    if (isFile) return Deno.readFileSync(path);
    const pipe = Deno.openSync(path);
    try {
      return readBounded(pipe, path);
    } finally {
      pipe.close();
    }
  } catch (error) {
    throw fileError(error, "read", path);
  }
}

function readBounded(from: Pick<Deno.FsFile, "readSync">, file: string): Uint8Array {
  let bytes = new Uint8Array(1 << 16);
  let length = 0;
  for (let got = from.readSync(bytes); got !== null; got = from.readSync(bytes.subarray(length))) {
    length += got;
    if (length > LIMITS.inputBytes) throw tooLarge(file);
    if (length < bytes.length) continue;
    const larger = new Uint8Array(length * 2);
    larger.set(bytes);
    bytes = larger;
  }
  return bytes.subarray(0, length);
}

/** What is at a path, if anything is and toolfit may look. It never causes a permission prompt. */
export function statOf(path: string): Deno.FileInfo | undefined {
  return isPermitted({ name: "read", path }) ? ifPossible(() => Deno.statSync(path)) : undefined;
}

/** An absolute path and the folders above it, the nearest first. */
export function upward(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...upward(dirname(path))];
}

/** A file's first bytes. */
export function startOf(path: string, length: number): Uint8Array {
  const [file, bytes] = [Deno.openSync(path), new Uint8Array(length)];
  try {
    return bytes.subarray(0, file.readSync(bytes) ?? 0);
  } finally {
    file.close();
  }
}

/** Whether two paths lead to one existing file. */
export function isSameFile(a: string, b: string): boolean {
  return statOf(a) !== undefined && statOf(b) !== undefined &&
    Deno.realPathSync(a) === Deno.realPathSync(b);
}

/** The paths of a folder's visible `.json` files, in order. */
export function jsonFilesIn(folder: string): string[] {
  try {
    return namesIn(folder).sort().filter((name) => /^[^.].*\.json$/i.test(name))
      .map((name) => join(folder, name));
  } catch (error) {
    throw fileError(error, "read", folder);
  }
}

/** The names in a folder, in the system's order. */
export function namesIn(folder: string): string[] {
  return Array.from(Deno.readDirSync(folder), ({ name }) => name);
}

/** Turns what the system threw into an error with a cause and a remedy. */
export function fileError(error: unknown, action: "read" | "write", path: string): unknown {
  if (error instanceof ToolfitError || !(error instanceof Error)) return error;
  const refuse = (code: string, cause: string, remedy: string): ToolfitError =>
    new ToolfitError(`Cannot ${action} the file: ${cause}`, {
      code,
      remedy,
      file: path,
      cause: error,
    });
  if (error.name === "NotCapable" || error.message.startsWith("Requires ")) {
    const folder = action === "write" ? dirname(path) : path;
    return refuse(
      "missing-permission",
      "Deno does not permit it",
      `Give Deno --allow-${action}=${folder}, before the script's name`,
    );
  }
  if (error instanceof Deno.errors.NotFound && action === "read") {
    return refuse("file-not-found", "it does not exist", notFoundRemedy(path));
  }
  const code = action === "read" ? "unreadable-file" : "unwritable-file";
  return refuse(code, systemCause(error), "Check the path and its permissions");
}

/** The system's own words, without the call and path that Deno adds to them. */
export function systemCause({ message }: Error): string {
  return message.replace(/ \(os error.*/s, "").replace(/^./, (first) => first.toLowerCase());
}

function notFoundRemedy(path: string): string {
  const folder = dirname(path);
  const siblings = statOf(folder)?.isDirectory ? namesIn(folder).sort() : [];
  const others = siblings.map((name) => join(folder, name)).filter((sibling) =>
    resolve(sibling) !== resolve(path)
  );
  const guess = nearest(join(path), others);
  if (guess !== undefined) return `Did you mean ${guess}?`;
  const isPackageName = /^(@[\w.-]+\/)?[\w-]+(@[\w.-]+)?$/.test(path);
  return isPackageName ? `Check the path. An npm package is written npm:${path}` : "Check the path";
}

/** The `package.json` of a package in a folder's `node_modules`. Empty if it cannot be read. */
export function installedPackage(folder: string, name: string): JsonObject {
  const file = join(folder, "node_modules", name, "package.json");
  return asObject(statOf(file) && ifPossible(() => JSON.parse(readText(file))));
}
