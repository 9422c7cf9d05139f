import { isClosed, offers, server } from "../api/server";
import { chunks } from "../chunks";
import { startBotGame } from "../games/starting";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { useNoStaleToast } from "../shell/Toasts";
import { brand } from "../words/brand";
import { general } from "../words/general";
import { admission, login } from "../words/login";
import { HowToGetIn } from "./Admission";
import { Garden } from "./Garden";
import { LogInFirst, LogInOrRegister } from "./LogInFirst";
import { NameForm } from "./NameForm";
import { hadAccount, lostLogin } from "./session";

/** What a visitor with no login sees in place of any screen that needs one. */
export function Welcome() {
  useNoStaleToast();
  const { path, hash } = route.value;
  if (offers(Feature.PRIVATE)) {
    return (
      <Screen title={login.privateTitle} above={<Garden />}>
        <p>{login.privateServer}</p>
      </Screen>
    );
  }
  const code = path === "/account/notices" && new URLSearchParams(hash.slice(1)).get("code");
  if (code) return chunks.login((chunk) => <chunk.ConfirmationCode code={code} />);

  const [front, closed, { contact }] = [path === "/", isClosed(), server.value];
  // Newcomers begin at these two. Other addresses come from a player's emails and bookmarks.
  const loginLeads = hadAccount.value || !(front || path === "/new");
  const inner = loginLeads ? login.toGoOn : closed ? admission.membersOnly : login.whoAreYou;
  const registering = closed ? (
    <>
      <HowToGetIn />
      <NameForm submit={admission.register} />
    </>
  ) : (
    <NameForm
      suggest
      submit={front ? login.playBot : login.goOn}
      then={front ? startFirstGame : undefined}
    />
  );
  return (
    <Screen title={front ? login.headline : inner} tab={brand} above={<Garden />}>
      {lostLogin.value && (
        <p class="warning" role="status">
          {login[lostLogin.value]}
        </p>
      )}
      {front && <p class="lead">{login.pitch}</p>}
      {loginLeads ? (
        <LogInOrRegister>{registering}</LogInOrRegister>
      ) : closed ? (
        <>
          <LogInFirst />
          {registering}
        </>
      ) : (
        <>
          {!front && <p class="lead">{login.needsName}</p>}
          {registering}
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
        {!closed && <a href="/puzzles">{general.places.puzzles}</a>}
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
