import { server } from "../api/server";
import type { GameView, SeatView } from "../gen/arboretum/v1/game_pb";
import { CancelCause } from "../gen/arboretum/v1/scores_pb";
import { BotLevel } from "../gen/arboretum/v1/setup_pb";
import { account } from "../login/session";

/** Those that the account has taken, also if it has left them since. */
export function mySeats(game: GameView): SeatView[] {
  return game.seats.filter(
    (seat) => !!account.value && seat.player?.accountId === account.value.id,
  );
}

/** Whether the account has a seat or an invitation that stands, and so may read the chat. */
export function isPlayer(game: GameView): boolean {
  const id = account.value?.id;
  const why = game.result?.cancellation;
  const left = why?.cause === CancelCause.LEFT && game.setup?.creator?.accountId !== id;
  const holders = game.seats
    .filter(({ seat }) => !(left && why.seats.includes(seat)))
    .map((seat) => seat.player ?? (game.result ? undefined : seat.invited));
  return !!id && holders.some((who) => who?.accountId === id);
}

/** Whether the account plays with other people. A spectator doesn't. */
export function hasOtherPeople(game: GameView): boolean {
  const mine = mySeats(game);
  return (
    isPlayer(game) && game.seats.some((seat) => !mine.includes(seat) && !seat.player?.botLevel)
  );
}

/** Whether the viewer waits for another person, and so may claim a timeout or give more time. */
export function waitsForRival(game: GameView): boolean {
  const mover = game.seats[(game.turn?.seat ?? 0) - 1];
  return !!game.viewerSeat && !!game.deadline && !!mover && !mySeats(game).includes(mover);
}

export function allowsHints(game: GameView): boolean {
  const able = server.value.botLevels.includes(BotLevel.HARD);
  return able && game.viewerSeat > 0 && !hasOtherPeople(game);
}
