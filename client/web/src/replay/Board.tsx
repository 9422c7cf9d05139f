import type { Cell, Tree } from "../gen/arboretum/v1/cards_pb";
import { Arboretum, type ArboretumProps, InCell } from "../table/Arboretum";
import { CardFace } from "../table/Card";
import { cardName, cellName, cellNamed } from "../table/cards";
import { cardInFull, table } from "../words/table";
import { Badges, type Mark } from "./marks";

/** An arboretum with its coordinates along two edges, and with any plants that are marked. */
export function Board({ marks = [], ...props }: ArboretumProps & { marks?: Mark[] }) {
  const plants = marks.flatMap(({ kind, action }) =>
    action.case === "plant" ? [{ kind, card: action.value.card, cell: action.value.cell }] : [],
  );
  const cellsOf = (trees: Pick<Tree, "cell">[]) => trees.flatMap((tree) => tree.cell ?? []);
  const room = [...(props.room ?? []), ...cellsOf(plants)];
  return (
    <Arboretum {...props} room={room}>
      <Coordinates cells={[...room, ...cellsOf(props.trees)]} />
      {[...new Set(cellsOf(plants).map(cellName))].map((cell) => {
        const here = plants.filter((plant) => cellName(plant.cell) === cell);
        const cards = new Map(here.map(({ card }) => [cardName(card), card]));
        return (
          <InCell key={cell} cell={cellNamed(cell)}>
            <div class="marked-cell" data-cell={cell}>
              {[...cards].map(([name, card]) => {
                const own = here.filter((plant) => cardName(plant.card) === name);
                return (
                  <span
                    key={name}
                    class={`marked ${own.at(-1)?.kind ?? ""}`}
                    role="group"
                    aria-label={table.treeAt(cardInFull(card), cell)}
                  >
                    <CardFace card={card} />
                    <Badges marks={own} />
                  </span>
                );
              })}
            </div>
          </InCell>
        );
      })}
    </Arboretum>
  );
}

function Coordinates({ cells }: { cells: Cell[] }) {
  const axis = (name: "x" | "y") =>
    [...new Set(cells.map((cell) => cell[name]))].map((n) => (
      <span key={n} class={`axis ${name}`} style={{ "--at": n }} data-text={n} />
    ));
  return (
    <div aria-hidden="true">
      {axis("x")}
      {axis("y")}
    </div>
  );
}
