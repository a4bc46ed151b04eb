// Slips in naming a source, told apart so that each gets its own remedy.
import { ToolfitError } from "../../manifest/errors.ts";
import { type SourceContext, type SourceOptions, typedHeaders } from "./options.ts";
import type { Source } from "./types.ts";

/** Programs that start servers. */
export const RUNNER: RegExp =
  /^(bash|bunx?|cargo|deno|docker|dotnet|go|java|node|npm|npx|php|pipx|pnpm|pnpx|podman|python[\d.]*|ruby|sh|tsx|uvx?|yarn)$/;
const OWN_OPTION = /^--(task|preset|risk|max-tools|allow-run)(?==|$)/;
const ADDRESS = /^(localhost|[\w-]+(\.[\w-]+)+)(:\d+(\/|$)|\/)/;

/** The error for an operand that is no file, with a better remedy where its place tells one. */
export function explainOperand(error: unknown, operand: string, context: SourceContext): unknown {
  if (!(error instanceof ToolfitError) || error.code !== "file-not-found") return error;
  const remedy = remedyFor(operand, context.typedWords, error.remedy.startsWith("Did you mean"));
  if (remedy === undefined) return error;
  return new ToolfitError(error.message, { code: error.code, file: error.file, remedy });
}

function remedyFor(
  operand: string,
  typed: readonly string[],
  isNearFile: boolean,
): string | undefined {
  const before = typed.slice(0, Math.max(0, typed.lastIndexOf(operand)));
  const flag = before.at(-1);
  const isPath = /[\\/]|\.\w+$/.test(operand);
  const isGrant = flag === "--allow-run" ? !isPath : flag === "--allow-net" && !isNearFile;
  if (isGrant) return `A grant takes its value after an equals sign: ${flag}=${operand}`;
  if (!isPath && ["-t", "--task"].includes(before.at(-2) ?? "")) {
    return 'Put the whole task in quotes: --task "..."';
  }
  if (isNearFile) return undefined;
  if (RUNNER.test(operand)) return `A command goes last: --allow-run=${operand} -- ${operand} ...`;
  if (ADDRESS.test(operand)) return "Check the path. A URL starts with http:// or https://";
  if (!isPath && operand.includes(" ")) return "A task goes after --task, and a command after --";
  return undefined;
}

/** Warns of options that stand in the wrong place, or that none of these sources can use. */
export function warnOfIdleOptions(
  context: SourceContext,
  sources: readonly Source[],
  flags: SourceOptions,
): void {
  const { serverWords } = context;
  const [misplaced] = serverWords.flatMap((word) => OWN_OPTION.exec(word)?.[0] ?? []);
  // The server may be toolfit's own proxy.
  if (misplaced !== undefined && !serverWords.includes("serve")) {
    context.warn(
      `${misplaced} stands after --, so it goes to the server. Put toolfit's options first`,
    );
  }
  if (sources.some(({ kind }) => kind === "broken")) return;
  // `probe` goes on to the server that a pack records.
  if (sources.some((source) => source.kind === "saved" && source.pack?.source)) return;
  const live = sources.filter((source) => source.kind === "live");
  const isStarted = live.map(({ target }) => target.spec.transport === "stdio");
  if (typedHeaders(flags).length > 0 && !isStarted.includes(false)) {
    context.warn("Headers go only to a URL, so none is sent. A started server takes --env");
  }
  // A config's entry may use a variable in its URL or its headers.
  const onlyTypedUrls = live.length > 0 && !isStarted.includes(true) &&
    live.every(({ config }) => config === undefined);
  if ((flags.env ?? flags.envFile) !== undefined && onlyTypedUrls) {
    context.warn("Variables go only to a started server, so none is sent. A URL takes --header");
  }
}

/** A variable can be set at once, so it is named before the other servers are waited for. */
export function warnOfUnset(
  context: SourceContext,
  sources: readonly Source[],
  flags: SourceOptions,
): void {
  if (flags.server !== undefined || sources.every(({ kind }) => kind === "broken")) return;
  for (const source of sources) {
    if (source.kind === "broken" && source.error.code === "unset-variable") {
      context.warn(`${source.name}: ${source.error.message}, so it is left out`);
    }
  }
}
