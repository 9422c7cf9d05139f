import type { ComponentChildren } from "preact";

import type { GameView } from "../gen/arboretum/v1/game_pb";
import { cardInFull, seatName, shortName, table } from "../words/table";
import { CardFace } from "./Card";
import { cardName, classes } from "./cards";
import { SeatMark } from "./SeatMark";

/** The deck and each seat's discard pile. A source is a seat's number, or 0 for the deck. */
export function Piles(props: {
  game: GameView;
  /** The sources that may be pressed. */
  open?: number[];
  /** Whether the viewer's top card is a discard that isn't confirmed yet. */
  unconfirmed?: boolean;
  onPick?: (source: number) => void;
  onGrab?: (event: PointerEvent, source: number) => void;
  /** What to put on a source. */
  mark?: (source: number) => ComponentChildren;
  children?: ComponentChildren;
}) {
  const { game, open = [] } = props;
  const pressing = (source: number) => ({
    disabled: !open.includes(source),
    onClick: () => props.onPick?.(source),
    onPointerDown: (event: PointerEvent) => open.includes(source) && props.onGrab?.(event, source),
  });
  return (
    <div class="piles" role="group" aria-label={table.piles}>
      <button class="pile" aria-label={table.deckOf(game.deckSize)} {...pressing(0)}>
        <span class={classes("stack", game.deckSize > 1 && "thick")}>
          {game.deckSize > 0 && <CardFace />}
          <span class="count" data-text={game.deckSize} />
          {props.mark?.(0)}
        </span>
        <span class="owner" data-text={table.deck} />
      </button>
      {game.seats.map(({ seat, pile }) => {
        const [top, own] = [pile.at(-1), seat === game.viewerSeat];
        const owner = own ? undefined : seatName(game, seat);
        return (
          <button
            key={seat}
            class={classes("pile", own && props.unconfirmed && "unconfirmed")}
            aria-label={table.pileOf(owner, top && cardInFull(top), pile.length)}
            data-drop={own ? "pile" : undefined}
            {...pressing(seat)}
          >
            <span class={classes("stack", pile.length > 1 && "thick")}>
              {top && <CardFace key={cardName(top)} card={top} />}
              <SeatMark seat={seat} />
              {props.mark?.(seat)}
            </span>
            <span class="owner" data-text={own ? table.yours : shortName(game, seat)} />
          </button>
        );
      })}
      {props.children}
    </div>
  );
}
