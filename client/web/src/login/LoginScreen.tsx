import { useEffect, useState } from "preact/hooks";

import { accounts, ask, games } from "../api/client";
import { namesIn, Problem, reasonOf } from "../api/errors";
import { newRequestId } from "../api/random";
import { offers, server, takesPasskeys } from "../api/server";
import { startLessons } from "../game/lessons";
import { startBotGame } from "../games/starting";
import { Shelf } from "../gen/arboretum/v1/game_service_pb";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { ActionButton, Form } from "../shell/actions";
import { TextField } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { useLoading, useOnce } from "../shell/loading";
import { navigate, route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { Sheet } from "../shell/Sheet";
import { useNoStaleToast } from "../shell/Toasts";
import { loggingIn as words } from "../words/loggingIn";
import { login } from "../words/login";
import { passkeyWords } from "../words/passkeys";
import { Garden } from "./Garden";
import { logInWithPasskey } from "./passkeys";
import { account, getRecovery, logIn, meansOfRecovery } from "./session";

/** Logging in with a passkey, or with a code: one that a link carries, or one that is typed. */
export function LoginScreen() {
  useNoStaleToast();
  const carried = new URLSearchParams(route.value.hash.slice(1));
  const [name, code] = [carried.get("name"), carried.get("code")];
  if (!name || !code) return <TypedLogin />;
  return <LinkLogin key={code} name={name} code={code} />;
}

/** `name` is an address if several accounts share that. */
function LinkLogin({ name, code }: { name: string; code: string }) {
  const [before] = useState(account.value);
  const { enter, choice } = useCode(name, code);
  const other = before && before.name !== name ? before : undefined;
  // Only `arboretum web` makes a private server's links, and it has just been asked to.
  if (offers(Feature.PRIVATE) && !other) return <PrivateLogin name={name} code={code} />;
  const byAddress = name.includes("@");
  return (
    <Screen title={byAddress ? login.logIn : words.asWhom(name)} above={<Garden />}>
      {before && !other ? (
        <p class="lead">{words.already(name)}</p>
      ) : (
        <Form action={enter} submit={byAddress ? login.logIn : words.logInAs(name)}>
          {byAddress && <p class="lead">{words.forAddress(name)}</p>}
          <p class="lead">{words.onlyIfYours}</p>
          {other && <Replacing name={other.name} />}
        </Form>
      )}
      <a class="button" href={before ? "/" : "/login"} data-replace>
        {other ? words.stay(other.name) : before ? words.myGames : words.otherWays}
      </a>
      {choice}
    </Screen>
  );
}

function PrivateLogin({ name, code }: { name: string; code: string }) {
  const entering = useOnce(async () => {
    await logIn(name, code).catch((error: unknown) => {
      if (!account.value) throw error; // Otherwise this link has been opened before.
    });
    const shelves = [Shelf.UNFINISHED, Shelf.ENDED].map((shelf) => ask(games.listGames, { shelf }));
    navigate("/", { replace: true });
    if ((await Promise.all(shelves)).some((shelf) => shelf.totalSize)) return;
    startLessons();
    await startBotGame(newRequestId(), { first: true });
  });
  return (
    <Screen title={login.logIn} above={<Garden />}>
      <Loaded from={entering}>{() => null}</Loaded>
      {entering.error && <p>{login.privateServer}</p>}
    </Screen>
  );
}

function TypedLogin() {
  const [before] = useState(account.value);
  const [name, setName] = useState("");
  const [code, setCode] = useState("");
  const [mailed, setMailed] = useState("");
  const { enter, choice } = useCode(name, code);
  // The emailed link has logged in from another tab, and that has reloaded this one.
  useEffect(() => {
    if (before && destination()) goOn();
  }, []);
  async function mailCode(requestId: string) {
    await ask(accounts.sendLoginCode, { name: name.trim(), requestId });
    setMailed(name.trim());
  }
  const mail = offers(Feature.MAIL);
  const nameField = (
    <TextField
      label={mail ? words.nameOrAddress : login.name}
      required
      maxLength={254}
      autocomplete="username"
      value={name}
      onChange={setName}
    />
  );
  return (
    <Screen title={login.logIn}>
      {before && (
        <>
          <a class="button primary" href="/" data-replace>
            {words.stay(before.name)}
          </a>
          <Replacing name={before.name} />
        </>
      )}
      {takesPasskeys() && <PasskeyLogin look={before ? "" : "primary"} then={goOn} />}
      <p class="lead">{takesPasskeys() ? words.orCode : words.noPasswords}</p>
      {mail && (
        <Form action={mailCode} submit={words.mailMe} look="">
          {nameField}
        </Form>
      )}
      {mailed && (
        <p class="note" role="status">
          {words.mailed(mailed)}
        </p>
      )}
      <Form action={enter} submit={login.logIn} look={code || !takesPasskeys() ? "primary" : ""}>
        {!mail && nameField}
        <TextField
          label={words.code}
          required
          autocomplete="one-time-code"
          value={code}
          onChange={setCode}
        />
      </Form>
      <h2>{words.whereCodes}</h2>
      <ul>
        {mail && <li>{words.codeByMail}</li>}
        <li>{words.codeFromDevice}</li>
        <li>{words.codeFromTerminal}</li>
        <li>{words.codeFromOperator(server.value.contact)}</li>
      </ul>
      {choice}
    </Screen>
  );
}

export function PasskeyLogin({ look = "", then }: { look?: "primary" | ""; then?: () => void }) {
  const action = () => logInWithPasskey().then(then);
  return <Form action={action} submit={passkeyWords.logIn} look={look} />;
}

/** `choice` asks which account is meant, once a right code has shown that the address has several. */
function useCode(name: string, code: string) {
  const [names, setNames] = useState<string[]>([]);
  async function enter() {
    if (!name.trim()) throw new Problem(words.needsName);
    try {
      await logIn(name, code);
      goOn();
    } catch (error) {
      if (reasonOf(error) !== "SEVERAL_ACCOUNTS") throw error;
      setNames(namesIn(error));
    }
  }
  const choice = names.length > 0 && (
    <Sheet title={words.which} onClose={() => setNames([])}>
      <p>{words.several}</p>
      {names.map((each) => (
        <ActionButton key={each} action={() => logIn(each, code).then(goOn)}>
          {words.logInAs(each)}
        </ActionButton>
      ))}
    </Sheet>
  );
  return { enter, choice };
}

function Replacing({ name }: { name: string }) {
  const { data } = useLoading(getRecovery);
  return <p class="warning">{words.replaces(name, meansOfRecovery(data) > 0)}</p>;
}

/** The screen that sent the visitor here, with its link's secret. Empty if there is none. */
function destination(): string {
  const then = new URLSearchParams(route.value.search).get("then") ?? "";
  return /^\/[a-z]/.test(then) ? then + route.value.hash : "";
}

function goOn(): void {
  navigate(destination() || "/", { replace: true });
}
