import type { ServerFailure } from "../../analysis/types.ts";
import type { FolderReplay } from "../../drift/types.ts";
import { counted, joinBlocks, OUTCOMES, tallyOf, Terminal, truncate } from "../layout.ts";
import { nextMarkdown, nextText, type ReportOptions } from "../next.ts";
import { outcomeOf, replayMarkdown, replayText } from "./replay.ts";
import { inline, markdownCode, markdownText } from "../untrusted.ts";

const STATES = { fail: "drifted", warn: "could not be checked", pass: "unchanged" };

/** The replay of a folder of packs, for a terminal. */
export function folderText(folder: FolderReplay, options: ReportOptions = {}): string {
  const term = new Terminal(options);
  const failure = ({ server, error, remedy }: ServerFailure): string[] => [
    term.paint(
      "bold",
      `${term.mark("warn")} ${truncate(inline(server), term.width - 25)}: ${STATES.warn}`,
    ),
    ...[...error.split("\n"), remedy ?? []].flat().flatMap((line) => term.wrap(inline(line), "  ")),
  ];
  return joinBlocks([
    term.wrapIn("bold", headline(folder)),
    ...folder.servers.map((one) =>
      "error" in one ? failure(one) : [replayText(one, { ...options, next: undefined }).trimEnd()]
    ),
    nextText(options.next, term),
  ]);
}

/** The same for a pull request or a job summary. */
export function folderMarkdown(folder: FolderReplay, { next }: ReportOptions = {}): string {
  const failure = ({ server, error, remedy }: ServerFailure): string[] => [
    `## ${OUTCOMES.warn.emoji} ${markdownCode(truncate(server, 80))}: ${STATES.warn}`,
    "",
    [error, remedy ?? []].flat().map(markdownText).join("<br>"),
  ];
  return joinBlocks([
    [`**${headline(folder)}**`],
    ...folder.servers.map((one) => "error" in one ? failure(one) : [replayMarkdown(one).trimEnd()]),
    nextMarkdown(next),
  ]);
}

function headline({ servers }: FolderReplay): string {
  const states = servers.map((one) => STATES["error" in one ? "warn" : outcomeOf(one)]);
  return `${counted(servers.length, "pack")}: ${tallyOf(states, Object.values(STATES))}`;
}
