// A server's text must stay text: these make it safe for each place where reports put it.

import { codePoint } from "../manifest/text.ts";

const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** Spells out every control and invisible character, line breaks included, as `<U+200B>`. */
export function visible(text: string): string {
  return text.replace(UNSEEN, spelledOut);
}

/** One character as `<U+200B>`. */
export function spelledOut(character: string): string {
  return `<${codePoint(character)}>`;
}

/**
 * Text for one line of a terminal or a CI log: tabs and line breaks become a space, what else is
 * unseen is spelled out, and nothing in it can be read as a workflow command.
 */
export function inline(text: string): string {
  return logLine(text.replace(/[ \t\r\n]+/g, " ").trim()).replace(/(^| )::(?=\S)/g, "$1: :");
}

/** A line with its spacing kept, and without the commands that a CI log heeds inside a line. */
export function logLine(text: string): string {
  return visible(text).replace(/##(?=\[|vso\[)/g, "## ");
}

/** Text for Markdown prose or a table cell, in which no markup, link or mention takes effect. */
export function markdownText(text: string): string {
  return inline(text)
    .replace(/[\\`*_[\]<>|~&#$!]/g, "\\$&")
    .replace(/^(\d*)([-+=.)])/, "$1\\$2")
    // GitHub links these even when they are escaped, but not across a comment.
    .replace(/(@|:(?=\/\/)|\bwww(?=\.))/gi, "$1<!---->");
}

/** A Markdown code span that the text cannot close, safe in a table cell. */
export function markdownCode(text: string): string {
  const content = inline(text).replace(/(\\*)\|/g, "$1$1\\|");
  const ticks = "`".repeat(longestBacktickRun(content) + 1);
  const padding = content.includes("`") || content === "" ? " " : "";
  return `${ticks}${padding}${content}${padding}${ticks}`;
}

/** A fenced Markdown block that the lines cannot close. */
export function markdownBlock(lines: readonly string[], language: string = "text"): string {
  const content = lines.map(visible).join("\n");
  const fence = "`".repeat(Math.max(3, longestBacktickRun(content) + 1));
  return `${fence}${language}\n${content}\n${fence}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
