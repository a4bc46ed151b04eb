import { ToolfitError } from "../manifest/errors.ts";

const ASSIGNMENT = /^(?:export\s+)?([A-Za-z_][\w.-]*)\s*=\s*/;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", '"': '"' };

/** Reads `NAME=value` lines as dotenv writes them. An error never quotes the file. */
export function parseEnvFile(text: string, file: string): Record<string, string> {
  const { variables, badLines } = scanEnvFile(text);
  if (badLines.length === 0) return variables;
  throw new ToolfitError("Expected NAME=value, with every quote closed", {
    code: "invalid-env-file",
    remedy: "Correct that line, or start it with # to leave it out",
    file,
    line: badLines[0],
  });
}

/** The variables of an env file, and the numbers of the lines that state none. */
export function scanEnvFile(
  text: string,
): { variables: Record<string, string>; badLines: number[] } {
  const lines = text.split(/\r\n|\r|\n/);
  const variables = new Map<string, string>();
  const badLines: number[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index].trimStart();
    if (line === "" || line.startsWith("#")) continue;
    const [assignment, name] = ASSIGNMENT.exec(line) ?? [];
    if (assignment === undefined) {
      badLines.push(index + 1);
      continue;
    }
    const quote = line[assignment.length];
    if (quote !== '"' && quote !== "'" && quote !== "`") {
      variables.set(name, line.slice(line.indexOf("=") + 1).split(/\s#/, 1)[0].trim());
      continue;
    }
    const first = index;
    const parts = [line.slice(assignment.length + 1)];
    const closing = quote === '"' ? /(?<!\\)"|\\"\s*$/ : new RegExp(quote);
    while (!closing.test(parts.at(-1)!) && ++index < lines.length) parts.push(lines[index]);
    if (index === lines.length) badLines.push(first + 1);
    else variables.set(name, unquote(parts.join("\n"), quote));
  }
  return { variables: Object.fromEntries(variables), badLines };
}

function unquote(text: string, quote: string): string {
  if (quote !== '"') return text.slice(0, text.indexOf(quote));
  // With no other to close it, an escaped quote ends a Windows path such as "C:\data\".
  const end = /(?<!\\)"/.exec(text)?.index ?? text.lastIndexOf('"');
  return text.slice(0, end).replace(/\\([nr"])/g, (_, letter) => ESCAPES[letter]);
}
