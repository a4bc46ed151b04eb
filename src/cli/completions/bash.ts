import type { CommandOutline, OptionOutline } from "./outline.ts";

/** The script for bash 3.2 and later. Where it offers nothing, bash completes paths. */
export function bashScript(commands: readonly CommandOutline[]): string {
  return `_toolfit() {
  local word=\${COMP_WORDS[COMP_CWORD]} before=\${COMP_WORDS[COMP_CWORD-1]} offer= options= i
  # Bash splits --format=json into three words.
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=\${COMP_WORDS[COMP_CWORD-2]}
  COMPREPLY=()
  for ((i = 1; i < COMP_CWORD; i++)); do [[ \${COMP_WORDS[i]} == -- ]] && return; done
  if ((COMP_CWORD == 1)); then
    offer='${commands.map(({ name }) => name).join(" ")}' options='--help --version'
  else
    case \${COMP_WORDS[1]} in
${commands.map(commandCase).join("")}    esac
  fi
  [[ $word == -* ]] && offer=$options
  COMPREPLY=($(compgen -W "$offer" -- "$word"))
}
complete -o default -F _toolfit toolfit
`;
}

function commandCase({ name, options, operands = [] }: CommandOutline): string {
  return `      ${name})
        offer='${operands.join(" ")}' options='${options.flatMap(({ names }) => names).join(" ")}'
        case $before in
${options.map(valueCase).join("")}        esac ;;
`;
}

function valueCase({ names, value }: OptionOutline): string {
  return typeof value === "object"
    ? `          ${names.join("|")}) offer='${value.join(" ")}' ;;\n`
    : "";
}
