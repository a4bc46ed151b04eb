// The file beside a config that lets `--unapply` tell toolfit's edits from the user's own.
import * as z from "zod";
import { ToolfitError } from "../../manifest/errors.ts";
import { formatJson, type JsonPath } from "../../manifest/json.ts";
import { parseJsonc } from "../../manifest/jsonc.ts";

/** What a filter added. `before` is source text. */
export interface FilterRecord {
  path: JsonPath;
  /** How many steps of `path` existed without toolfit; -1 when not even the file did. */
  existed: number;
  items?: string[];
  members?: { key: string; value: unknown; before?: string }[];
}

/** How an entry was written before it was wrapped. It never holds a URL or a header. */
export interface OriginalSyntax {
  urlKey?: string;
  /** The source text of keys that the wrapper changed or dropped. */
  before: Record<string, string>;
}

/** What toolfit did for one server. */
export interface UndoRecord {
  entry: JsonPath;
  /** The pack that the filter was applied from, relative to the config. Earlier releases omit it. */
  pack?: string;
  filter?: FilterRecord;
  /** What the filter's extras added, by their names. */
  extras?: Record<string, FilterRecord>;
  /** How a wrapped entry was written, where unwrapping alone would not restore that. */
  spelling?: OriginalSyntax;
}

const KIND = "toolfit-undo";

/** The text of an undo file, or `undefined` when there is nothing to keep. */
export function formatRecords(records: readonly UndoRecord[]): string | undefined {
  // In one order, so that the same records give the same text.
  const servers = records.map(({ entry, pack, filter, extras, spelling }) => (
    { entry, pack, filter, extras, spelling }
  ));
  return servers.length === 0 ? undefined : formatJson({ kind: KIND, version: 1, servers });
}

/** Reads an undo file, if there is one. */
export function parseRecords(text: string | undefined, file: string): UndoRecord[] {
  if (text === undefined) return [];
  const path = z.array(z.string());
  const member = z.object({ key: z.string(), value: z.unknown(), before: z.string().optional() });
  const filter = z.object({
    path,
    existed: z.int().min(-1),
    items: z.array(z.string()).optional(),
    members: z.array(member).optional(),
  });
  const spelling = z.object({
    urlKey: z.string().optional(),
    before: z.record(z.string(), z.string()),
  });
  const server = z.object({
    entry: path,
    pack: z.string().optional(),
    filter: filter.optional(),
    extras: z.record(z.string(), filter).optional(),
    spelling: spelling.optional(),
  });
  const whole = z.object({
    kind: z.literal(KIND),
    version: z.literal(1),
    servers: z.array(server),
  });
  const { data } = whole.safeParse(parseJsonc(text, file), { jitless: true });
  if (data !== undefined) return data.servers;
  throw new ToolfitError("Not an undo file that this version of toolfit can read", {
    code: "invalid-undo-file",
    remedy: "Restore it or upgrade toolfit; or delete it, and take the filters out by hand",
    file,
  });
}
