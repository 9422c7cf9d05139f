import type { GameView, SeatView } from "../gen/arboretum/v1/game_pb";
import { account } from "../login/session";

/** Those that the account has taken, also if it has left them since. */
export function mySeats(game: GameView): SeatView[] {
  return game.seats.filter(
    (seat) => !!account.value && seat.player?.accountId === account.value.id,
  );
}

export function hasOtherPeople(game: GameView): boolean {
  const mine = mySeats(game);
  return game.seats.some((seat) => !mine.includes(seat) && !seat.player?.botLevel);
}

/** Whether the viewer waits for another person, and so may claim a timeout or give more time. */
export function waitsForRival(game: GameView): boolean {
  const mover = game.seats[(game.turn?.seat ?? 0) - 1];
  return !!game.viewerSeat && !!game.deadline && !!mover && !mySeats(game).includes(mover);
}
