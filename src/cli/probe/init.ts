import { ServerError } from "../../live/failure.ts";
import { statOf } from "../../live/files.ts";
import { type CheckFlags, DEFAULT_SIDECAR } from "../../live/probe/batch.ts";
import type { ProbeTarget } from "../../live/probe/targets.ts";
import { loadSource } from "../../live/sources/load.ts";
import { onlySource } from "../../live/sources/pick.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { counted } from "../../manifest/text.ts";
import { starterSidecar } from "../../probe/starter.ts";
import { EXIT, type ExitStatus } from "../command.ts";
import type { Context } from "../context.ts";
import { boundaryOf, deliver } from "../output.ts";

/** Lists one server's tools and writes a sidecar for them. No tool is called. */
export async function initSidecar(
  context: Context,
  servers: readonly ProbeTarget[],
  flags: CheckFlags & { output?: string; force?: boolean },
): Promise<ExitStatus> {
  const file = flags.output ?? flags.toolsFile ?? DEFAULT_SIDECAR;
  if (statOf(file)?.isFile && !flags.force) {
    throw new ToolfitError("The sidecar exists already", {
      code: "file-exists",
      remedy: "Name another with --output, or replace it with --force",
      file,
    });
  }
  try {
    const { manifest } = await loadSource(context, onlySource(servers), flags);
    if (manifest.incomplete) context.warn(`Tools may be missing: ${manifest.incomplete}`);
    const { text, skipped } = starterSidecar(manifest.tools);
    await deliver(context, file, text, boundaryOf(context, file));
    if (file !== "-") {
      const tools = counted(manifest.tools.length, "tool");
      context.note(`Wrote ${file}: ${tools}, ${skipped} marked "skip".`);
      context.note(
        `Replace its made-up inputs with real ones, then probe with --tools-file ${file}`,
      );
    }
    return manifest.incomplete ? EXIT.checkFailed : EXIT.fine;
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    context.fail(error);
    return EXIT.checkFailed;
  }
}
