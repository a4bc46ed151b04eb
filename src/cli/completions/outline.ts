import { Command, type Option } from "commander";
import type { CommandEntry } from "../command.ts";

/** An option as a shell completes it. */
export interface OptionOutline {
  /** Such as `-f` and `--format`. */
  names: string[];
  description: string;
  /** What the next word is: one of some words, a path, or any text. Absent for a switch. */
  value?: readonly string[] | "path" | "text";
}

/** A command as a shell completes it. */
export interface CommandOutline {
  name: string;
  summary: string;
  options: OptionOutline[];
  /** The words that its operand can be. Without them, it is a path. */
  operands?: readonly string[];
}

/** Every command, read from the definitions that parse the command line. */
export async function outlineCommands(
  commands: readonly CommandEntry[],
): Promise<CommandOutline[]> {
  const outlines = await Promise.all(commands.map(async ({ name, summary, load }) => {
    const command = new Command(name);
    (await load()).command.define(command);
    const options = command.createHelp().visibleOptions(command).map(outlineOption);
    return { name, summary, options, operands: command.registeredArguments[0]?.argChoices };
  }));
  const operands = commands.map(({ name }) => name);
  return [...outlines, { name: "help", summary: "show a command's help", options: [], operands }];
}

function outlineOption(option: Option): OptionOutline {
  const { short, long, description, required, argChoices, flags } = option;
  const names = [short, long].filter((name) => name !== undefined);
  // An optional value binds only with `=`, so the next word is never it.
  if (!required) return { names, description };
  const isPath = /<(file|dir|folder|path|pack|report|source)\b/.test(flags);
  return { names, description, value: argChoices ?? (isPath ? "path" : "text") };
}
