import type { ComponentChildren } from "preact";

import type { Card, Cell, Species, Tree } from "../gen/arboretum/v1/cards_pb";
import { cardInFull, table } from "../words/table";
import { CardFace } from "./Card";
import { cardName, cellName, classes, letterOf } from "./cards";

export interface DrawnPath {
  species: Species;
  cards: Card[];
}

export interface ArboretumProps {
  label: string;
  trees: Tree[];
  /** Cells to leave room for, beside those of the trees. */
  room?: Cell[];
  paths?: DrawnPath[];
  /** Fades the trees that are on none of the paths. */
  onlyPaths?: boolean;
  /** The names of the cards that were planted lately. */
  fresh?: Set<string>;
  /** Keeps each cell large enough for a finger. What then doesn't fit is reached by panning. */
  touchable?: boolean;
  /** What stands in cells beside the trees: each is an `InCell`. */
  children?: ComponentChildren;
}

/** One player's trees, as large as their box allows. */
export function Arboretum(props: ArboretumProps) {
  const { trees, paths = [], room = [] } = props;
  const cells = [...trees.map((tree) => tree.cell), ...room];
  const [left, columns] = extent(cells.map((cell) => cell?.x ?? 0));
  const [top, rows] = extent(cells.map((cell) => cell?.y ?? 0));
  const onPaths = new Set(paths.flatMap((path) => path.cards.map(cardName)));
  const where = new Map(trees.map((tree) => [cardName(tree.card), tree.cell]));
  return (
    <div
      class={classes("arboretum", props.touchable && "touchable", paths.length > 0 && "with-paths")}
      role="group"
      aria-label={props.label}
      style={{ "--left": left, "--top": top, "--columns": columns, "--rows": rows }}
    >
      <div class="grid">
        <svg class="paths" viewBox={`${left} ${top} ${columns} ${rows}`} aria-hidden="true">
          {paths.map((path, at) => (
            <PathLine
              key={path.species}
              letter={letterOf(path.species)}
              cells={path.cards.flatMap((card) => where.get(cardName(card)) ?? [])}
              // Paths can share trees, so each runs a little to the side of the last.
              shift={(at - (paths.length - 1) / 2) * Math.min(0.17, 0.6 / paths.length)}
            />
          ))}
        </svg>
        {!cells.length && <p class="no-trees">{table.noTrees}</p>}
        {trees.map(({ card, cell }) => (
          <InCell key={cardName(card)} cell={cell}>
            <span
              class={classes(
                "planted",
                props.fresh?.has(cardName(card)) && "fresh",
                props.onlyPaths && !onPaths.has(cardName(card)) && "faded",
              )}
              role="img"
              aria-label={table.treeAt(
                cardInFull(card),
                cellName(cell),
                props.fresh?.has(cardName(card)),
              )}
            >
              <CardFace card={card} />
            </span>
          </InCell>
        ))}
        {props.children}
      </div>
    </div>
  );
}

export function InCell({ cell, children }: { cell?: Cell; children: ComponentChildren }) {
  return (
    <div class="cell" style={{ "--x": cell?.x ?? 0, "--y": cell?.y ?? 0 }}>
      {children}
    </div>
  );
}

/** It runs beneath the cards, shows in the gaps between them, and frames the first and the last. */
function PathLine({ letter, cells, shift }: { letter: string; cells: Cell[]; shift: number }) {
  return (
    <g class={letter}>
      <polyline points={cells.map(({ x, y }) => [x + 0.5 + shift, y + 0.5 + shift]).join(" ")} />
      {[cells[0], cells.at(-1)].map(
        (end, at) =>
          end && (
            <rect key={at} x={end.x + 0.06} y={end.y + 0.06} width="0.88" height="0.88" rx="0.15" />
          ),
      )}
    </g>
  );
}

/** The least of some numbers, and how many whole numbers they span. */
function extent(numbers: number[]): [number, number] {
  if (!numbers.length) return [0, 1];
  return [Math.min(...numbers), Math.max(...numbers) - Math.min(...numbers) + 1];
}
