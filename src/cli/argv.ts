// Builds the next command to suggest out of the one that was typed.
import { shownGrant } from "../live/grants.ts";
import { redactWords } from "../live/secrets.ts";
import { SELECTION_OPTIONS } from "../select/options.ts";
import type { Context } from "./context.ts";

/** The typed words without some options that take a value, and some that take none. */
export function without(
  words: readonly string[],
  valued: readonly string[],
  bare: readonly string[] = [],
): string[] {
  const kept: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    const holdsItsValue = valued.some((flag) =>
      word.startsWith(flag.startsWith("--") ? `${flag}=` : flag)
    );
    if (valued.includes(word)) at++;
    else if (!holdsItsValue && !bare.includes(word)) kept.push(word);
  }
  return kept;
}

/** A whole command line, with the server's words last and no secret in it. */
export function commandLine(context: Context, command: string, words: readonly string[]): string[] {
  const server = context.serverWords.length > 0 ? ["--", ...context.serverWords] : [];
  return shownWords(context, ["toolfit", command, ...words, ...server]);
}

/** Typed words with no secret in them, and with grants that still work. */
export function shownWords({ redact }: Context, words: readonly string[]): string[] {
  const granting = words.map((word) =>
    word.replace(
      /(?<=^--allow-(?:run|net)=).+/,
      (names) => names.split(",").map((name) => shownGrant(name, redact)).join(","),
    )
  );
  return redactWords(granting, redact);
}

/** The options that only say how a result is written. */
export const OUTPUT_OPTIONS: readonly string[] = ["-f", "--format", "-o", "--output"];

/** The options that choose tools. */
export const SELECTION_FLAGS: readonly string[] = [
  ...Object.values(SELECTION_OPTIONS).flatMap(({ flag }) =>
    [flag?.short ?? [], flag?.long ?? []].flat()
  ),
  "--effect",
  "--waive",
];
