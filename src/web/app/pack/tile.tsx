import { Component, type VNode } from "preact";
import { count, counted } from "../../../report/layout.ts";
import { visible } from "../../../report/untrusted.ts";
import type { Row } from "../model/study.ts";
import { type Box, pixels } from "../model/tiles.ts";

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
    const isLabelled = box.width >= 52 && box.height >= 26;
    return (
      <div
        id={`tile-${place}`}
        class={`tile ${risk} ${isPointed ? "pointed" : ""}`}
        style={pixels(box)}
        role="option"
        aria-selected={selected}
        aria-label={`${visible(name)}, ${counted(tokens, "token")}, ${risk} risk`}
        data-row={id}
      >
        {isLabelled && <b class={box.height >= 62 ? "wraps" : ""}>{breakable(name)}</b>}
        {isLabelled && box.height >= 42 && <small>{selected && "✓ "}{count(tokens)}</small>}
      </div>
    );
  }
}

/** Lets a name wrap after the marks between its words. */
function breakable(name: string): VNode[] {
  return visible(name.slice(0, 120)).split(/(?<=[_.-])/).map((word, index) => (
    <span key={index}>{word}</span>
  ));
}
