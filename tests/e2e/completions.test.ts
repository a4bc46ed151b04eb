// Each script is tried in its own shell. One that is not installed is skipped, except in CI.
import assert from "node:assert/strict";
import { toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

/** Each prints what its shell offers for the line `$LINE`, from the script in `./script`. */
const DRIVERS = {
  bash: `source ./script
    read -ra COMP_WORDS <<< "\${LINE//=/ = }"
    [[ $LINE == *" " ]] && COMP_WORDS+=("")
    COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    _toolfit
    printf '%s\\n' "\${COMPREPLY[@]}"`,
  fish:
    `source ./script; complete -C "$LINE" | string replace -r '\\t.*' '' | string replace -r '.*=' ''`,
  // Only an interactive zsh completes, so one runs in a terminal and records what it would add.
  zsh: `zmodload zsh/zpty
    cat > .zshrc <<'END'
      autoload -U compinit; compinit -D -u; source ./script
      compadd() {
        [[ \${@[1,(i)(-|--)]} == *-(O|A|D)\\ * ]] && { builtin compadd "$@"; return }
        local -a found; builtin compadd -O found "$@"; print -l -- $found >> offered
        builtin compadd "$@"
      }
      leave() { exit }; comppostfuncs=(leave)
END
    : > offered
    zpty shell zsh -d -i
    zpty -w -n shell "$LINE"$'\\t'
    zpty -r shell > /dev/null
    cat offered`,
};

const CASES = [
  ["toolfit re", ["replay"]],
  ["toolfit analyze tools.json --max-", ["--max-tokens", "--max-tools"]],
  ["toolfit pack --risk ", ["high", "low", "medium"]],
  ["toolfit compare a.json -f m", ["markdown"]],
  ["toolfit analyze --risk=l", ["low"]],
  ["toolfit completions ", ["bash", "fish", "zsh"]],
  ["toolfit probe -- node --ti", []],
];

function isInstalled(shell) {
  try {
    return new Deno.Command(shell, { args: ["--version"] }).outputSync().success;
  } catch {
    return false;
  }
}

for (const [shell, driver] of Object.entries(DRIVERS)) {
  const ignore = Deno.build.os === "windows" ||
    !isInstalled(shell) && !Deno.env.has("TOOLFIT_REQUIRE_SHELLS");
  Deno.test(`${shell} completes commands, options and their values`, { ignore }, async () => {
    using folder = scratch({ script: (await toolfit(["completions", shell])).stdout });
    for (const [line, expected] of CASES) {
      const { stdout, stderr } = await new Deno.Command(shell, {
        args: ["-c", driver],
        cwd: folder.root,
        env: { LINE: line, HOME: folder.root, ZDOTDIR: folder.root, TERM: "dumb" },
        signal: AbortSignal.timeout(60_000),
      }).output();
      const [offered, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
      assert.deepEqual([...new Set(offered.match(/\S+/g))].sort(), expected, `${line}: ${errors}`);
    }
  });
}

Deno.test("the folder of --project is completed as a path", async () => {
  assert.match((await toolfit(["completions", "fish"])).stdout, /-l project -r /);
});

Deno.test("an unknown shell is refused, with the nearest one", async () => {
  const { code, stderr } = await toolfit(["completions", "bsh"]);
  assert.equal(code, 2);
  assert.match(stderr, /Did you mean "bash"/);
});
