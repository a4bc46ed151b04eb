import { basename, dirname, extname, resolve } from "node:path";
import type { Command } from "commander";
import { ToolfitError, usageError } from "../manifest/errors.ts";
import { asObject, own, tryParseJson } from "../manifest/json.ts";
import { PACK_FOLDER } from "../workflow/filenames.ts";
import type { Context } from "./context.ts";
import { isSameFile, readText, statOf } from "../live/files.ts";
import { writeFiles } from "../live/write/transaction.ts";
import { projectAround } from "../live/write/project.ts";
import { choice } from "./options.ts";

export interface OutputFlags<Format extends string = string> {
  format: Format;
  output?: string;
  all?: boolean;
}

/** Text is redacted on its way out. Bytes have been already, and are written as they are. */
export type Rendered = string | Uint8Array;

/** How a result is written in each format. Only the chosen one runs, so it may import lazily. */
export type Renderers<Format extends string> = Record<Format, () => Rendered | Promise<Rendered>>;

const FORMAT_BY_EXTENSION: Readonly<Record<string, string>> = {
  json: "json",
  md: "markdown",
  sarif: "sarif",
  html: "html",
};

/**
 * Adds `--format`, with `--output` and `--all`. The default is the first of `formats`, but text
 * gives way to the format that the output file is named for.
 */
export function addOutputOptions(command: Command, formats: readonly string[]): void {
  command.optionsGroup("Output:")
    .addOption(choice("-f, --format <format>", "what to write", formats).default(formats[0]))
    .option("-o, --output <file>", "write to a file, whole or not at all")
    .option("--all", "show every row");
  command.on("option:output", (file: string) => {
    if (formats[0] !== "text" || command.getOptionValueSource("format") === "cli") return;
    const named = own(FORMAT_BY_EXTENSION, extname(file).slice(1).toLowerCase());
    command.setOptionValueWithSource(
      "format",
      formats.find((one) => one === named) ?? "text",
      "implied",
    );
  });
}

/** Writes a result in the chosen format, to `--output` or else to standard output. */
export async function emit<Format extends string>(
  context: Context,
  flags: OutputFlags<Format>,
  renderers: Renderers<Format>,
): Promise<void> {
  await deliver(context, flags.output, await renderers[flags.format]());
}

/** Writes a result to a file, or with none or `-` to standard output. See {@linkcode boundaryOf}. */
export async function deliver(
  context: Context,
  file: string | undefined,
  result: Rendered,
  within?: string,
): Promise<void> {
  if (file === undefined || file === "-") return await context.print(result);
  const replaced = replaceableKind(file);
  const after = typeof result === "string" ? context.redact(result) : result;
  await writeFiles([{ file, after, within }]);
  if (replaced === "toolfit-pack") {
    context.warn(`${file} held a pack, and now does not. To get it back, use version control`);
  }
}

/** The files that no output replaces, by their `kind`. A policy states none. */
const PROTECTED = { "toolfit-lock": "part of a lock", policy: "a policy" };

/** The `kind` of the file that an output is about to replace. Refuses a protected one. */
export function replaceableKind(file: string): unknown {
  const kind = kindOf(file);
  const held = own(PROTECTED, String(kind));
  if (held === undefined) return kind;
  throw new ToolfitError(`This file is ${held}, and writing over it would lose that`, {
    code: "unwritable-file",
    remedy: "Name another file for the output, or delete this one first",
    file,
  });
}

function kindOf(file: string): unknown {
  let text: string;
  try {
    text = statOf(file)?.isFile ? readText(file) : "";
  } catch {
    // A file that may be written but not read can still be replaced.
    return undefined;
  }
  if (basename(file) === "toolfit.json" && /"(roles|servers)"\s*:\s*\{/.test(text)) return "policy";
  if (!/"toolfit-(pack|lock)"/.test(text)) return undefined;
  // One with a merge conflict still starts as toolfit wrote it.
  return /^\s*\{\s*"kind":\s*"([\w-]+)"/.exec(text)?.[1] ?? asObject(tryParseJson(text)).kind;
}

/** Whether the user named this very file. Only then may a link lead a write anywhere. */
export function isTyped({ typedWords }: Context, file: string): boolean {
  return typedWords.some((word) => resolve(word.replace(/^(--[\w-]+=|-o)/, "")) === resolve(file));
}

/** The folder that a write to `file` must stay within, unless the user named that file. */
export function boundaryOf(context: Context, file: string): string | undefined {
  // The names in this folder are toolfit's choice, whoever types them.
  const isFree = isTyped(context, file) && basename(dirname(file)) !== PACK_FOLDER;
  return isFree ? undefined : projectAround(file) ?? dirname(file);
}

/** Refuses to write a result over one of the files that it was made from. */
export function assertNotAnInput(
  output: string | undefined,
  inputs: readonly (string | undefined)[],
): void {
  if (output === undefined || !inputs.some((input) => input && isSameFile(input, output))) return;
  throw usageError(
    `Writing to ${output} would overwrite the input`,
    "Name another file for the output",
  );
}
