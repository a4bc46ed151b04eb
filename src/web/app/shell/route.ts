import { useEffect, useState } from "preact/hooks";

export const VIEWS = {
  roles: "Roles",
  pack: "Pack",
  findings: "Findings",
  export: "Export",
  replay: "Replay",
  compare: "Compare",
} as const;

export type View = keyof typeof VIEWS;

/** Where the user is: a view, and the panel that is open over it. */
export interface Route {
  view: View;
  panel?: string;
  /** Opens a panel, or with none closes it. */
  setPanel: (id?: string) => void;
}

/** The route that the address names after its `#`, so that Back and links work. */
export function useRoute(views: readonly View[], first: View): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    // The address may have changed before this ran.
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [name, query] = hash.slice(1).split("?");
  const view = views.find((view) => view === name) ?? first;
  useEffect(() => scrollTo(0, 0), [view]);
  function setPanel(id?: string): void {
    const address = `#${view}${id === undefined ? "" : `?${new URLSearchParams({ panel: id })}`}`;
    // A closed panel leaves its entry behind for the next, so that Back has no dead steps to take.
    const isSpare = id === undefined || history.state === "closed";
    history[isSpare ? "replaceState" : "pushState"](
      id === undefined ? "closed" : null,
      "",
      address,
    );
    setHash(address);
  }
  return { view, panel: new URLSearchParams(query).get("panel") ?? undefined, setPanel };
}
