/** Getting into a server that doesn't admit everybody. */

import { isClosed, server } from "../api/server";
import { navigate, route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { admission as words, login } from "../words/login";
import { Garden } from "./Garden";
import { LogInFirst } from "./LogInFirst";
import { entering, NameForm } from "./NameForm";
import { account } from "./session";

/** Where the operator's link leads. Its code is spent only when the visitor presses. */
export function RegisterScreen() {
  const code = new URLSearchParams(route.value.hash.slice(1)).get("code") ?? "";
  const known = !entering.value && account.value;
  return (
    <Screen title={words.title(server.value.name)} above={<Garden />}>
      {known ? (
        <>
          <p class="lead">{words.already(known.name)}</p>
          <a class="button primary" href="/" data-replace>
            {login.myGames}
          </a>
        </>
      ) : (
        <>
          <p class="lead">{login.pitch}</p>
          {isClosed() && !code && <HowToGetIn />}
          <NameForm key={code} submit={words.register} code={code} then={toFrontPage} />
          <LogInFirst />
        </>
      )}
    </Screen>
  );
}

function toFrontPage(): Promise<void> {
  navigate("/", { replace: true });
  return Promise.resolve();
}

export function HowToGetIn({ why = words.how(server.value.registration) }) {
  return (
    <div class="note">
      <p>{why}</p>
      <p>{words.whomToAsk(server.value.contact)}</p>
    </div>
  );
}
