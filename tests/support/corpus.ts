import { existsSync } from "node:fs";
import { join } from "node:path";

/** Real servers' tool lists. They are their authors' text, so they live outside the project. */
export const CORPUS = Deno.env.get("TOOLFIT_CORPUS") ??
  join(import.meta.dirname!, "../../../shared/corpus");

/** For `Deno.test({ ignore: noCorpus })`. */
export const noCorpus = !existsSync(join(CORPUS, "manifests"));

/** The paths of the JSON files in one of the corpus's folders. */
export function corpusFiles(folder: "manifests" | "versions" = "manifests"): string[] {
  return [...Deno.readDirSync(join(CORPUS, folder))]
    .filter(({ name }) => name.endsWith(".json"))
    .map(({ name }) => join(CORPUS, folder, name))
    .sort();
}
