import { useState } from "preact/hooks";
import type { Source } from "../model/source.ts";

type Files = readonly string[];

const picks = new WeakMap<readonly Source[], Record<string, Files>>();

/** The files that the user picked in a view. They outlast the view, but not a change of sources. */
export function usePick(
  view: string,
  sources: readonly Source[],
): [Files | undefined, (files: Files) => void] {
  const [, redraw] = useState<Files>();
  return [picks.get(sources)?.[view], (files) => {
    picks.set(sources, { ...picks.get(sources), [view]: files });
    redraw(files);
  }];
}
