// The page's one state, with undo.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { PageData } from "../../data.ts";
import { clearHistory } from "../model/history.ts";
import { type PageState, type Preferences, StateStorage } from "../model/storage.ts";
import { openWorkspace, type Workspace } from "../model/workspace.ts";

const MAX_UNDO_STEPS = 200;

export interface Store extends PageState {
  /** Changes the workspace. Changes in a row that share a `field` are undone as one. */
  change(to: (now: Workspace) => Workspace, field?: string): void;
  prefer(change: Preferences): void;
  undo?: () => void;
  redo?: () => void;
  /** Empties the browser's storage, and goes back to the page as it opened. */
  clear(): void;
  /** False when the browser refused to store the state. */
  isStored: boolean;
}

interface Timeline extends PageState {
  past: Workspace[];
  future: Workspace[];
  field?: string;
}

export function useStore(data: PageData): Store {
  const [opened, storage] = useMemo(() => {
    const opened = openWorkspace(data);
    return [opened, new StateStorage(data, opened)] as const;
  }, []);
  const [state, setState] = useState((): Timeline => ({ ...storage.read(), past: [], future: [] }));
  const [isStored, setStored] = useState(true);
  const { workspace, preferences, past, future } = state;
  useLayoutEffect(() => setStored(storage.write(state)), [workspace, preferences]);

  function change(to: (now: Workspace) => Workspace, field?: string): void {
    setState((now) => ({
      ...now,
      workspace: to(now.workspace),
      past: field !== undefined && field === now.field
        ? now.past
        : [now.workspace, ...now.past].slice(0, MAX_UNDO_STEPS),
      future: [],
      field,
    }));
  }
  const prefer = (change: Preferences): void =>
    setState((now) => ({ ...now, preferences: { ...now.preferences, ...change } }));
  const travel = (from: "past" | "future", to: "past" | "future") => (): void =>
    setState((now) => {
      const [workspace = now.workspace, ...rest] = now[from];
      return {
        ...now,
        workspace,
        [from]: rest,
        [to]: [now.workspace, ...now[to]],
        field: undefined,
      };
    });
  return {
    workspace,
    preferences,
    isStored,
    change,
    prefer,
    undo: past.length > 0 ? travel("past", "future") : undefined,
    redo: future.length > 0 ? travel("future", "past") : undefined,
    clear(): void {
      clearHistory();
      change(() => opened);
      setState((now) => ({ ...now, preferences: {} }));
    },
  };
}
