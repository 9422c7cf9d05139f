import { signal } from "@preact/signals";

import { offers } from "../api/server";
import { startBotGame } from "../games/starting";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { brand } from "../words/brand";
import { general } from "../words/general";
import { login } from "../words/login";
import { Garden } from "./Garden";
import { NameForm } from "./NameForm";
import { lostLogin } from "./session";

/** What a visitor with no login sees in place of any screen that needs one. */
export function Welcome() {
  const { path, search, hash } = route.value;
  const front = path === "/";
  if (offers(Feature.PRIVATE)) {
    return (
      <Screen title={login.privateTitle} above={<Garden />}>
        <p>{login.privateServer}</p>
      </Screen>
    );
  }
  const then = front ? "" : `?${new URLSearchParams({ then: path + search }).toString()}`;
  return (
    <Screen title={front ? login.headline : login.whoAreYou} tab={brand} above={<Garden />}>
      {lostLogin.value && <p class="warning">{lostLogin.value}</p>}
      <p class="lead">{front ? login.pitch : login.needsName}</p>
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
        <a class="button" href={`/login${then}`} onClick={() => (keptHash.value = hash)}>
          {login.logIn}
        </a>
      </div>
      <p class="links">
        <a href="/rules">{general.rules}</a>
        <a href="/score">{general.scorer}</a>
      </p>
      <p class="small">{login.credit}</p>
    </Screen>
  );
}

/** The secret of the link that the visitor came by, while they log in. It must reach no server. */
export const keptHash = signal("");

function startFirstGame(requestId: string): Promise<void> {
  return startBotGame(requestId, { first: true });
}
