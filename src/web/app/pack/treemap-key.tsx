import type { VNode } from "preact";
import { RISKS } from "../../../manifest/types.ts";
import { counted } from "../../../report/layout.ts";
import { visible } from "../../../report/untrusted.ts";
import type { Row } from "../model/session.ts";
import { Name } from "../parts/names.tsx";

/** What the treemap's fills mean, and the tool under the pointer. */
export function TreemapKey({ row, isEmpty }: { row?: Row; isEmpty: boolean }): VNode {
  const advice = isEmpty
    ? "No tool fits. Reword the task, raise a limit or tick tools."
    : "Area is tokens (o200k_base). Pick a tool to read it.";
  return (
    <div class="map-key">
      <p class="pointed-at">
        {row === undefined ? advice : (
          <>
            <Name of={row.name} />
            {` · ${visible(row.source.manifest.server)} · ${counted(row.tokens, "token")} · ${
              visible(row.reasons[0] ?? "")
            }`}
          </>
        )}
      </p>
      <ul>
        {RISKS.map((risk) => (
          <li key={risk}>
            <span class={`swatch kept ${risk}`} /> {risk} {risk === "high" && "risk"}
          </li>
        ))}
      </ul>
      <ul>
        <li>
          <span class="swatch kept" /> in the pack
        </li>
        <li>
          <span class="swatch" /> left out
        </li>
      </ul>
    </div>
  );
}
