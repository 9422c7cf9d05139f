import { useLayoutEffect, useState } from "preact/hooks";

import type { GameView, SeatView } from "../gen/arboretum/v1/game_pb";
import { CardFace, Chips } from "../table/Card";
import { cardName, classes } from "../table/cards";
import { Piles } from "../table/Piles";
import { counts, drawn } from "../table/ScoreSheet";
import { Seat, SeatTabs } from "../table/Seat";
import { replay as words } from "../words/replay";
import { cardInFull, seatName, table } from "../words/table";
import { Board } from "./Board";
import { Badges, type Mark, marksOf } from "./marks";
import type { Reading } from "./useReplay";

/**
 * The cards. A narrow screen shows one seat, which is the mover's until another is chosen, and
 * always the viewer's own hand.
 */
export function Tabletop({ reading, wide }: { reading: Reading; wide: boolean }) {
  const { now, mistake, viewer } = reading;
  const mover = mistake?.game?.viewerSeat ?? now.mover;
  const [visited, visit] = useState(0);
  useLayoutEffect(() => visit(0), [mover]);
  const inFront = visited || mover || 1;
  const marks = mistake ? marksOf(mistake) : [];
  const game = { ...now.game, turn: undefined };
  const fresh = mistake ? undefined : now.fresh;
  const behind = wide || viewer.seat === inFront ? undefined : game.seats[viewer.seat - 1];
  const drawsFrom = (source: number) =>
    marks.filter(({ action }) =>
      action.case === "drawPile"
        ? action.value.seat === source
        : action.case === "drawDeck" && !source,
    );
  return (
    <div class="tabletop" data-players={game.seats.length}>
      <SeatTabs game={game} shown={inFront} onShow={visit} />
      {game.seats.map((seat, at) => {
        const [name, total] = [seatName(game, seat.seat), now.totals[at]];
        const own = seat.seat === mover ? marks : [];
        return (
          <div
            key={seat.seat}
            class={classes(
              "place",
              `seat-${seat.seat}`,
              seat.seat === inFront && "in-front",
              seat.seat === mover && "mover",
            )}
          >
            <Seat game={game} seat={{ ...seat, hand: [] }}>
              <Board
                label={table.arboretumOf(name)}
                trees={seat.arboretum}
                paths={game.result?.players[at]?.species.filter(counts).map(drawn)}
                fresh={fresh}
                marks={own}
              />
            </Seat>
            {total !== undefined && <b class="total">{words.total(total, !!game.result)}</b>}
            <HandRow name={name} seat={seat} fresh={fresh} marks={own} />
          </div>
        );
      })}
      {behind && (
        <div class="own-hand">
          <HandRow
            name={seatName(game, behind.seat)}
            seat={behind}
            fresh={fresh}
            marks={behind.seat === mover ? marks : []}
          />
          {behind.handSize < 8 && (
            <small aria-hidden="true">{words.handOf(seatName(game, behind.seat))}</small>
          )}
        </div>
      )}
      <Piles game={game} mark={(source) => <Badges marks={drawsFrom(source)} />} />
    </div>
  );
}

function HandRow(props: { name: string; seat: SeatView; fresh?: Set<string>; marks: Mark[] }) {
  const { hand, handSize } = props.seat;
  return (
    <ul class="hand-row" aria-label={words.handOf(props.name)}>
      {Array.from({ length: handSize }, (_, at) => hand[at]).map((card, at) => {
        const name = cardName(card);
        const marks = props.marks.filter(
          ({ action }) => action.case === "discard" && cardName(action.value.card) === name,
        );
        const fresh = props.fresh?.has(name);
        const said = card ? cardInFull(card) : table.unseenCard;
        return (
          <li
            key={name || at}
            class={classes("held", fresh && "fresh", marks[0] && "marked", marks.at(-1)?.kind)}
            aria-label={fresh ? table.justDrawn(said) : said}
          >
            <CardFace card={card} />
            <Badges marks={marks} />
          </li>
        );
      })}
    </ul>
  );
}

export function WholePiles({ game }: { game: GameView }) {
  return (
    <>
      <p class="small">{words.pilesHelp}</p>
      {game.seats.map(({ seat, pile }) => (
        <div key={seat} class="whole-pile">
          <h2>{seatName(game, seat)}</h2>
          {pile.length ? <Chips cards={pile.toReversed()} /> : <small>{words.emptyPile}</small>}
        </div>
      ))}
    </>
  );
}
