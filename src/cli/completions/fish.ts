import type { CommandOutline, OptionOutline } from "./outline.ts";

/** The script for fish. */
export function fishScript(commands: readonly CommandOutline[]): string {
  const lines = commands.flatMap(({ name, summary, options, operands }) => {
    const within = `-n '__toolfit_in ${name}'`;
    return [
      `-n __fish_use_subcommand -f -a ${name} -d ${quote(summary)}`,
      ...operands === undefined ? [] : [`${within} -f -a ${quote(operands.join(" "))}`],
      ...options.map((option) => `${within} ${optionWords(option).join(" ")}`),
    ];
  });
  return `function __toolfit_in
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]; and not contains -- -- $words
end
${lines.map((line) => `complete -c toolfit ${line}\n`).join("")}`;
}

function optionWords({ names, description, value }: OptionOutline): string[] {
  const words = names.map((name) => name.replace(/^--?/, (dashes) => dashes[1] ? "-l " : "-s "));
  if (typeof value === "object") words.push("-x", "-a", quote(value.join(" ")));
  else if (value !== undefined) words.push(value === "path" ? "-r" : "-x");
  return [...words, "-d", quote(description)];
}

function quote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
