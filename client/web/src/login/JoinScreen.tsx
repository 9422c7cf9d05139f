import { ask, games, invitations } from "../api/client";
import { reasonOf } from "../api/errors";
import { join } from "../game/joining";
import { Tags, Terms } from "../game/Terms";
import {
  type GetInvitationResponse,
  InvitationState,
} from "../gen/arboretum/v1/invitation_service_pb";
import { Form } from "../shell/actions";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { navigate, route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { general } from "../words/general";
import { invitation as words } from "../words/login";
import { HowToGetIn } from "./Admission";
import { Garden } from "./Garden";
import { LogInFirst } from "./LogInFirst";
import { entering, NameForm } from "./NameForm";
import { account } from "./session";

/** Where an invitation link leads. Nothing changes until the visitor presses. */
export function JoinScreen() {
  const invitation = route.value.hash.slice(1);
  const loading = useLoading(
    async (stop) => {
      const offer = await ask(invitations.getInvitation, { invitation }, { stop });
      if (await hasSeat(offer.gameId, stop)) navigate(`/game/${offer.gameId}`, { replace: true });
      return offer;
    },
    [invitation],
  );
  const offer = loading.data;
  const host = offer?.setup?.creator?.name ?? "";
  const open = offer?.state === InvitationState.OPEN;
  const closed = offer?.state === InvitationState.CANCELLED ? words.cancelled : words.used;
  return (
    <Screen title={open ? words.title(host) : offer ? closed : words.plain} above={<Garden />}>
      <Loaded from={loading}>
        {(found) =>
          open ? (
            <Offer offer={found} invitation={invitation} onRefused={loading.reload} />
          ) : (
            <>
              <p class="lead">{words.askAgain(host)}</p>
              <div class="buttons">
                <a class="button primary" href="/">
                  {general.frontPage}
                </a>
                {!account.value && <LogInFirst />}
              </div>
            </>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Offer(props: { offer: GetInvitationResponse; invitation: string; onRefused: () => void }) {
  const { offer, invitation } = props;
  async function accept() {
    try {
      await join({ id: offer.gameId, setup: offer.setup }, { invitation });
    } catch (error) {
      if (reasonOf(error) === "SEAT_TAKEN") props.onRefused();
      throw error;
    }
    navigate(`/game/${offer.gameId}`, { replace: true });
  }
  const names = offer.players.map((player) => player.name);
  return (
    <>
      <p class="lead">{words.table(offer.setup?.players ?? 0, names)}</p>
      <Tags setup={offer.setup} />
      <Terms setup={offer.setup} sentences={offer.terms} waiting />
      {offer.addressHint && !account.value && <p class="note">{words.byMail(offer.addressHint)}</p>}
      {account.value && !entering.value ? (
        <Form action={accept} submit={words.acceptAs(account.value.name)} />
      ) : (
        <>
          {offer.needsCode && <HowToGetIn why={offer.needsCodeReason} />}
          <NameForm
            submit={words.accept}
            invitation={invitation}
            needsCode={offer.needsCode}
            suggest={offer.byMail && offer.suggestedName}
            then={accept}
          />
          <LogInFirst />
        </>
      )}
    </>
  );
}

async function hasSeat(gameId: string, stop: AbortSignal): Promise<boolean> {
  if (!account.value) return false;
  try {
    return !!(await ask(games.getGame, { gameId }, { stop })).game?.viewerSeat;
  } catch (error) {
    if (["NO_SUCH_GAME", "NOT_LOGGED_IN"].includes(reasonOf(error))) return false;
    throw error;
  }
}
