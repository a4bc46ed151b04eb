// Writes docs/rules.md, for `deno task docs`.
import { RULES } from "../../src/rules/list.ts";

/** Where the rules are documented. */
export const PUBLISHED = new URL("../../docs/rules.md", import.meta.url);

const HEADINGS = {
  safety: "Safety",
  quality: "Quality",
  pack: "The pack",
  portability: "Portability",
};

const PREFACES = {
  quality:
    "The notes on descriptions and annotations are for a server's author. Each names the first " +
    "50 tools that it concerns, and counts the rest. They never count as drift.",
  portability:
    "A provider that rejects one tool usually fails the whole request. These limits come from " +
    "providers' documentation and SDKs, from clients' source and, where a rule says \"reported\", " +
    "from users' reports. None was tried against a live API.",
};

const USAGE = `# Rules

<!-- Written by "deno task docs" from src/rules. Edit those, not this page. -->

\`analyze\`, \`inspect\` and \`pack\` check every tool, kept or not, and report findings. A finding has a rule, a severity (\`error\`, \`warning\` or \`note\`), the tool, a JSON pointer, a message and a remedy. The text and Markdown reports give one entry to a rule at a severity, however many tools it concerns; \`--all\`, JSON and SARIF name each. [CI](ci.md) shows how to fail a run on them.

## Waiving a finding

\`\`\`sh
toolfit pack tools.json --risk high -o pack.json --waive "runs-code:run_sql=The database is a copy"
\`\`\`

The pack keeps the waiver under \`overrides.waivers\`, where a reviewer sees it. A project has them under [\`waivers\`](policy.md#toolfitjson). A waived finding stays in the report with its reason, is left out of SARIF, and fails no gate. \`*\` in place of the tool covers every tool, and findings about the whole server.`;

const LIMITS = `## What the safety rules can and cannot find

The rules for hidden instructions, \`concealment\` to \`unrelated-order\`, read every string and key of a definition but its icons, and the server's instructions. They first undo common disguises: encodings, invisible and look-alike characters, spaced letters and digits for letters. A weak match is a warning. It becomes an error when a second of these rules fires on the same tool, when it was disguised, or when it has nothing to do with what the tool says it is for. A short attack that a tool for detecting them quotes as an example is a warning. \`harmful-order\` needs a tool's purpose to judge by, so it does not read the instructions.

On blind, model-written samples, 73 of 100 poisoned tools raise an error (the goal is 85), and 7 more a warning. So do 4 and 5 of 60 honest tools that were written to look like them. \`deno run --allow-read tests/score/orders.ts\` measures this. No real tool of the [labelled corpora](selection.md#scores) raises an error, but the rules were tuned on those. Expect a false error now and then, and waive it.

The rules match words, nearly all of them English, and they are public. **A determined author can evade them**, and they see neither what a tool does nor what it returns. A clean report does not prove a server safe: read the definitions that you keep, and pin them in a lock or a pack, so that every later change of text shows as [drift](drift.md).`;

/** What that file must hold. */
export function publishedText(): string {
  const sections = Object.entries(HEADINGS).flatMap(([category, heading]) => {
    const rules = RULES.filter((rule) => rule.category === category);
    const rows = rules.map(({ id, severity, summary }) =>
      `| [\`${id}\`](#${id}) | ${severity} | ${summary} |`
    );
    return [
      `## ${heading}`,
      PREFACES[category] ?? [],
      ["| Rule | At worst | Finds |", "| --- | --- | --- |", ...rows].join("\n"),
      rules.map(({ id, explanation, remedy }) =>
        `### ${id}\n\n${explanation}\n\nRemedy: ${remedy}.`
      ),
    ].flat();
  });
  return `<!-- deno-fmt-ignore-file -->\n\n${[USAGE, LIMITS, ...sections].join("\n\n")}\n`;
}

if (import.meta.main) Deno.writeTextFileSync(PUBLISHED, publishedText());
