import { createRedactor } from "../live/redact.ts";
import { describeError, type ToolfitError } from "../manifest/errors.ts";
import { mapStrings } from "../manifest/json.ts";
import { DEFAULT_WIDTH, painter, type TextOptions, type Tone, truncate } from "../report/layout.ts";
import { inline, visible } from "../report/untrusted.ts";
import { writeError, writeOutput } from "./streams.ts";

const NARROWEST = 60;
const WIDEST = 120;
const CLEAR_LINE = "\r\x1b[K";

/** One run's way to the terminal. Nothing passes through it with a known secret in it. */
export class Context {
  /** The words after `--`, which are the server's. */
  readonly serverWords: readonly string[];
  /** The words before `--`, after the command's name, as typed. */
  readonly typedWords: readonly string[];
  readonly #secrets: Set<string> = new Set();
  #redact: (text: string) => string = (text) => text;
  #showsProgress: boolean = false;

  constructor(serverWords: readonly string[] = [], typedWords: readonly string[] = []) {
    this.serverWords = serverWords;
    this.typedWords = typedWords;
  }

  /** Keeps these values out of everything that is printed from now on. */
  hide(secrets: readonly string[]): void {
    const known = this.#secrets.size;
    for (const secret of secrets) this.#secrets.add(secret);
    if (this.#secrets.size > known) this.#redact = createRedactor([...this.#secrets]);
  }

  /** A text without the hidden values. */
  readonly redact = (text: string): string => this.#redact(text);

  /** The same for each text in some data. Use it before a report wraps or cuts them. */
  redacted<T>(data: T): T {
    return mapStrings(data, this.redact);
  }

  /** Writes a result to standard output. Bytes must have been redacted already. */
  print(result: string | Uint8Array): Promise<void> {
    this.progress("");
    return writeOutput(typeof result === "string" ? this.redact(result) : result);
  }

  /** Tells the user something on standard error. The text may be a server's. */
  note(text: string): void {
    this.#toStderr([inline(this.redact(text))]);
  }

  /** Writes lines that are already safe for a terminal to standard error. */
  noteLines(lines: readonly string[]): void {
    this.#toStderr(lines.map((line) => this.redact(line)));
  }

  /** Warns on standard error. The text may be a server's. */
  warn(text: string): void {
    this.#toStderr([`${this.#label("yellow", "warning:")} ${inline(this.redact(text))}`]);
  }

  /** Prints an error with its place, cause and remedy, and the server that it is `about`. */
  fail(error: ToolfitError, about?: string): void {
    const message = `${about === undefined ? "" : `${about}: `}${describeError(error)}`;
    const [cause, ...details] = this.redact(message).split("\n");
    this.#toStderr([
      `${this.#label("red", "error:")} ${inline(cause)}`,
      ...details.map((line) => `  | ${inline(line)}`),
      `  ${inline(this.redact(error.remedy))}`,
    ]);
  }

  /** Shows one passing line, on a terminal only. The empty string removes it. */
  progress(text: string): void {
    if ((text === "" && !this.#showsProgress) || !Deno.stderr.isTerminal()) return;
    this.#showsProgress = text !== "";
    writeError(CLEAR_LINE + truncate(visible(this.redact(text)), (columns() ?? DEFAULT_WIDTH) - 1));
  }

  /** How to draw a text report for standard output, or for a file. */
  textOptions({ all, output }: { all?: boolean; output?: string } = {}): TextOptions {
    const onTerminal = output === undefined && Deno.stdout.isTerminal();
    const width = onTerminal ? columns() ?? DEFAULT_WIDTH : DEFAULT_WIDTH;
    return {
      all,
      color: onTerminal && !Deno.noColor,
      width: Math.max(NARROWEST, Math.min(WIDEST, width)),
    };
  }

  #label(tone: Tone, text: string): string {
    return painter({ color: Deno.stderr.isTerminal() && !Deno.noColor })(tone, text);
  }

  #toStderr(lines: readonly string[]): void {
    this.progress("");
    writeError(lines.map((line) => `${line}\n`).join(""));
  }
}

function columns(): number | undefined {
  try {
    return Deno.consoleSize().columns || undefined;
  } catch {
    return undefined;
  }
}
