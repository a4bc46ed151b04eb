import { useEffect, useState } from "preact/hooks";

export const VIEWS = {
  pack: "Pack",
  findings: "Findings",
  export: "Export",
  replay: "Replay",
  compare: "Compare",
} as const;

export type View = keyof typeof VIEWS;

/** The view that the address names after its `#`, so that Back and links work. */
export function useView(first: View): View {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    function follow(): void {
      setHash(location.hash);
      scrollTo(0, 0);
    }
    // The address may have changed before this ran.
    setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return Object.hasOwn(VIEWS, hash.slice(1)) ? hash.slice(1) as View : first;
}
