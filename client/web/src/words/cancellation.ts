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

function cause(game: GameView): string {
  const { cause: why, seats = [] } = game.result?.cancellation ?? {};
  const people = seats.map((at) => game.seats[at - 1]).map((seat) => seat?.player ?? seat?.invited);
  const who = people.every(Boolean) ? listed(people.map((each) => each?.name ?? "")) : "";
  switch (why) {
    case CancelCause.LEFT:
      return `${who || "A player"} left or declined before the deal, so there is no result.`;
    case CancelCause.EXPIRED:
      return `${who || "Somebody"} didn't accept in time, so it was never dealt.`;
    case CancelCause.AGREED:
      return "The players agreed to end it with no result.";
    case CancelCause.ANNULLED:
      return "Whoever runs this server annulled it, so it has no result.";
    default:
      return "It has no result.";
  }
}

export const cancelled = {
  headline: (game: GameView) =>
    WORDS[game.result?.cancellation?.cause ?? CancelCause.UNSPECIFIED]?.[1] ??
    "The game was cancelled",
  how: (game: GameView) => {
    const note = game.result?.cancellation?.note;
    return note ? `${cause(game)} The reason given: “${note}”` : cause(game);
  },
  inList: (cancellation?: Cancellation) => {
    const short = WORDS[cancellation?.cause ?? CancelCause.UNSPECIFIED]?.[0] ?? "Cancelled";
    return cancellation?.note ? `${short}: ${cancellation.note}` : short;
  },
};
