import { ask, games, invitations } from "../api/client";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { Guest } from "../gen/arboretum/v1/setup_pb";
import { account } from "../login/session";
import { ActionButton } from "../shell/actions";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { navigate } from "../shell/router";
import { Screen } from "../shell/Screen";
import { SharedLink } from "../shell/SharedLink";
import { classes } from "../table/cards";
import { invitation } from "../words/login";
import { chat, waiting as words } from "../words/play";
import { unread } from "./Chat";
import { dropReceipts, join, joinKeptSeats, keptForMe } from "./joining";
import type { LiveGame } from "./live";
import { mySeats } from "./seats";
import type { Description } from "./Story";
import { Terms } from "./Terms";

/** A game before its deal: who is in it, on what terms, and how to join or leave. */
export function WaitingRoom(props: { live: LiveGame; game: GameView; description: Description }) {
  const { live, game } = props;
  const [invited, seated] = [keptForMe(game).length > 0, mySeats(game).length > 0];
  const creator = game.setup?.creator;
  const mine = creator?.accountId === account.value?.id;
  const free = game.seats.some((seat) => !seat.player && !seat.invited && !seat.guest);
  const byLink = game.seats.filter((seat) => seat.guest === Guest.BY_LINK).length;

  async function sit() {
    live.accept(await (invited ? joinKeptSeats(game) : join(game)));
  }
  async function leave(requestId: string) {
    await ask(games.resign, { gameId: game.id, requestId, onlyBeforeDeal: true });
    dropReceipts(game.id);
    navigate("/", { replace: true });
  }

  const host = creator?.name ?? "";
  const title =
    seated || mine ? words.title : invited ? invitation.title(host) : words.gameOf(host);
  return (
    <Screen title={title}>
      {seated && byLink > 0 && <InvitationLink gameId={game.id} seats={byLink} />}
      <ol class="rows seats">
        {game.seats.map((seat) => (
          <li key={seat.seat} class={classes(!seat.player && "absent")}>
            <b>{seat.player?.name ?? seat.invited?.name ?? words.nobody(seat.guest)}</b>
            <small>{words.state(seat)}</small>
          </li>
        ))}
      </ol>
      {seated && <p role="status">{words.startsWhenFull}</p>}
      <Terms setup={game.setup} sentences={props.description?.terms} />
      <div class="buttons even">
        {(invited || (free && !seated)) && props.description && (
          <ActionButton look="primary" action={sit}>
            {invitation.accept}
          </ActionButton>
        )}
        {seated && game.seats.filter((seat) => seat.player && !seat.player.botLevel).length > 1 && (
          <a class="button" href={`/game/${game.id}/chat`}>
            {chat.open(unread(live))}
          </a>
        )}
        {(invited || seated) && (
          <ActionButton action={leave}>
            {mine ? words.cancel : seated ? words.leave : words.decline}
          </ActionButton>
        )}
      </div>
    </Screen>
  );
}

function InvitationLink({ gameId, seats }: { gameId: string; seats: number }) {
  const link = useLoading((stop) => ask(invitations.getInvitationLink, { gameId }, { stop }));
  return (
    <section class="panel">
      <p>{words.sendLink(seats)}</p>
      <Loaded from={link}>
        {({ url }) => <SharedLink url={url} label={words.link} message={words.message} />}
      </Loaded>
    </section>
  );
}
