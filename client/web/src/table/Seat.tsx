import type { ComponentChildren } from "preact";

import type { GameView, SeatView } from "../gen/arboretum/v1/game_pb";
import type { Path } from "../gen/arboretum/v1/scores_pb";
import { seatName, seatNotes, shortName, speciesName, table } from "../words/table";
import { Chips } from "./Card";
import { classes, letterOf } from "./cards";
import { SeatMark } from "./SeatMark";
import { TreeArt } from "./TreeArt";

/** One player's place: their name, their arboretum, their paths and what is known of their hand. */
export function Seat(props: {
  game: GameView;
  seat: SeatView;
  /** Adds the running total of the paths. */
  withTotal?: boolean;
  /** The arboretum. */
  children: ComponentChildren;
}) {
  const { game, seat } = props;
  const own = seat.seat === game.viewerSeat;
  const toMove = seat.seat === game.turn?.seat;
  return (
    <section
      class={classes("seat", `seat-${seat.seat}`, own && "own", toMove && "to-move")}
      aria-label={seatName(game, seat.seat)}
    >
      <h2>
        <SeatMark seat={seat.seat} />
        <span class="name">{seatName(game, seat.seat)}</span>
        <small>{seatNotes(game, seat)}</small>
        {props.withTotal && (
          <b class="running-total" title={table.totalMeans}>
            {table.inPaths(pathTotal(seat))}
          </b>
        )}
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

/** What the best paths would make if all were scored. It takes no hand into account. */
export function pathTotal(seat: SeatView): number {
  return seat.bestPaths.reduce((sum, path) => sum + path.points, 0);
}

export function PathPoints({ paths }: { paths: Path[] }) {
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
export function SeatTabs(props: {
  game: GameView;
  shown: number;
  withTotals?: boolean;
  onShow: (seat: number) => void;
}) {
  const { game, withTotals } = props;
  return (
    <div class="seat-tabs" role="group" aria-label={table.arboretums}>
      {game.seats.map((each) => {
        const [seat, total] = [each.seat, pathTotal(each)];
        const own = seat === game.viewerSeat;
        const name = own ? table.you : seatName(game, seat);
        const said = withTotals ? `${name}, ${table.inPaths(total)}` : name;
        return (
          <button
            key={seat}
            class={classes("seat-tab", `seat-${seat}`, seat === game.turn?.seat && "to-move")}
            aria-label={said}
            title={said}
            aria-pressed={seat === props.shown}
            onClick={() => props.onShow(seat)}
          >
            <b data-text={withTotals ? total : undefined}>
              <SeatMark seat={seat} />
            </b>
            <span data-text={own ? name : shortName(game, seat)} />
          </button>
        );
      })}
    </div>
  );
}
