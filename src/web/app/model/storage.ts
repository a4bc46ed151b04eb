// The user's work in the tab's session storage, so that it outlasts a reload, Back and Forward.
import { hashText } from "../../../manifest/fingerprint.ts";
import type { PageData } from "../../data.ts";
import type { OutputFormat } from "./outputs.ts";
import type { Sorting } from "./sorting.ts";
import { readSources, type Source } from "./source.ts";
import type { Workspace } from "./workspace.ts";

/** How the user looks at things. It changes no result, so Undo leaves it alone. */
export interface Preferences {
  query?: string;
  scope?: string;
  sorting?: Sorting;
  format?: OutputFormat;
  roleQuery?: string;
  trial?: { role?: string; search?: string; tool?: string; arguments?: string };
}

export interface PageState {
  workspace: Workspace;
  preferences: Preferences;
}

/** A list that came with the page is stored as its place, and any other as its text. */
type StoredSource = number | Pick<Source, "file" | "text" | "unsaved">;

interface Stored extends Omit<Workspace, "sources" | "active" | "firstChoices" | "origin"> {
  sources: StoredSource[];
  active: string[];
  preferences: Preferences;
}

/** One page's place in the storage. Another report at the same address has another. */
export class StateStorage {
  readonly #key: string;
  readonly #opened: Workspace;

  constructor(data: PageData, opened: Workspace) {
    this.#key = `toolfit.work.v1.${hashText(JSON.stringify(data)).slice(0, 16)}`;
    this.#opened = opened;
  }

  /** What was stored, or else the page as it opened. */
  read(): PageState {
    const opened = this.#opened;
    try {
      const { preferences, ...stored }: Stored = JSON.parse(sessionStorage.getItem(this.#key)!);
      const sources = stored.sources.map((one) =>
        typeof one === "number"
          ? opened.sources[one]
          : { ...readSources({ file: one.file, text: one.text! }, [])[0], ...one }
      );
      const active = sources.filter(({ file }) => stored.active.includes(file));
      return { workspace: { ...opened, ...stored, sources, active }, preferences };
    } catch {
      return { workspace: opened, preferences: {} };
    }
  }

  /** Stores a state, and says whether the browser took it. Of an untouched page it keeps nothing. */
  write({ workspace, preferences }: PageState): boolean {
    const { firstChoices: _first, origin: _origin, sources, active, ...rest } = workspace;
    const stored: Stored = {
      ...rest,
      sources: sources.map((source) => {
        const { file, text, unsaved } = source;
        return text === undefined ? this.#opened.sources.indexOf(source) : { file, text, unsaved };
      }),
      active: active.map(({ file }) => file),
      preferences,
    };
    try {
      // First, so that a state which does not fit is not replaced by an older one on reload.
      sessionStorage.removeItem(this.#key);
      const isUntouched = workspace === this.#opened && Object.keys(preferences).length === 0;
      if (!isUntouched) sessionStorage.setItem(this.#key, JSON.stringify(stored));
      return true;
    } catch {
      return false;
    }
  }
}
