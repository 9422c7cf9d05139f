/** Ending a running game with no result, by agreement. */

import { ask, games } from "../api/client";
import { type GameView, Status } from "../gen/arboretum/v1/game_pb";
import { ActionButton } from "../shell/actions";
import { callOff as words } from "../words/play";
import type { SheetProps } from "./sheet";
import { mySeats } from "./seats";

export function stillPlays(game: GameView): boolean {
  return game.status === Status.RUNNING && mySeats(game).some((seat) => !seat.left);
}

function hasAgreed(game: GameView): boolean {
  const mine = [game.viewerSeat, ...mySeats(game).map(({ seat }) => seat)];
  return game.callOffSeats.some((seat) => mine.includes(seat));
}

/** Above the table while an offer stands. Without an `href`, the viewer can't answer it here. */
export function CallOffOffer({ game, href }: { game: GameView; href?: string }) {
  const agreed = hasAgreed(game);
  return (
    <div class="lesson offer">
      <p role="status">{words.stands(game, agreed)}</p>
      {href && stillPlays(game) && (
        <a class="button" href={href}>
          {agreed ? words.change : words.answer}
        </a>
      )}
    </div>
  );
}

export function CallOff({ live, game, close }: SheetProps) {
  if (!stillPlays(game)) return <p>{words.notNow}</p>;
  const say = (playOn: boolean) => async (requestId: string) => {
    live.accept((await ask(games.callOff, { gameId: game.id, requestId, playOn })).game);
    close();
  };
  const [offered, agreed] = [game.callOffSeats.length > 0, hasAgreed(game)];
  const alone = game.seats.every(
    (seat) => seat.left || seat.player?.botLevel || mySeats(game).includes(seat),
  );
  return (
    <>
      {offered && <p class="note">{words.stands(game, agreed)}</p>}
      <p>{alone ? words.meansAlone : words.means}</p>
      {game.setup?.pairing && <p>{words.inLeague}</p>}
      <div class="buttons even">
        {offered && (
          <ActionButton key={agreed} action={say(true)}>
            {agreed ? words.withdraw : words.decline}
          </ActionButton>
        )}
        {!agreed && (
          <ActionButton key="agree" look="primary" action={say(false)}>
            {offered || alone ? words.agree : words.offer}
          </ActionButton>
        )}
      </div>
    </>
  );
}
