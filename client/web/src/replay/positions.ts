/** A replay's steps tell only what has changed. This adds them up to the whole table at each. */

import { create } from "@bufbuild/protobuf";

import { type GameView, SeatViewSchema } from "../gen/arboretum/v1/game_pb";
import type { Replay } from "../gen/arboretum/v1/replays_pb";
import { cardName } from "../table/cards";

export interface Position {
  turn: number;
  /** How many of the turn's actions have been made. 0 once the turn is over. */
  action: number;
  /** Whose turn it is or was. 0 at the deal. */
  mover: number;
  game: GameView;
  story: string;
  /** By seat, as of the last turn that is over. */
  totals: number[];
  comments: string[];
  /** The names of the cards that were drawn or planted in this turn. */
  fresh: Set<string>;
}

export function positionsOf({ game, steps }: Replay, viewer: number): Position[] {
  if (!game) return [];
  const positions: Position[] = [];
  let seats = game.seats.map(({ seat, player }) => create(SeatViewSchema, { seat, player }));
  let settled: Position | undefined;
  for (const [at, step] of steps.entries()) {
    const sight = step.sights[viewer];
    seats = seats.map((seat) => ({
      ...(step.seats.find((each) => each.seat === seat.seat) ?? seat),
      player: seat.player && { ...seat.player, awayUntil: undefined },
      hand: sight?.hands.find((each) => each.seat === seat.seat)?.cards ?? seat.hand,
    }));
    const { revision, deckSize, turn, comments } = step;
    const [endsTurn, isLast] = [steps[at + 1]?.turn !== turn, at === steps.length - 1];
    const result = isLast ? game.result : undefined;
    const mover = settled?.game.turn?.seat ?? 0;
    const [before, now] = [settled?.game.seats[mover - 1], seats[mover - 1]];
    const planted = now?.arboretum.slice(before?.arboretum.length).map((tree) => tree.card) ?? [];
    // At the end a whole hand comes to light, which isn't the same as being drawn.
    const held = result ? [] : (now?.hand.map(cardName) ?? []);
    const drawn = held.filter((name) => !before?.hand.map(cardName).includes(name));
    positions.push({
      turn,
      action: endsTurn ? 0 : (positions.at(-1)?.action ?? 0) + 1,
      mover,
      game: { ...game, revision, deckSize, seats, result, turn: step.next },
      story: sight?.story ?? "",
      totals: (endsTurn ? sight?.totals : settled?.totals) ?? [],
      comments,
      fresh: new Set([...planted.map(cardName), ...drawn]),
    });
    if (endsTurn) settled = positions.at(-1);
  }
  return positions;
}
