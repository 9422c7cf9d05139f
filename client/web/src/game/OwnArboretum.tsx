import { useLayoutEffect } from "preact/hooks";

import { type GameView, Step } from "../gen/arboretum/v1/game_pb";
import { Arboretum, InCell } from "../table/Arboretum";
import { CardFace } from "../table/Card";
import { cardName, cardNamed, cellName, cellNamed, classes } from "../table/cards";
import { play } from "../words/play";
import { cardInFull, table } from "../words/table";
import { cellsFor } from "./draft";
import type { Turn } from "./useTurn";

type Planting = Pick<Turn, "phase" | "draft" | "shown" | "gains" | "pressCell"> & Partial<Turn>;

/** The viewer's arboretum, with the cells in which the picked card may go. */
export function OwnArboretum({ game, turn }: { game: GameView; turn: Planting }) {
  const { draft, gains } = turn;
  const active = turn.phase !== "wait";
  const cells = active ? cellsFor(game, draft.card) : [];
  const best = [...gains.keys(), ...cells][0];
  const [real, shown] = [game, turn.shown].map((each) => each.seats[game.viewerSeat - 1]);
  const room = (active && game.turn?.step === Step.PLANT && real?.freeCells) || [];
  const unconfirmed = active && draft.cell ? draft.card : undefined;
  const trees = shown?.arboretum.filter((tree) => cardName(tree.card) !== unconfirmed) ?? [];

  // An arboretum that is too large for its box opens where there is most to gain.
  useLayoutEffect(() => {
    const cell =
      document.querySelector(".unconfirmed-tree") ?? document.querySelector(".free.best");
    cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [draft.card, best]);

  return (
    <Arboretum
      label={table.ownArboretum}
      trees={trees}
      room={room}
      paths={turn.placement?.paths}
      touchable={cells.length > 0}
    >
      {room.map(cellName).map((cell) => {
        const gain = gains.get(cell) ?? 0;
        const card = cardNamed(draft.card ?? "");
        if (!cells.includes(cell)) {
          const taken = trees.some((tree) => cellName(tree.cell) === cell);
          return (
            !taken && (
              <InCell key={cell} cell={cellNamed(cell)}>
                <span class="room" />
              </InCell>
            )
          );
        }
        const here = cell === draft.cell;
        return (
          <InCell key={cell} cell={cellNamed(cell)}>
            <button
              class={classes(
                here ? "unconfirmed-tree" : "free",
                !here && draft.cell && "spare",
                gain > 0 && "gains",
                cell === best && "best",
              )}
              aria-label={
                here
                  ? play.takeBack(cardInFull(card), cell)
                  : play.plantAt(cell, neighbours(game, cell), gain)
              }
              data-drop={cell}
              onClick={() => turn.pressCell(cell)}
              onPointerDown={(event) => here && turn.grabCard?.(event, draft.card ?? "")}
            >
              {here ? <CardFace card={card} /> : <span data-text={gain ? `+${gain}` : ""} />}
            </button>
          </InCell>
        );
      })}
    </Arboretum>
  );
}

/** The trees around a cell, for whoever can't see it: each after the step from it to the cell. */
function neighbours(game: GameView, cell: string): [string, string][] {
  const { x, y } = cellNamed(cell);
  return (game.seats[game.viewerSeat - 1]?.arboretum ?? []).map((tree) => [
    cellName({ x: x - (tree.cell?.x ?? 0), y: y - (tree.cell?.y ?? 0) }),
    cardInFull(tree.card),
  ]);
}
