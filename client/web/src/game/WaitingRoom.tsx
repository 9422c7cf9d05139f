import { ask, games, invitations } from "../api/client";
import { chunks } from "../chunks";
import { type GameView, Status } from "../gen/arboretum/v1/game_pb";
import { Guest } from "../gen/arboretum/v1/setup_pb";
import { NoMailNote } from "../login/NoMailNote";
import { ActionButton } from "../shell/actions";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { PlayerName } from "../shell/PlayerName";
import { navigate } from "../shell/router";
import { Screen } from "../shell/Screen";
import { SharedLink } from "../shell/SharedLink";
import { classes } from "../table/cards";
import { general } from "../words/general";
import { invitation } from "../words/login";
import { chat, waiting as words } from "../words/play";
import { people } from "../words/privacy";
import { unread } from "./Chat";
import { dropReceipts, isMine, join, joinKeptSeats, keptForMe } from "./joining";
import type { LiveGame } from "./live";
import type { SheetProps } from "./sheet";
import { otherPeople } from "./People";
import { mySeats } from "./seats";
import { type Description, Invitations } from "./Story";
import { Tags, Terms } from "./Terms";

/** A game before its deal: who is in it, on what terms, and how to join or leave. */
export function WaitingRoom(props: { live: LiveGame; game: GameView; description: Description }) {
  const { live, game } = props;
  const [invited, seated] = [keptForMe(game).length > 0, mySeats(game).length > 0];
  const { creator, pairing } = game.setup ?? {};
  const mine = isMine(game);
  const free = game.seats.some((seat) => !seat.player && !seat.invited && !seat.guest);
  const byLink = game.seats.filter((seat) => seat.guest === Guest.BY_LINK).length;
  const mailed = mine && game.seats.some((seat) => seat.guest === Guest.BY_MAIL);
  const typed = useLoading(
    async (stop) =>
      mailed
        ? await ask(invitations.listInvitedAddresses, { gameId: game.id }, { stop })
        : undefined,
    [mailed],
  ).data;
  const addressOf = (seat: number) => typed?.addresses.find((each) => each.seat === seat)?.address;

  async function sit() {
    live.accept(await (invited ? joinKeptSeats(game) : join(game)));
  }

  const host = creator?.name ?? "";
  const offer = pairing ? words.ofLeague : invited ? invitation.title(host) : words.gameOf(host);
  const awaitsGuest = game.seats.some((seat) => !seat.player && (seat.invited ?? seat.guest));
  const maySit = (invited || (free && !seated)) && !!props.description;
  const leaving = mine ? words.cancel : seated ? words.leave : words.decline;
  return (
    <Screen title={seated || mine ? words.title : offer}>
      <section class={classes(!seated && "unanswered")}>
        <Tags setup={game.setup} />
        {seated && byLink > 0 && <InvitationLink gameId={game.id} seats={byLink} />}
        <ol class="rows seats">
          {game.seats.map((seat) => (
            <li key={seat.seat} class={classes(!seat.player && "absent")}>
              {(seat.player ?? seat.invited) ? (
                <PlayerName player={seat.player ?? seat.invited} />
              ) : (
                <b>{addressOf(seat.seat) ?? words.nobody(seat.guest)}</b>
              )}
              <small>{words.state(seat)}</small>
            </li>
          ))}
        </ol>
        <Invitations {...props} />
        {pairing &&
          (invited || seated) &&
          chunks.pairingDeadline((chunk) => (
            <chunk.PairingDeadline leagueId={pairing.leagueId} gameId={game.id} />
          ))}
        {seated && <p role="status">{words.startsWhenFull}</p>}
        <Terms setup={game.setup} sentences={props.description?.terms} waiting={awaitsGuest} />
        <div class="buttons even">
          {maySit && (
            <ActionButton look="primary" action={sit}>
              {invitation.accept}
            </ActionButton>
          )}
          {((seated &&
            game.seats.filter((seat) => seat.player && !seat.player.botLevel).length > 1) ||
            live.chat.value.length > 0) && (
            <a class="button" href={`/game/${game.id}/chat`}>
              {chat.open(unread(live))}
            </a>
          )}
          {((invited && props.description) || seated) && (
            <a class="button" href={`/game/${game.id}/decline`}>
              {leaving}
            </a>
          )}
        </div>
        <p class="links">
          <a href={`/game/${game.id}/rules`}>{general.rules}</a>
          {otherPeople(game).length > 0 && <a href={`/game/${game.id}/people`}>{people.title}</a>}
        </p>
        {maySit && <NoMailNote />}
      </section>
    </Screen>
  );
}

/** Cancelling, declining and giving up a seat can't be undone, so each takes a second press. */
export function Decline({ game, close }: SheetProps) {
  const seated = mySeats(game).length > 0;
  if (game.status !== Status.WAITING || !(seated || keptForMe(game).length))
    return <p>{words.nothingToDecline}</p>;
  const [means, yes] = game.setup?.pairing
    ? [words.walkover, words.giveWalkover]
    : isMine(game)
      ? [words.cancelMeans, words.yesCancel]
      : [words.leaveMeans, seated ? words.yesLeave : words.yesDecline];
  return (
    <>
      <p>{means}</p>
      <div class="buttons even">
        <button class="button" onClick={close}>
          {words.notNow}
        </button>
        <ActionButton look="danger" action={(requestId) => leave(game, requestId)}>
          {yes}
        </ActionButton>
      </div>
    </>
  );
}

async function leave({ id: gameId }: GameView, requestId: string): Promise<void> {
  await ask(games.resign, { gameId, requestId, onlyBeforeDeal: true });
  dropReceipts(gameId);
  navigate("/", { replace: true });
}

function InvitationLink({ gameId, seats }: { gameId: string; seats: number }) {
  const link = useLoading((stop) => ask(invitations.getInvitationLink, { gameId }, { stop }));
  return (
    <section class="panel">
      <p>{words.sendLink(seats, !!link.data && !link.data.note)}</p>
      <Loaded from={link}>
        {({ url, note }) => (
          <>
            {note && <p class="warning">{note}</p>}
            <SharedLink url={url} label={words.link} message={words.message} />
          </>
        )}
      </Loaded>
    </section>
  );
}
