import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { GameView, SeatView } from "../gen/arboretum/v1/game_pb";
import { Icon } from "../shell/Icon";
import { Arboretum } from "../table/Arboretum";
import { CardFace } from "../table/Card";
import { cardName, classes } from "../table/cards";
import { Hand } from "../table/Hand";
import { Piles } from "../table/Piles";
import { Seat, SeatTabs } from "../table/Seat";
import { Sums } from "../table/Sums";
import { play } from "../words/play";
import { seatName, table } from "../words/table";
import { CallOffOffer } from "./CallOff";
import { useKeyboard } from "./keyboard";
import { Lesson } from "./Lesson";
import type { LiveGame } from "./live";
import { sources } from "./moves";
import { News } from "./News";
import { OwnArboretum } from "./OwnArboretum";
import { rewound } from "./playback";
import { Prompt } from "./Prompt";
import { Announcer, type Description, Story } from "./Story";
import { TakebackRequest } from "./TakeBack";
import { Tags } from "./Terms";
import { usePlayback } from "./usePlayback";
import { useTurn } from "./useTurn";

const roomy = matchMedia("(min-width: 1100px) and (min-height: 600px)");
/** Whether every arboretum is in view at once. Otherwise they take turns, under tabs. */
export const wide = signal(roomy.matches);
roomy.addEventListener("change", () => (wide.value = roomy.matches));

/** A running game. */
export function Table(props: {
  live: LiveGame;
  game: GameView;
  description: Description;
  /** The address of one of the game's sheets. */
  sheet: (name: string) => string;
  /** At the two ends of the top bar. */
  before?: ComponentChildren;
  after?: ComponentChildren;
  /** Beside the prompt, while it is somebody else's turn. */
  meanwhile?: ComponentChildren;
  /** Under the story, on a wide screen. */
  aside?: ComponentChildren;
}) {
  const { live, game, description } = props;
  const turn = useTurn(live, game);
  const { phase, draft } = turn;
  const { move, toCome, skip, justSkipped } = usePlayback(live, game);
  const shown = move ? rewound(turn.shown, toCome) : turn.shown;
  if (move && shown.turn) shown.turn.seat = move.value.seat;
  const home = game.viewerSeat || 1;
  const [visited, visit] = useState(0);
  useLayoutEffect(() => {
    if (draft.card) visit(0);
  }, [draft.card]);

  // While moves are played out the piles show earlier cards, but the deck is always the deck.
  const open = sources(game).filter((source) => !(source && move));
  const drawFrom = (source: number) => (source && justSkipped()) || turn.drawFrom(source);
  const piles = Object.fromEntries(game.seats.map(({ seat }) => [seat, () => drawFrom(seat)]));
  useKeyboard(phase, { ...piles, d: () => live.drawFromDeck(), u: turn.undo, escape: turn.undo });

  const lately = (what: "planted" | "drew") =>
    new Set(
      game.recentEvents.map(({ kind }) => (kind.case === what ? cardName(kind.value.card) : "")),
    );
  const place = (seat: SeatView) => (
    <Seat key={seat.seat} game={shown} seat={seat} withTotal>
      {seat.seat === game.viewerSeat ? (
        <OwnArboretum game={game} turn={turn} />
      ) : (
        <Arboretum
          label={table.arboretumOf(seatName(game, seat.seat))}
          trees={seat.arboretum}
          room={game.seats[seat.seat - 1]?.arboretum.flatMap((tree) => tree.cell ?? [])}
          fresh={lately("planted")}
        />
      )}
    </Seat>
  );
  const inFront = wide.value ? home : visited || (move?.value.seat ?? home);
  const own = shown.seats[game.viewerSeat - 1];
  const choosing = phase !== "wait" && phase !== "draw";
  const discarded = choosing ? draft.discard : undefined;

  return (
    <div
      class={classes("table", wide.value ? "wide" : "narrow", move && "playing-out")}
      onClickCapture={skip}
    >
      <header class="bar">
        {props.before}
        <h1 class={wide.value ? "" : "unseen"}>{play.title(game)}</h1>
        {!wide.value && <SeatTabs game={shown} shown={inFront} withTotals onShow={visit} />}
        {wide.value && <Tags setup={game.setup} />}
        {props.after}
      </header>
      <main>
        <div class="front">
          {game.takeback ? (
            <TakebackRequest game={game} href={live.token ? undefined : props.sheet("takeback")} />
          ) : game.callOffSeats.length > 0 ? (
            <CallOffOffer game={game} href={live.token ? undefined : props.sheet("calloff")} />
          ) : (
            <Lesson game={game} phase={phase}>
              {!wide.value && !choosing && (
                <News
                  game={game}
                  description={description}
                  toCome={toCome}
                  href={props.sheet("story")}
                />
              )}
            </Lesson>
          )}
          {shown.seats.filter(({ seat }) => seat === inFront).map(place)}
          {move && (
            <button class="button skip" onClick={skip}>
              {play.skip}
              <Icon name="nextTwice" />
            </button>
          )}
        </div>
        <div class="dock">
          <Prompt live={live} game={game} turn={turn}>
            {props.meanwhile}
          </Prompt>
          <Piles
            game={shown}
            open={phase === "draw" ? open : discarded ? [game.viewerSeat] : []}
            unconfirmed={!!discarded}
            onPick={discarded ? turn.undo : drawFrom}
            onGrab={discarded ? (event) => turn.grabCard(event, discarded) : turn.grabSource}
            mark={(source) =>
              move?.case === "drew" &&
              move.value.pile === source && (
                <span key={move.revision} class="taken">
                  <CardFace card={move.value.card} />
                </span>
              )
            }
          >
            <a class="all-cards" href={props.sheet("cards")}>
              <Icon name="cards" />
              {play.cards}
            </a>
          </Piles>
          {own && (
            <>
              <Hand
                cards={own.hand}
                size={own.handSize}
                fresh={lately("drew")}
                picked={draft.card}
                onPick={choosing ? turn.pressCard : undefined}
                onGrab={turn.grabCard}
              />
              <Sums rights={shown.rights} />
            </>
          )}
        </div>
        {wide.value && (
          <div class="others">{shown.seats.filter(({ seat }) => seat !== home).map(place)}</div>
        )}
        <Announcer description={description} />
      </main>
      {wide.value && (
        <aside aria-label={play.aside}>
          <h2>{play.story}</h2>
          <Story description={description} />
          {props.aside}
        </aside>
      )}
    </div>
  );
}
