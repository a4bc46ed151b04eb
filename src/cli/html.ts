// The workbench as a file, for `ui` and `--format html`. Only those load this module.
import { isFailure } from "../analysis/analyze.ts";
import { ToolfitError } from "../manifest/errors.ts";
import { mapStrings, withoutAbsent } from "../manifest/json.ts";
import { parseManifest } from "../manifest/parse.ts";
import type { PageData, PageSource } from "../web/data.ts";
import { type BuiltPage, pageHtml } from "../web/page.ts";
import type { Context } from "./context.ts";
import { OUTPUT_OPTIONS, SELECTION_OPTIONS, without } from "./retype.ts";
import type { LoadedSource } from "./sources/types.ts";
import type { Study } from "./study.ts";

/** The options with a value that say nothing about where the tools come from. */
const OTHER_OPTIONS = [
  ...OUTPUT_OPTIONS,
  ...SELECTION_OPTIONS,
  ...["--context-window", "--manifest-output", "--fail-on", "--budget", "--pack", "--port"],
];

/** The page with this data in it. It is bytes, since redacting it as text could break its script. */
export async function workbench(context: Context, data: PageData): Promise<Uint8Array> {
  const redacted = mapStrings(data, (text) => context.redact(text));
  return new TextEncoder().encode(pageHtml(await builtPage(), redacted));
}

/** A study as the page's data. */
export function studyData(context: Context, { loaded, result, options }: Study): PageData {
  const words = without(context.typedWords, OTHER_OPTIONS, ["--all", "--compact", "--strict"]);
  return withoutAbsent({
    sources: loaded.map(pageSource),
    // What came through a pipe cannot be named again.
    typed: words.includes("-") ? undefined : { words, serverWords: [...context.serverWords] },
    failures: result.servers.filter(isFailure),
    options,
  });
}

/** A source as the page may know it: never the manifest as it was sent. */
export function pageSource({ source, manifest, asSent }: LoadedSource): PageSource {
  if (source.kind === "saved") {
    return withoutAbsent({ manifest, file: source.file, pack: source.pack });
  }
  const isWhole = manifest === asSent || JSON.stringify(manifest) === JSON.stringify(asSent);
  return { manifest, recorded: source.recorded, ...isWhole ? {} : { redacted: true } };
}

/** What the page opens with when it is given no source. */
export async function exampleSources(): Promise<PageSource[]> {
  const { examples } = await builtPage();
  return examples.map(({ file, text }) => ({ file, manifest: parseManifest(text, { file }) }));
}

async function builtPage(): Promise<BuiltPage> {
  try {
    // deno-lint-ignore ban-ts-comment
    // @ts-ignore A checkout has this module only once it is built.
    return (await import("../../dist/page.js")).default;
  } catch (cause) {
    throw new ToolfitError("The workbench has not been built in this checkout", {
      code: "not-built",
      remedy: "Run `deno task build`, or start the program with `deno task toolfit`",
      cause,
    });
  }
}
