import type { Tree } from "../gen/arboretum/v1/cards_pb";
import { Arboretum, type ArboretumProps, InCell } from "../table/Arboretum";
import { CardFace } from "../table/Card";
import { cardName, cellName, cellNamed } from "../table/cards";
import { placed } from "../words/review";
import { cardInFull } from "../words/table";
import { Badges, type Mark } from "./marks";

/** An arboretum with any plants that are marked. */
export function Board({ marks = [], ...props }: ArboretumProps & { marks?: Mark[] }) {
  const plants = marks.flatMap(({ kind, action }) =>
    action.case === "plant" ? [{ kind, card: action.value.card, cell: action.value.cell }] : [],
  );
  const cellsOf = (trees: Pick<Tree, "cell">[]) => trees.flatMap((tree) => tree.cell ?? []);
  return (
    <Arboretum {...props} room={cellsOf(plants)}>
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
                    aria-label={placed(cardInFull(card), cellNamed(cell), props.trees, cardInFull)}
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
