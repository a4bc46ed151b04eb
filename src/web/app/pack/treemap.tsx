import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { count } from "../../../report/layout.ts";
import { serverLabel } from "../model/source.ts";
import { layOut, neighbour, pixels } from "../model/tiles.ts";
import { usePage } from "../shell/page.ts";
import { Mark, Tile } from "./tile.tsx";
import { TreemapKey } from "./treemap-key.tsx";

const STEPS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Every tool, with an area in proportion to its tokens. To the keyboard it is one list box. */
export function Treemap(): VNode {
  const { run, open, toggle } = usePage();
  const map = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState([0, 0]);
  const [pointed, setPointed] = useState<string>();
  useLayoutEffect(() => {
    const measure = (): void => setSize([map.current!.clientWidth, map.current!.clientHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(map.current!);
    measure();
    return () => observer.disconnect();
  }, []);
  const { headings, tiles } = useMemo(
    () => layOut(run.rows, width, height),
    [run.sources, run.options.compact, width, height],
  );
  const rows = new Map(run.rows.map((row) => [row.id, row]));
  const ids = [...tiles.keys()];
  const current = rows.get(pointed ?? "");
  const under = ({ target }: Event): string | undefined =>
    (target as Element).closest<HTMLElement>(".tile")?.dataset.row;

  function onKeyDown(event: KeyboardEvent): void {
    const [row, step] = [current ?? rows.get(ids[0])!, STEPS[event.key]];
    if (step !== undefined) setPointed(neighbour(tiles, row.id, step));
    else if (event.key === "Enter") open(row.id);
    else if (event.key === " ") toggle(row);
    else return;
    event.preventDefault();
  }

  return (
    <div>
      <div class={`map-frame ${ids.length > 150 ? "tall" : ""}`}>
        {headings.map(({ source, tokens, box }) => (
          <p key={source.file} class="map-heading" style={pixels(box)}>
            <strong>{serverLabel(source, run.sources)}</strong> {box.width > 160 && count(tokens)}
          </p>
        ))}
        <div
          ref={map}
          class="map"
          role="listbox"
          tabIndex={0}
          aria-label="Where the tokens go. Arrows move, Space ticks, Enter opens"
          aria-multiselectable
          aria-activedescendant={current && `tile-${ids.indexOf(current.id)}`}
          onKeyDown={onKeyDown}
          onFocus={() => setPointed(current?.id ?? ids[0])}
          onMouseOver={(event) => setPointed(under(event) ?? pointed)}
          onMouseLeave={() => document.activeElement !== map.current && setPointed(undefined)}
          onClick={(event) => under(event) && open(under(event))}
        >
          {ids.map((id, place) => (
            <Tile key={id} place={place} row={rows.get(id)!} box={tiles.get(id)!} />
          ))}
        </div>
        <div class="marks" aria-hidden>
          {run.rows.filter(({ selected }) => selected).map((row) => (
            <Mark key={row.id} row={row} box={tiles.get(row.id)!} />
          ))}
          {current && <div class="pointer" style={pixels(tiles.get(current.id)!)} />}
        </div>
      </div>
      <TreemapKey row={current} isEmpty={run.result.summary.selectedCount === 0} />
    </div>
  );
}
