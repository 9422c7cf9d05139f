import type { ComponentChildren } from "preact";

import type { GameView, SeatView } from "../gen/arboretum/v1/game_pb";
import type { Path } from "../gen/arboretum/v1/scores_pb";
import { seatName, seatNotes, speciesName, table } from "../words/table";
import { Chips } from "./Card";
import { classes, letterOf } from "./cards";
import { SeatMark } from "./SeatMark";
import { TreeArt } from "./TreeArt";

/** One player's place: their name, their arboretum, their paths and what is known of their hand. */
export function Seat(props: {
  game: GameView;
  seat: SeatView;
  /** The arboretum. */
  children: ComponentChildren;
}) {
  const { game, seat } = props;
  const own = seat.seat === game.viewerSeat;
  const toMove = seat.seat === game.turn?.seat;
  return (
    <section
      class={classes("seat", own && "own", toMove && "to-move")}
      aria-label={seatName(game, seat.seat)}
    >
      <h2>
        <SeatMark seat={seat.seat} />
        <span class="name">{seatName(game, seat.seat)}</span>
        <small>{seatNotes(game, seat)}</small>
      </h2>
      {props.children}
      <div class="facts">
        <PathPoints paths={seat.bestPaths} />
        {!own && seat.hand.length > 0 && (
          <span class="known">
            {seat.hand.length < seat.handSize ? table.knownToHold : table.holds}{" "}
            <Chips cards={seat.hand} />
          </span>
        )}
      </div>
    </section>
  );
}

function PathPoints({ paths }: { paths: Path[] }) {
  return (
    <span class="path-points">
      {paths.length ? table.paths : table.noPaths}
      {paths.map(({ species, points }) => {
        const said = table.pathWorth(speciesName(species), points);
        return (
          <span key={species} class="sum" role="img" aria-label={said} title={said}>
            <TreeArt letter={letterOf(species)} />
            {points}
          </span>
        );
      })}
    </span>
  );
}

/** On a narrow screen, chooses whose place is shown. */
export function SeatTabs(props: { game: GameView; shown: number; onShow: (seat: number) => void }) {
  const { game } = props;
  return (
    <div class="seat-tabs" role="group" aria-label={table.arboretums}>
      {game.seats.map(({ seat }) => (
        <button
          key={seat}
          class={classes(seat === game.turn?.seat && "to-move")}
          aria-pressed={seat === props.shown}
          onClick={() => props.onShow(seat)}
        >
          <span>{seat === game.viewerSeat ? table.you : seatName(game, seat)}</span>
        </button>
      ))}
    </div>
  );
}
