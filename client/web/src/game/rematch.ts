import type { GameView } from "../gen/arboretum/v1/game_pb";
import { CancelCause, Ending } from "../gen/arboretum/v1/scores_pb";

/**
 * A rematch leaves out whoever left while the game went on, as long as two seats remain. There is
 * none if one of those who remain has deleted their account.
 */
export function mayAskForRematch(game: GameView, asker: number): boolean {
  const left = game.seats.filter((each) => each.left);
  left.sort((a, b) => a.leftRevision - b.leftRevision);
  const early = game.result?.ending === Ending.FORFEITED ? left.slice(0, -1) : left;
  const why = game.result?.cancellation;
  const declined = why?.cause === CancelCause.LEFT ? why.seats.filter((n) => n !== asker) : [];
  const rest = game.seats.filter((each) => !early.includes(each) && !declined.includes(each.seat));
  const seats = rest.length < 2 ? game.seats : rest;
  return (
    seats.some(({ seat }) => seat === asker) &&
    !seats.some(({ player, invited }) => (player ?? invited)?.deleted)
  );
}
