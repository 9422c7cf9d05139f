/** The others' latest moves, and the table as it stood before them. */

import { clone } from "@bufbuild/protobuf";

import type { Event } from "../gen/arboretum/v1/events_pb";
import { type GameView, GameViewSchema } from "../gen/arboretum/v1/game_pb";
import { cardName } from "../table/cards";

export type Move = Extract<Event["kind"], { case: "drew" | "planted" | "discarded" }> & {
  revision: number;
};

/** Everybody's, since the viewer's last discard. */
export function recentMoves(game: GameView): Move[] {
  return game.recentEvents.flatMap(({ kind, revision }) =>
    kind.case === "drew" || kind.case === "planted" || kind.case === "discarded"
      ? [{ ...kind, revision }]
      : [],
  );
}

/** Those after the revision `seen`. Draws alone are not worth it, nor what the viewer has answered. */
export function movesToPlayOut(game: GameView, seen: number): Move[] {
  const moves = recentMoves(game).filter((move) => move.revision > seen);
  const answered = moves.some((move) => move.value.seat === game.viewerSeat);
  return answered || moves.every((move) => move.case === "drew") ? [] : moves;
}

/** The deck, the piles and the trees without these last moves. Hands and paths stay as they are. */
export function rewound(now: GameView, moves: Move[]): GameView {
  const game = clone(GameViewSchema, now);
  for (const move of moves.toReversed()) {
    const [seat, card] = [game.seats[move.value.seat - 1], move.value.card];
    if (move.case === "discarded") seat?.pile.pop();
    else if (move.case === "planted" && seat)
      seat.arboretum = seat.arboretum.filter((tree) => cardName(tree.card) !== cardName(card));
    else if (move.case === "drew" && move.value.pile && card)
      game.seats[move.value.pile - 1]?.pile.push(card);
    else game.deckSize++;
  }
  return game;
}
