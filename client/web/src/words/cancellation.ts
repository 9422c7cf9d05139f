/** Why a game has no result. */

import type { GameView } from "../gen/arboretum/v1/game_pb";
import { CancelCause, type Cancellation } from "../gen/arboretum/v1/scores_pb";
import { listed, sentences } from "./general";
import { t, worded } from "./language";

const WORDS: Partial<Record<CancelCause, [short: string, headline: string]>> = worded(() => ({
  [CancelCause.LEFT]: [t("Cancelled before the deal"), t("The game was cancelled")],
  [CancelCause.EXPIRED]: [t("Not accepted in time"), t("The invitation expired")],
  [CancelCause.AGREED]: [t("Called off by agreement"), t("The game was called off")],
  [CancelCause.ANNULLED]: [t("Annulled by the operator"), t("The game was annulled")],
}));

/** An expiry with a note is a league's taking its game back, and nobody's lateness. */
function causeOf({ cause, note }: Partial<Cancellation> = {}): CancelCause {
  return (cause === CancelCause.EXPIRED && note ? undefined : cause) ?? CancelCause.UNSPECIFIED;
}

function cause(game: GameView): string {
  const { seats = [] } = game.result?.cancellation ?? {};
  const people = seats.map((at) => game.seats[at - 1]).map((seat) => seat?.player ?? seat?.invited);
  const known = people.every(Boolean) ? people.map((each) => each?.name ?? "") : [];
  const who = { names: listed(known), players: known.length };
  const so = game.setup?.pairing
    ? t("The league counts that as a walkover.")
    : t("So there is no result.");
  switch (causeOf(game.result?.cancellation)) {
    case CancelCause.LEFT:
      return sentences([
        known.length
          ? t("{names} left or declined before the deal.", who)
          : t("A player left or declined before the deal."),
        so,
      ]);
    case CancelCause.EXPIRED:
      return sentences([
        known.length
          ? t("{names} didn't accept in time.", who)
          : t("Somebody didn't accept in time."),
        so,
      ]);
    case CancelCause.AGREED:
      return t("The players agreed to end it with no result.");
    case CancelCause.ANNULLED:
      return t("The operator left it with no result.");
    default:
      return t("It has no result.");
  }
}

export const cancelled = worded(() => ({
  headline: (game: GameView) =>
    WORDS[causeOf(game.result?.cancellation)]?.[1] ?? t("The game was cancelled"),
  how: (game: GameView) => {
    const note = game.result?.cancellation?.note;
    return sentences([cause(game), note && t("The reason given: “{note}”", { note })]);
  },
  inList: (cancellation?: Cancellation) => {
    const short = WORDS[causeOf(cancellation)]?.[0] ?? t("Cancelled");
    return cancellation?.note ? `${short}: ${cancellation.note}` : short;
  },
}));
