// Writing packs or their export, and telling the user what they allow.
import { type ExportFormat, exportPacks } from "../../clients/export.ts";
import { readText, statOf } from "../../live/files.ts";
import { writeFiles } from "../../live/write/transaction.ts";
import type { LoadedSource } from "../../live/sources/types.ts";
import { describeError, ToolfitError } from "../../manifest/errors.ts";
import { formatJson } from "../../manifest/json.ts";
import { formatPack } from "../../pack/format.ts";
import { parseReplacedPack } from "../../pack/parse.ts";
import type { Pack } from "../../pack/types.ts";
import { notesBlock } from "../../report/analysis/blocks.ts";
import { packedText } from "../../report/analysis/packed.ts";
import { allFindings, deferralNote } from "../../report/analysis/parts.ts";
import { findingsText } from "../../report/findings.ts";
import { Terminal } from "../../report/layout.ts";
import { packOf } from "../../workflow/pack.ts";
import { assertExclusionsHold, compactedCost, reviewPack } from "../../workflow/review.ts";
import type { Run } from "../analyze/servers.ts";
import type { Context } from "../context.ts";
import { boundaryOf, deliver, type OutputFlags, replaceableKind } from "../output.ts";
import type { ApplyFlags } from "./apply-flags.ts";

/** A server, with the file that its pack goes to. */
export interface PackJob extends LoadedSource {
  file?: string;
  /** The text that was in that file, or `null` for no file. */
  before?: string | null;
}

/** The file that a pack goes to, and the pack that is in it now. */
export function savedIn(
  context: Context,
  file: string | undefined,
): Pick<PackJob, "file" | "previous" | "before"> {
  if (file === undefined || file === "-") return {};
  if (!statOf(file)?.isFile) return { file, before: null };
  replaceableKind(file);
  let before: string | undefined;
  try {
    before = readText(file);
    return { file, before, previous: parseReplacedPack(before, file) };
  } catch (error) {
    // A pack from a later release holds choices that this one cannot even read.
    if (!(error instanceof ToolfitError) || error.code === "newer-pack") throw error;
    if (/^invalid-(json|pack)$/.test(error.code)) {
      context.warn(`${describeError(error)}. The task and limits in that file are not kept`);
    }
    return { file, before };
  }
}

/** Writes each server's pack to its file, or else all of them as one text, and applies them. */
export async function savePacks(
  context: Context,
  run: Run<PackJob>,
  flags: ApplyFlags & OutputFlags<"pack" | ExportFormat>,
): Promise<Pack[]> {
  const { servers, result } = run;
  const items = servers.map((server) => ({ server, pack: packOf(server), packFile: server.file! }));
  const packs = items.map(({ pack }) => pack);
  if (run.broken.length === 0) assertExclusionsHold(result.selection.unmatchedGlobs, packs);
  let tellOfConfigs: (() => Promise<void>) | undefined;
  if (servers.every(({ file }) => file !== undefined)) {
    tellOfConfigs = await writePacks(context, items, flags);
  } else await deliver(context, flags.output, packsText(context, packs, flags.format));

  for (const { server, pack } of items) {
    const { selectedTokens } = server.analysis.summary;
    context.noteLines(packedText(server, pack, {
      title: server.file ? `${flags.dryRun ? "Would write" : "Wrote"} ${server.file}` : pack.server,
      review: reviewPack(pack, server.previous),
      compacted: flags.format === "pack" ? compactedCost(pack, selectedTokens) : undefined,
      all: flags.all,
    }));
  }
  if (packs.every(({ tools }) => tools.length === 0)) {
    context.warn("No tool was kept, so the pack allows nothing");
  }
  const errors = allFindings(result).filter(({ severity, waived }) =>
    severity === "error" && !waived
  );
  const deferral = deferralNote(servers.map(({ analysis }) => analysis), result.clients);
  if (deferral !== undefined) context.note(`note: ${deferral}`);
  context.noteLines([...notesBlock(result.selection, new Terminal()), ...findingsText(errors)]);
  await tellOfConfigs?.();
  return packs;
}

/** Writes packs to their files. Where configs change too, gives the function that tells of it. */
async function writePacks(
  context: Context,
  items: readonly { server: PackJob; pack: Pack; packFile: string }[],
  flags: ApplyFlags,
): Promise<(() => Promise<void>) | undefined> {
  const writes = items.map(({ server: { previous, before }, pack, packFile: file }) => (
    { file, before, after: formatPack(pack), within: boundaryOf(context, file), pack, previous }
  ));
  // No filter can have been applied from a pack that is new.
  if (!flags.apply && writes.every(({ before }) => before === null)) {
    return void await writeFiles(writes);
  }
  const { entryOf, writeWithConfigs } = await import("./apply.ts");
  const applied = (flags.apply ? items : []).map(async (item) => (
    { ...await entryOf(item.server.source, flags), ...item }
  ));
  return await writeWithConfigs(context, writes, await Promise.all(applied), flags);
}

/** Packs as one text: the pack itself, an array of several, or an export, whose notes are told. */
function packsText(
  context: Context,
  packs: readonly Pack[],
  format: "pack" | ExportFormat,
): string {
  if (format === "pack") return packs.length === 1 ? formatPack(packs[0]) : formatJson(packs);
  const { text, notes } = exportPacks(packs, format);
  for (const note of notes) context.note(`note: ${note}`);
  return text;
}
