/** A puzzle's position, laid out as a game's table is. Nothing counts until the move is confirmed. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { actionsOf, type Draft, fitted, phaseOf, pressCard, undo } from "../game/draft";
import { useKeyboard } from "../game/keyboard";
import { sources, withActions } from "../game/moves";
import { OwnArboretum } from "../game/OwnArboretum";
import { wide } from "../game/Table";
import type { Action } from "../gen/arboretum/v1/cards_pb";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import type { Puzzle } from "../gen/arboretum/v1/puzzle_service_pb";
import { Icon, IconLink } from "../shell/Icon";
import { useTitle } from "../shell/Screen";
import { Arboretum } from "../table/Arboretum";
import { Chips } from "../table/Card";
import { cardName, cardNamed, cellName } from "../table/cards";
import { Hand } from "../table/Hand";
import { Piles } from "../table/Piles";
import { PathPoints, Seat, SeatTabs } from "../table/Seat";
import { Sums } from "../table/Sums";
import { general } from "../words/general";
import { play, prompt } from "../words/play";
import { puzzles as words } from "../words/puzzles";
import { cardInFull, table } from "../words/table";
import { puzzlePath } from "./service";

export function PuzzleTable(props: {
  puzzle: Puzzle;
  game: GameView;
  /** Whether the position is the one after a draw. A draw from 0 takes that back. */
  drawn: boolean;
  onDraw: (pile: number) => void;
  onMove: (actions: Action[]) => void;
  aside: ComponentChildren;
}) {
  const { puzzle, game } = props;
  const [chosen, setDraft] = useState<Draft>({});
  const [inFront, visit] = useState(game.viewerSeat);
  const draft = fitted(game, chosen);
  const [phase, shown] = [phaseOf(game, draft), withActions(game, actionsOf(draft))];
  const ofCard = puzzle.placements.filter((each) => cardName(each.tree?.card) === draft.card);
  const placement = ofCard.find((each) => cellName(each.tree?.cell) === draft.cell);
  const gains = new Map(ofCard.map((each) => [cellName(each.tree?.cell), each.gain]));

  const drawFrom = (pile: number) => phase === "draw" && props.onDraw(pile);
  const takeBack = () => (draft.card ? setDraft(undo(draft)) : props.onDraw(0));
  const pressCell = (cell: string) =>
    setDraft({ ...draft, cell: cell === draft.cell ? undefined : cell });
  function pick(card: string) {
    if (!draft.cell) visit(game.viewerSeat);
    setDraft(pressCard(game, draft, card));
  }
  useKeyboard(phase, { 1: () => drawFrom(1), 2: () => drawFrom(2), u: takeBack, escape: takeBack });
  useTitle(words.numbered(puzzle.number));

  const [own, other] = shown.seats;
  if (!own || !other) return null;
  const bettered = placement?.paths ?? [];
  const rest = own.bestPaths.filter((path) => !bettered.some((b) => b.species === path.species));
  const bestPaths = [...rest, ...bettered].sort((a, b) => a.species - b.species);
  const ownPlace = (
    <Seat game={shown} seat={{ ...own, bestPaths }}>
      <OwnArboretum game={game} turn={{ phase, draft, shown, gains, placement, pressCell }} />
    </Seat>
  );
  const otherPlace = (
    <Seat game={shown} seat={other}>
      <Arboretum label={words.theirArboretum} trees={other.arboretum} paths={other.bestPaths} />
    </Seat>
  );
  const sheet = (name: string) => puzzlePath(`${puzzle.number}/${name}`);
  const ownInFront = wide.value || inFront === own.seat;

  return (
    <div class={`table puzzle ${wide.value ? "wide" : "narrow"}`}>
      <header class="bar">
        <IconLink name="back" href="/puzzles" label={general.places.puzzles} />
        <h1 class={wide.value ? "" : "unseen"}>{words.title(puzzle)}</h1>
        {!wide.value && <SeatTabs game={game} shown={inFront} onShow={visit} />}
        <IconLink name="cards" href={sheet("cards")} label={play.cards} />
        {!wide.value && <IconLink name="help" href={sheet("help")} label={words.help} />}
      </header>
      <main>
        <div class="front">
          <div class="lesson">
            <p>{phase === "draw" ? words.drawToWin : words.plantToWin}</p>
          </div>
          {ownInFront ? ownPlace : otherPlace}
        </div>
        <div class="dock">
          {!wide.value && ownInFront && (
            <div class="facts" role="group" aria-label={words.opponent}>
              <b>{words.opponent}</b>
              <PathPoints paths={other.bestPaths} />
              <span class="known">
                {table.holds} <Chips cards={other.hand} />
              </span>
            </div>
          )}
          <div class="prompt mine" data-phase={phase}>
            <p>
              <strong role="status">
                {phase === "confirm"
                  ? words.discarding(cardInFull(cardNamed(draft.discard ?? "")))
                  : prompt(game, phase, draft.card)}
              </strong>
              <small>{placement ? play.adds(placement.gain) : words.title(puzzle)}</small>
            </p>
            {(draft.card ?? props.drawn) && (
              <button
                class="icon-button"
                aria-label={play.undo}
                title={play.undo}
                onClick={takeBack}
              >
                <Icon name="undo" />
              </button>
            )}
            {phase === "confirm" && (
              <button class="button primary confirm" onClick={() => props.onMove(actionsOf(draft))}>
                {play.confirm}
              </button>
            )}
          </div>
          {phase === "draw" && <Piles game={shown} open={sources(game)} onPick={drawFrom} />}
          <Hand
            cards={own.hand}
            size={own.handSize}
            picked={draft.card}
            onPick={phase === "draw" ? undefined : pick}
          />
          <Sums rights={shown.rights} />
        </div>
        {wide.value && <div class="others">{otherPlace}</div>}
      </main>
      {wide.value && <aside aria-label={words.help}>{props.aside}</aside>}
    </div>
  );
}
