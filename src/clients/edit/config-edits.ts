import { isEqualJson, type JsonPath, toPointer } from "../../manifest/json.ts";
import { openConfig } from "../config.ts";
import { objectAt, undoFileOf, valueAt } from "../document.ts";
import { absolutePath, nativePath } from "../paths.ts";
import type {
  ConfigContext,
  ConfigSource,
  ConfiguredServer,
  FilterWriter,
  ToolFilter,
} from "../types.ts";
import type { Wrapper } from "../wrapper.ts";
import { cannotEdit, Editor, notEditable } from "./editor.ts";
import {
  type FilterRecord,
  formatRecords,
  type OriginalSyntax,
  parseRecords,
  type UndoRecord,
} from "./undo-file.ts";
import { eraseSetting, isStillWritten, pruneSetting, writeSetting } from "./filter-settings.ts";
import { unwrapEntry, wrapperOf } from "./unwrap.ts";
import { type EntryTarget, unforwardedVariables, wrapEntry } from "./wrap.ts";

/** A file's text before and after. Either is absent where there is no file. */
export interface FileChange {
  file: string;
  before?: string;
  after?: string;
  /** The parts that were edited. Absent for an undo file. */
  edited?: JsonPath[];
}

/** Builds the start of a wrapper's command line, given the wrapper that it replaces. */
export type WrapperCommand = (replaced?: Wrapper) => string[];

/** A client's filter for one server, as it stands. */
export interface FilterState {
  file: string;
  hides(tool: string): boolean;
  /** The pack that the undo file says it was applied from, relative to the config. */
  pack?: string;
  /** Whether the undo file says that toolfit wrote it. */
  isRecorded: boolean;
}

interface OpenEntry extends EntryTarget {
  source: ConfigSource;
  records: Map<string, UndoRecord>;
  record: UndoRecord;
}

interface OpenFile {
  before?: string;
  editor: Editor;
  edited: JsonPath[];
  /** Set when toolfit made the file, which is then deleted once it is empty. */
  disposable?: true;
}

const NEW_FILE = "{}\n";

/** Edits to client configs, worked out in memory so that a refusal leaves every file as it was. */
export class ConfigEdits {
  readonly notes: Set<string> = new Set();
  /** The folders of the projects whose configs were opened. */
  readonly projects: Set<string> = new Set();
  readonly #context: ConfigContext;
  readonly #files = new Map<string, OpenFile>();
  readonly #records = new Map<string, { before?: string; records: Map<string, UndoRecord> }>();

  constructor(context: ConfigContext) {
    this.#context = context;
  }

  /**
   * Limits a server to a pack's tools. An entry that is behind the proxy stays behind it.
   * `pack` is the pack's path, relative to the config.
   */
  apply(
    server: ConfiguredServer,
    toolFilter: ToolFilter,
    launch: WrapperCommand,
    proxy: boolean,
    pack?: string,
  ): "filter" | "proxy" {
    const target = this.#open(server);
    if (target.client.filter !== undefined && !proxy && wrapperOf(target) === undefined) {
      this.setFilter(server, toolFilter, pack);
      return "filter";
    }
    this.#removeFilter(target);
    this.#wrap(target, launch);
    return "proxy";
  }

  /** Writes the client's own filter. */
  setFilter(server: ConfiguredServer, toolFilter: ToolFilter, pack?: string): void {
    const target = this.#open(server);
    this.#writeFilter(target, toolFilter);
    // Even where there is nothing to hide yet, since the server may add a tool.
    target.record.pack = pack;
  }

  /** The state of an entry's filter, unless its client has none or the proxy does the filtering. */
  filterState(server: ConfiguredServer): FilterState | undefined {
    const target = this.#open(server);
    const { client: { filter }, entry, record } = target;
    if (filter === undefined || wrapperOf(target) !== undefined) return undefined;
    const { document, file } = this.#filterFile(target, filter).editor;
    const hides = filter.hides(server.entry.name, { entry, document });
    return { file, hides, pack: record.pack, isRecorded: record.filter !== undefined };
  }

