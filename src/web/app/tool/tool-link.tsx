import type { VNode } from "preact";
import type { Finding } from "../../../rules/types.ts";
import type { Row } from "../model/session.ts";
import { Link } from "../parts/buttons.tsx";
import { Name } from "../parts/names.tsx";
import { usePage } from "../shell/page.ts";

/** A tool's name, which opens its panel. There the words of `finding` are marked. */
export function ToolLink({ row, finding }: { row: Row; finding?: Finding }): VNode {
  const { open } = usePage();
  return (
    <Link onClick={() => open(row.id, finding)}>
      <Name of={row.name} />
    </Link>
  );
}
