import { isClosed, offers, server } from "../api/server";
import { startBotGame } from "../games/starting";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { brand } from "../words/brand";
import { general } from "../words/general";
import { admission, login } from "../words/login";
import { HowToGetIn } from "./Admission";
import { Garden } from "./Garden";
import { LogInFirst } from "./LogInFirst";
import { NameForm } from "./NameForm";
import { lostLogin } from "./session";

/** What a visitor with no login sees in place of any screen that needs one. */
export function Welcome() {
  const front = route.value.path === "/";
  if (offers(Feature.PRIVATE)) {
    return (
      <Screen title={login.privateTitle} above={<Garden />}>
        <p>{login.privateServer}</p>
      </Screen>
    );
  }
  const [closed, { contact }] = [isClosed(), server.value];
  const inner = closed ? admission.membersOnly : login.whoAreYou;
  return (
    <Screen title={front ? login.headline : inner} tab={brand} above={<Garden />}>
      {lostLogin.value && <p class="warning">{login[lostLogin.value]}</p>}
      {(front || !closed) && <p class="lead">{front ? login.pitch : login.needsName}</p>}
      {closed ? (
        <>
          <LogInFirst />
          <HowToGetIn />
          <NameForm submit={admission.register} />
        </>
      ) : (
        <>
          <NameForm
            suggest
            submit={front ? login.playBot : login.goOn}
            then={front ? startFirstGame : undefined}
          />
          <div class="buttons even">
            {front && (
              <a class="button" href="/new">
                {login.inviteFriend}
              </a>
            )}
            <LogInFirst label={login.logIn} />
          </div>
        </>
      )}
      <p class="links">
        <a href="/rules">{general.rules}</a>
        <a href="/score">{general.scorer}</a>
        {!closed && <a href="/leagues">{general.places.leagues}</a>}
      </p>
      {contact && !closed && <p class="small">{general.contact(contact)}</p>}
      <p class="small">{login.credit}</p>
    </Screen>
  );
}

function startFirstGame(requestId: string): Promise<void> {
  return startBotGame(requestId, { first: true });
}
