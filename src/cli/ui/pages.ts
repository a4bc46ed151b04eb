// The workbench as a file, for `ui` and `--format html`. Only those load this module.
import type { AnalyzeOptions } from "../../analysis/types.ts";
import type { Comparison } from "../../compare/types.ts";
import type { FolderReplay, Replay } from "../../drift/types.ts";
import { recordableSpec } from "../../live/recordable.ts";
import type { Project } from "../../live/project/load.ts";
import { failureOf } from "../../live/sources/load.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { withoutAbsent } from "../../manifest/json.ts";
import { parseManifest, toManifest } from "../../manifest/parse.ts";
import type { Baseline, Pack, RecordedSource } from "../../pack/types.ts";
import type { PageData, PageProject, PageSource } from "../../web/data.ts";
import { type BuiltPage, pageHtml } from "../../web/page.ts";
import { isFailure } from "../../workflow/session.ts";
import type { Context } from "../context.ts";
import { commandLine, OUTPUT_OPTIONS, SELECTION_FLAGS, shownWords, without } from "../argv.ts";
import type { LoadedSource, LoadedSources } from "../../live/sources/types.ts";
import type { Run } from "../analyze/servers.ts";

/** The options with a value that say nothing about where the tools come from. */
const OTHER_OPTIONS = [
  ...OUTPUT_OPTIONS,
  ...SELECTION_FLAGS,
  ...["--context-window", "--manifest-output", "--fail-on", "--budget", "--pack", "--port"],
];

/** The page with this data in it. It is bytes, since redacting it as text could break its script. */
async function workbench(context: Context, data: PageData): Promise<Uint8Array> {
  return new TextEncoder().encode(pageHtml(await builtPage(), context.redacted(data)));
}

/** The page on an analysis, with the replay of `--pack` beside it. */
export function analysisPage(
  context: Context,
  { servers, result, given }: Run,
  replayed?: Replay,
): Promise<Uint8Array> {
  const words = without(context.typedWords, OTHER_OPTIONS, ["--all", "--compact", "--strict"]);
  // The page finds the overrides of a source that is a pack, but not those of --pack.
  const own = replayed &&
    { effects: servers[0].options.effects, waivers: servers[0].options.waivers };
  return workbench(context, {
    sources: servers.map(pageSource),
    // What came through a pipe cannot be named again.
    typed: words.includes("-") ? undefined : {
      words: shownWords(context, words),
      serverWords: shownWords(context, context.serverWords),
    },
    failures: result.servers.filter(isFailure),
    options: { ...given, ...own },
    replays: replayed && [{ file: "--pack", ...replayed }],
    replayedAgainst: replayed && [servers[0].source.name],
  });
}

/** The page on a replay, with the saved packs and the servers as they are today. */
export function replayPage(
  context: Context,
  { servers }: FolderReplay,
  pairs: readonly { saved: { file: string; baseline: Baseline }; today: LoadedSource }[],
): Promise<Uint8Array> {
  const sources = [
    ...[...new Set(pairs.map(({ today }) => today))].map(pageSource),
    ...pairs.flatMap(({ saved: { file, baseline: { pack } } }): PageSource[] =>
      pack === undefined
        ? []
        : [{ file, pack: packWithoutValues(pack), manifest: toManifest(pack), aside: true }]
    ),
  ];
  const replayedAgainst = servers.map(({ file }) => {
    const { source } = pairs.find(({ saved }) => saved.file === file)?.today ?? {};
    return source?.kind === "saved" && source.file || source?.name || "";
  });
  const command = typedAs(context, "replay");
  return workbench(context, { sources, replays: servers, replayedAgainst, command });
}

/** The page on a comparison. Of the versions of one server, only the last is in the pack. */
export function comparisonPage(
  context: Context,
  comparison: Comparison,
  { loaded, broken }: Pick<LoadedSources, "loaded" | "broken">,
  options: AnalyzeOptions,
): Promise<Uint8Array> {
  const sources = loaded.map((source, index): PageSource => ({
    ...pageSource(source),
    aside: comparison.history.some(({ from }) => from === index) || undefined,
  }));
  const failures = broken.map((source) => failureOf(context, source));
  const command = typedAs(context, "compare");
  return workbench(context, { sources, failures, options, comparison, command });
}

/** The page on a project's roles. With a `check`, it is a report. */
export async function projectPage(
  context: Context,
  project: Omit<Project, "file">,
  { options, ...results }: Pick<PageData, "options"> & Pick<PageProject, "check" | "usage">,
): Promise<Uint8Array> {
  const { projectData } = await import("./project.ts");
  const data = projectData(context, project, results.check !== undefined);
  return workbench(context, { ...data, project: { ...data.project!, ...results }, options });
}

/** The page that is given no source. */
export async function examplePage(context: Context, options: AnalyzeOptions): Promise<Uint8Array> {
  const sources = (await builtPage()).examples.map(({ file, text }): PageSource => ({
    file,
    manifest: parseManifest(text, { file }),
    aside: file.endsWith("-next.json") || undefined,
  }));
  return workbench(context, { sources, examples: true, options });
}

function typedAs(context: Context, command: string): string[] {
  return commandLine(context, command, without(context.typedWords, OUTPUT_OPTIONS));
}

/** A source as the page may know it: never the manifest as it was sent. */
function pageSource(loaded: LoadedSource): PageSource {
  const { source, manifest, asSent, pack, recorded, clients } = loaded;
  const isWhole = manifest === asSent || JSON.stringify(manifest) === JSON.stringify(asSent);
  return withoutAbsent({
    manifest,
    ...source.kind === "saved" ? { file: source.file } : { name: source.name },
    pack: pack && packWithoutValues(pack),
    recorded: recorded && withoutValues(recorded),
    clients,
    redacted: !isWhole || undefined,
  });
}

/** A pack from an earlier release holds the values of variables and headers. */
function withoutValues(source: RecordedSource): RecordedSource {
  return { ...source, spec: recordableSpec(source.spec, source.spec, source.config === undefined) };
}

function packWithoutValues(pack: Pack): Pack {
  return pack.source ? { ...pack, source: withoutValues(pack.source) } : pack;
}

async function builtPage(): Promise<BuiltPage> {
  try {
    // @ts-ignore A checkout has this module only once it is built.
    return (await import("../../../dist/page.js")).default;
  } catch (cause) {
    throw new ToolfitError("The workbench has not been built in this checkout", {
      code: "not-built",
      remedy: "Run `deno task build`, or start the program with `deno task toolfit`",
      cause,
    });
  }
}
