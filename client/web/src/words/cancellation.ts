/** Why a game has no result. */

import type { GameView } from "../gen/arboretum/v1/game_pb";
import { CancelCause, type Cancellation } from "../gen/arboretum/v1/scores_pb";
import { listed } from "./general";

const WORDS: Partial<Record<CancelCause, [short: string, headline: string]>> = {
  [CancelCause.LEFT]: ["Cancelled before the deal", "The game was cancelled"],
  [CancelCause.EXPIRED]: ["Not accepted in time", "The invitation expired"],
  [CancelCause.AGREED]: ["Called off by agreement", "The game was called off"],
  [CancelCause.ANNULLED]: ["Annulled by the operator", "The game was annulled"],
};

/** An expiry with a note is a league's taking its game back, and nobody's lateness. */
function causeOf({ cause, note }: Partial<Cancellation> = {}): CancelCause {
  return (cause === CancelCause.EXPIRED && note ? undefined : cause) ?? CancelCause.UNSPECIFIED;
}

function cause(game: GameView): string {
  const { seats = [] } = game.result?.cancellation ?? {};
  const so = game.setup?.pairing
    ? "which the league counts as a walkover"
    : "so there is no result";
  const people = seats.map((at) => game.seats[at - 1]).map((seat) => seat?.player ?? seat?.invited);
  const who = people.every(Boolean) ? listed(people.map((each) => each?.name ?? "")) : "";
  switch (causeOf(game.result?.cancellation)) {
    case CancelCause.LEFT:
      return `${who || "A player"} left or declined before the deal, ${so}.`;
    case CancelCause.EXPIRED:
      return `${who || "Somebody"} didn't accept in time, ${so}.`;
    case CancelCause.AGREED:
      return "The players agreed to end it with no result.";
    case CancelCause.ANNULLED:
      return "The operator left it with no result.";
    default:
      return "It has no result.";
  }
}

export const cancelled = {
  headline: (game: GameView) =>
    WORDS[causeOf(game.result?.cancellation)]?.[1] ?? "The game was cancelled",
  how: (game: GameView) => {
    const note = game.result?.cancellation?.note;
    return note ? `${cause(game)} The reason given: “${note}”` : cause(game);
  },
  inList: (cancellation?: Cancellation) => {
    const short = WORDS[causeOf(cancellation)]?.[0] ?? "Cancelled";
    return cancellation?.note ? `${short}: ${cancellation.note}` : short;
  },
};
