import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Finding } from "../../../rules/types.ts";
import type { PageData } from "../../data.ts";
import type { Choices } from "../model/choices.ts";
import type { Naming } from "../model/command.ts";
import type { PageAnalysis, Row } from "../model/session.ts";
import type { Store } from "./state.ts";

/** What every view can see and do. */
export interface Page extends Store {
  data: PageData;
  /** The active sources, analyzed for the choices. */
  run: PageAnalysis;
  naming: Naming;
  /** Changes some choices. Changes to one `field` in a row are undone as one. */
  choose(change: Choices, field?: string): void;
  /** Puts a tool into the pack, or takes it out. */
  toggle(row: Row): void;
  /**
   * Opens the panel of a tool by its row's id, or of a server's instructions by its file, and marks
   * the words of `finding` in it. With no id, it closes the panel.
   */
  open(id?: string, finding?: Finding): void;
  /** Opens the dialog for adding a tool list. */
  onAdd(): void;
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  return useContext(PageContext)!;
}
