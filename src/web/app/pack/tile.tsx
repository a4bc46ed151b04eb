import { Component, type VNode } from "preact";
import { count, counted } from "../../../report/layout.ts";
import { visible } from "../../../report/untrusted.ts";
import type { Row } from "../model/study.ts";
import { type Box, pixels } from "../model/tiles.ts";

/** The height of a line of its label. */
const LINE = 16;

interface Props {
  row: Row;
  box: Box;
  place: number;
  isPointed: boolean;
}

/** One tool in the treemap. A keystroke changes few of the hundreds, and only those are drawn. */
export class Tile extends Component<Props> {
  override shouldComponentUpdate({ row, box, isPointed }: Props): boolean {
    const was = this.props;
    return box !== was.box || isPointed !== was.isPointed || row.selected !== was.row.selected;
  }

  override render({ row, box, place, isPointed }: Props): VNode {
    const { id, name, risk, tokens, selected } = row;
    const isLabelled = box.width >= 58 && box.height >= 26;
    const lines = Math.min(3, Math.floor((box.height - 28) / LINE));
    const isRoomy = lines > 1;
    // Where there is room for more lines, a name may wrap after its underscores.
    const label = visible(name.slice(0, 200)).replaceAll("_", isRoomy ? "_\u200B" : "_");
    return (
      <div
        id={`tile-${place}`}
        class={`tile ${risk} ${isRoomy ? "roomy" : ""} ${isPointed ? "pointed" : ""}`}
        style={{ ...pixels(box), "--lines": isRoomy ? lines : undefined }}
        role="option"
        aria-selected={selected}
        aria-label={`${visible(name)}, ${counted(tokens, "token")}, ${risk} risk`}
        data-row={id}
        data-name={isLabelled ? label : undefined}
        data-tokens={isLabelled && box.height >= 42 ? count(tokens) : undefined}
      />
    );
  }
}