  /** Takes back what `apply` did, and tells whether there was anything. */
  unapply(server: ConfiguredServer): boolean {
    const target = this.#open(server);
    const wrapper = wrapperOf(target);
    const wasApplied = wrapper !== undefined ||
      (target.record.filter ?? target.record.extras) !== undefined;
    this.#removeFilter(target);
    if (wrapper !== undefined) {
      unwrapEntry(target, wrapper, target.record.spelling);
      this.#file(target.editor.file).edited.push(target.entry);
    }
    delete target.record.spelling;
    return wasApplied;
  }

  /** The files to write. In case a write fails, undo files are written first and deleted last. */
  files(): FileChange[] {
    const configs = [...this.#files].map(([file, { before, editor, edited, disposable }]) => {
      // Parsing it is the last check that an edit has left it whole.
      const isEmpty = Object.keys(editor.document).length === 0 && editor.text.trim() === "{}";
      // A blank file goes back to what it was, and one that toolfit made is deleted.
      const emptied = disposable ? undefined : before?.trim() ? editor.text : before;
      return { file, before, after: isEmpty ? emptied : editor.text, edited };
    });
    const undo = [...this.#records].map(([file, { before, records }]) => {
      const kept = [...records.values()].filter(({ pack, filter, extras, spelling }) =>
        pack || filter || extras || spelling
      );
      const isSame = formatRecords(kept) === formatRecords(parseRecords(before, file));
      return { file, before, after: isSame ? before : formatRecords(kept) };
    });
    return [...undo.filter(({ after }) => after), ...configs, ...undo.filter(({ after }) => !after)]
      .filter(({ before, after }) => before !== after);
  }

  #writeFilter(target: OpenEntry, toolFilter: ToolFilter): void {
    const { client, source, entry, record } = target;
    const extras = client.filter!.extras?.(source, entry) ?? {};
    const old = { ...record.extras };
    record.filter = this.#writeSetting(target, client.filter!, toolFilter, record.filter);
    const written = Object.entries(extras).flatMap(([name, extra]) => {
      const made = this.#writeSetting(target, extra, toolFilter, old[name]);
      return made === undefined ? [] : [[name, made]];
    });
    record.extras = written.length === 0 ? undefined : Object.fromEntries(written);
    if (/(^|[\\/])\.mcp\.json$/.test(source.file)) {
      const also = "copilot-cli" in extras
        ? '. Copilot CLI is bound by the "tools" in the entry'
        : "";
      this.notes.add(
        `Other clients read .mcp.json too, and this filter applies only to ${client.title}: --proxy covers them all${also}`,
      );
    }
  }

  /** Replaces what `old` records, and gives the new record. */
  #writeSetting(
    target: OpenEntry,
    filter: FilterWriter,
    toolFilter: ToolFilter,
    old?: FilterRecord,
  ): FilterRecord | undefined {
    const { entry, source, records } = target;
    const file = this.#filterFile(target, filter);
    const draft = file.editor.copy();
    if (old !== undefined) eraseSetting(draft, old);
    const servers = Object.keys(objectAt(source.document, entry.slice(0, -1)));
    const place = { entry, document: draft.document, servers, source };
    const { setting, notes } = filter.plan(toolFilter, place);
    for (const note of notes) this.notes.add(note);
    const written = writeSetting(draft, setting);
    if (written === undefined) return void this.#eraseSetting(file, old);
    // The last filter to be removed must know which parents the first one created.
    const inSameFile = [...records.values()].flatMap((record) => this.#settingsOf(target, record))
      .filter((other) => other.file === file && isEqualJson(other.written.path, written.path));
    written.existed = inSameFile.reduce(
      (least, other) => Math.min(least, other.written.existed),
      file.before === undefined ? -1 : written.existed,
    );
    if (isEqualJson(old, written) && isStillWritten(file.editor, written)) return old;
    file.editor.adopt(draft);
    file.edited.push(written.path);
    return written;
  }

  /** What a record says was written, and where. */
  #settingsOf(
    target: OpenEntry,
    { entry, filter, extras = {} }: UndoRecord,
  ): { file: OpenFile; written: FilterRecord }[] {
    const own = target.client.filter;
    if (own === undefined) return [];
    const known = Object.entries(own.extras?.(target.source, entry) ?? {});
    return [[filter, own] as const, ...known.map(([name, extra]) => [extras[name], extra] as const)]
      .flatMap(([written, by]) =>
        written ? [{ file: this.#filterFile({ ...target, entry }, by), written }] : []
      );
  }

  #removeFilter(target: OpenEntry): void {
    const { record } = target;
    for (const { file, written } of this.#settingsOf(target, record)) {
      this.#eraseSetting(file, written);
    }
    record.filter = record.extras = record.pack = undefined;
  }

  #eraseSetting(file: OpenFile, written?: FilterRecord): void {
    if (written === undefined) return;
    for (const key of eraseSetting(file.editor, written)) {
      this.notes.add(`"${key}" has been edited since toolfit wrote it, and stays as it is`);
    }
    pruneSetting(file.editor, written);
    file.edited.push(written.path);
    if (written.existed === -1) file.disposable = true;
  }

  #wrap(target: OpenEntry, launch: WrapperCommand): void {
    const { editor, entry, record } = target;
    const replaced = wrapperOf(target);
    const draft = { ...target, editor: editor.copy() };
    if (replaced !== undefined) unwrapEntry(draft, replaced, record.spelling);
    const plain = draft.editor.copy();
    const syntax = wrapEntry(draft, launch(replaced));
    const unwrapped = (known?: OriginalSyntax): Editor => {
      const trial = { ...target, editor: draft.editor.copy() };
      unwrapEntry(trial, wrapperOf(trial)!, known);
      return trial.editor;
    };
    const isEqual = (a: Editor, b: Editor): boolean =>
      isEqualJson(valueAt(a.document, entry), valueAt(b.document, entry));
    if (wrapperOf(draft) === undefined || !isEqual(unwrapped(syntax), plain)) {
      throw cannotEdit(`"${entry.at(-1)}" could not be restored if it were wrapped`, editor.file);
    }
    if (isEqual(draft.editor, editor)) return;
    for (const name of unforwardedVariables(draft, wrapperOf(draft)!)) {
      this.notes.add(
        `${name} is not set, so the wrapper will not pass it on: set it, and apply again`,
      );
    }
    record.spelling = unwrapped().text === plain.text ? undefined : syntax;
    editor.adopt(draft.editor);
    this.#file(editor.file).edited.push(entry);
  }

  #open(server: ConfiguredServer): OpenEntry {
    const { config, entry: { path: entry, readOnly } } = server;
    if (readOnly) throw notEditable([server]);
    const { editor } = this.#file(config.file);
    const context = { ...this.#context, file: config.file, client: config.client };
    const { client, source } = openConfig(editor.text, context);
    if (valueAt(source.document, entry) === undefined) {
      throw cannotEdit(`It no longer has "${entry.at(-1)}"`, editor.file, "Run the command again");
    }
    if (source.inProject) this.projects.add(nativePath(this.#context, source.project));
    const undoFile = undoFileOf(editor.file);
    if (!this.#records.has(undoFile)) {
      const before = this.#context.readFile?.(undoFile);
      const records = parseRecords(before, undoFile);
      const byEntry = new Map(records.map((record) => [toPointer(record.entry), record]));
      this.#records.set(undoFile, { before, records: byEntry });
    }
    const { records } = this.#records.get(undoFile)!;
    const record = records.get(toPointer(entry)) ?? { entry };
    records.set(toPointer(entry), record);
    return { editor, client, entry, source, records, record };
  }

  #filterFile({ source, entry }: OpenEntry, filter: FilterWriter): OpenFile {
    return this.#file(filter.file?.(source, entry) ?? source.file);
  }

  #file(path: string): OpenFile {
    const file = absolutePath(this.#context, path);
    if (!this.#files.has(file)) {
      const before = this.#context.readFile?.(file);
      const editor = new Editor(before?.trim() ? before : NEW_FILE, file);
      this.#files.set(file, { before, editor, edited: [] });
    }
    return this.#files.get(file)!;
  }
}
