import { useState } from "preact/hooks";

import { accounts, ask, games } from "../api/client";
import { newRequestId } from "../api/random";
import { offers, server } from "../api/server";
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
import { login } from "../words/login";
import { Garden } from "./Garden";
import { keptHash } from "./LogInFirst";
import { account, hasWayBack, logIn } from "./session";

/** Logging in with a code: one that a link carries, or one that is typed. */
export function LoginScreen() {
  const carried = new URLSearchParams(route.value.hash.slice(1));
  const [name, code] = [carried.get("name"), carried.get("code")];
  if (!name || !code) return <TypedLogin />;
  return <LinkLogin key={code} name={name} code={code} />;
}

function LinkLogin({ name, code }: { name: string; code: string }) {
  const [before] = useState(account.value);
  const other = before && before.name !== name ? before : undefined;
  // Only `arboretum web` makes a private server's links, and it has just been asked to.
  if (offers(Feature.PRIVATE) && !other) return <PrivateLogin name={name} code={code} />;
  return (
    <Screen title={login.asWhom(name)} above={<Garden />}>
      {before && !other ? (
        <p class="lead">{login.already(name)}</p>
      ) : (
        <Form action={() => enter(name, code)} submit={login.logInAs(name)}>
          <p class="lead">{login.onlyIfYours}</p>
          {other && <Replacing name={other.name} />}
        </Form>
      )}
      <a class="button" href={before ? "/" : "/login"} data-replace>
        {other ? login.stay(other.name) : before ? login.myGames : login.otherWays}
      </a>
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
  const [name, setName] = useState("");
  const [code, setCode] = useState("");
  const [mailed, setMailed] = useState("");
  async function mailCode(requestId: string) {
    await ask(accounts.sendLoginCode, { name: name.trim(), requestId });
    setMailed(name.trim());
  }
  return (
    <Screen title={login.logIn}>
      <p class="lead">{login.noPasswords}</p>
      <Form action={() => enter(name, code)} submit={login.logIn}>
        <TextField
          label={login.name}
          required
          autocomplete="username"
          value={name}
          onChange={setName}
        />
        {offers(Feature.MAIL) && name.trim() && (
          <ActionButton action={mailCode}>{login.mailMe}</ActionButton>
        )}
        {mailed && (
          <p class="note" role="status">
            {login.mailed(mailed)}
          </p>
        )}
        <TextField
          label={login.code}
          required
          autocomplete="one-time-code"
          value={code}
          onChange={setCode}
        />
        {account.value && <Replacing name={account.value.name} />}
      </Form>
      <h2>{login.whereCodes}</h2>
      <ul>
        <li>{login.codeFromDevice}</li>
        <li>{login.codeFromTerminal}</li>
        {offers(Feature.MAIL) && <li>{login.codeByMail}</li>}
        <li>{login.codeFromOperator(server.value.contact)}</li>
      </ul>
    </Screen>
  );
}

function Replacing({ name }: { name: string }) {
  const wayBack = useLoading(hasWayBack);
  return <p class="warning">{login.replaces(name, wayBack.data === true)}</p>;
}

async function enter(name: string, code: string): Promise<void> {
  await logIn(name, code);
  const then = new URLSearchParams(route.value.search).get("then") ?? "";
  navigate(/^\/[a-z]/.test(then) ? then + keptHash.value : "/", { replace: true });
  keptHash.value = "";
}
