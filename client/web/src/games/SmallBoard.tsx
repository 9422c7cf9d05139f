import { Species, type Tree } from "../gen/arboretum/v1/cards_pb";
import { cellName, letterOf } from "../table/cards";

const FEWEST_CELLS = 3;

/** An arboretum as a square picture, with its trees in the middle. */
export function SmallBoard({ trees }: { trees: Tree[] }) {
  const [left, width] = span(trees.map(({ cell }) => cell?.x ?? 0));
  const [top, height] = span(trees.map(({ cell }) => cell?.y ?? 0));
  const side = Math.max(width, height, FEWEST_CELLS);
  const box = [left - (side - width) / 2, top - (side - height) / 2, side, side];
  return (
    <svg class="small-board" viewBox={box.join(" ")} aria-hidden="true">
      {trees.map(({ card, cell }) => {
        const letter = letterOf(card?.species ?? Species.UNSPECIFIED);
        const place = { x: cell?.x, y: cell?.y, width: 1, height: 1 };
        return <use key={cellName(cell)} class={letter} href={`#tree-${letter}`} {...place} />;
      })}
      {!trees.length && <use class="unplanted" href="#tree-O" width={1} height={1} />}
    </svg>
  );
}

/** The first tree of every arboretum is at 0,0. */
function span(places: number[]): [first: number, size: number] {
  const first = Math.min(0, ...places);
  return [first, Math.max(0, ...places) - first + 1];
}
