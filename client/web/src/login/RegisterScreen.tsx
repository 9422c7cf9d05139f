import { accounts, ask } from "../api/client";
import { messageOf, reasonOf } from "../api/errors";
import { isClosed, server } from "../api/server";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { navigate, route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { loggingIn, registering as words } from "../words/loggingIn";
import { admission, login } from "../words/login";
import { HowToGetIn } from "./Admission";
import { Garden } from "./Garden";
import { LogInFirst, LogInOrRegister } from "./LogInFirst";
import { entering, NameForm } from "./NameForm";
import { account, hadAccount } from "./session";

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
            {loggingIn.myGames}
          </a>
        </>
      ) : (
        <Registration key={code} code={code} />
      )}
    </Screen>
  );
}

function Registration({ code }: { code: string }) {
  const refusal = useLoading((stop) => refusalOf(code, stop));
  const form = (
    <>
      {isClosed() && !code && <HowToGetIn />}
      <NameForm submit={admission.register} code={code} then={toFrontPage} />
    </>
  );
  return (
    <Loaded from={refusal}>
      {(why) =>
        why ? (
          <>
            <p class="warning">{why}</p>
            <p>{admission.whomToAsk(server.value.contact)}</p>
            <LogInFirst />
            <a class="button" href="/register">
              {words.otherCode}
            </a>
          </>
        ) : hadAccount.value ? (
          <LogInOrRegister>{form}</LogInOrRegister>
        ) : (
          <>
            <p class="lead">{login.pitch}</p>
            {form}
            <LogInFirst />
          </>
        )
      }
    </Loaded>
  );
}

/** Empty if the code is good, or if there is none to check. */
async function refusalOf(code: string, stop: AbortSignal): Promise<string> {
  try {
    if (code) await ask(accounts.checkRegistrationCode, { code }, { stop });
    return "";
  } catch (error) {
    if (!["WRONG_CODE", "REGISTRATION_CLOSED"].includes(reasonOf(error))) throw error;
    return messageOf(error);
  }
}

function toFrontPage(): Promise<void> {
  navigate("/", { replace: true });
  return Promise.resolve();
}
