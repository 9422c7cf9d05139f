import { timestampDate } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";

import { ask, games, invitations, notices } from "../api/client";
import { messageOf, reasonOf } from "../api/errors";
import { chunks } from "../chunks";
import { join } from "../game/joining";
import { Rules } from "../game/Rules";
import { Tags } from "../game/Terms";
import {
  type GetInvitationResponse,
  InvitationState,
} from "../gen/arboretum/v1/invitation_service_pb";
import { Form } from "../shell/actions";
import { TextField } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { navigate, route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { Sheet } from "../shell/Sheet";
import { toast } from "../shell/Toasts";
import { general } from "../words/general";
import { invitation as words, login } from "../words/login";
import { moment } from "../words/time";
import { HowToGetIn } from "./Admission";
import { Garden } from "./Garden";
import { LogInFirst, LogInOrRegister, loginPath } from "./LogInFirst";
import { entering, NameForm } from "./NameForm";
import { NoMailNote, useGetsNoMail } from "./NoMailNote";
import { account, hadAccount } from "./session";

/** Where an invitation link leads. Nothing changes until the visitor presses. */
export function JoinScreen() {
  const invitation = route.value.hash.slice(1);
  const loading = useLoading(
    async (stop) => {
      const offer = await ask(invitations.getInvitation, { invitation }, { stop });
      if (await hasSeat(offer.gameId, stop)) navigate(`/game/${offer.gameId}`, { replace: true });
      return offer;
    },
    // A passkey logs in without leaving this screen.
    [invitation, entering.value ? undefined : account.value?.id],
  );
  const offer = loading.data;
  const host = offer?.setup?.creator;
  const open = offer?.state === InvitationState.OPEN;
  const closed = offer?.state === InvitationState.CANCELLED ? words.cancelled : words.used;
  return (
    <Screen
      title={open ? words.title(host?.name ?? "") : offer ? closed : words.plain}
      above={<Garden />}
    >
      <Loaded from={loading}>
        {(found) =>
          open ? (
            <Offer offer={found} invitation={invitation} onRefused={loading.reload} />
          ) : (
            <>
              <p class="lead">{words.askAgain(host?.deleted ? undefined : host?.name)}</p>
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
  const [address, setAddress] = useState("");
  const [sheet, setSheet] = useState<"rules" | "decline">();
  const close = () => setSheet(undefined);
  async function accept(requestId: string) {
    try {
      await join({ id: offer.gameId, setup: offer.setup }, { invitation });
    } catch (error) {
      if (reasonOf(error) === "SEAT_TAKEN") props.onRefused();
      throw error;
    }
    if (address.trim()) await giveAddress(address.trim(), requestId);
    navigate(`/game/${offer.gameId}`, { replace: true });
  }
  const names = offer.players.map((player) => player.name);
  // The link may have been passed on, so nothing here suggests the address that was invited.
  const asksAddress = useGetsNoMail() || entering.value;
  const addressField = offer.byMail ? (
    asksAddress && (
      <TextField
        label={words.address}
        help={words.addressHelp}
        type="email"
        autocomplete="email"
        maxLength={254}
        value={address}
        onChange={setAddress}
      />
    )
  ) : (
    <NoMailNote />
  );
  const registering = (
    <>
      {offer.needsCode && <HowToGetIn why={offer.needsCodeReason} />}
      <NameForm
        submit={words.accept}
        invitation={invitation}
        needsCode={offer.needsCode}
        suggest={offer.byMail ? offer.suggestedName : true}
        then={accept}
      >
        {addressField}
      </NameForm>
    </>
  );
  const me = entering.value ? undefined : account.value;
  const loginLeads = offer.forAccount || hadAccount.value;
  const expiry = offer.setup?.expireTime;
  return (
    <div class="invitation">
      <p>{words.table(offer.setup?.players ?? 0, names)}</p>
      <Tags setup={offer.setup} />
      <ul class="terms">
        {offer.terms.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
        {expiry && <li>{words.expires(moment(timestampDate(expiry)))}</li>}
      </ul>
      {me ? (
        <Form action={accept} submit={words.acceptAs(me.name)}>
          {addressField}
        </Form>
      ) : loginLeads ? (
        <>
          {offer.forAccount && <p class="note">{words.forAccount}</p>}
          <LogInOrRegister newcomer={offer.forAccount ? words.passedOn : undefined}>
            {registering}
          </LogInOrRegister>
        </>
      ) : (
        registering
      )}
      <p class="links">
        {!me && !loginLeads && <a href={loginPath()}>{login.logIn}</a>}
        <button onClick={() => setSheet("rules")}>{general.rules}</button>
        <button onClick={() => setSheet("decline")}>{words.decline}</button>
      </p>
      {sheet === "rules" && (
        <Sheet title={general.rules} onClose={close}>
          <Rules />
        </Sheet>
      )}
      {sheet === "decline" &&
        chunks.partOfLogin((chunk) => <chunk.Declining offer={offer} close={close} />)}
    </div>
  );
}

/** The seat is taken by now, so a refusal mustn't keep the player from the game. */
async function giveAddress(address: string, requestId: string): Promise<void> {
  try {
    const pending = (await ask(notices.setAddress, { address, requestId })).notices?.pendingAddress;
    if (pending) toast(words.codeSent(pending));
  } catch (error) {
    toast(words.addressRefused(messageOf(error)));
  }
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
