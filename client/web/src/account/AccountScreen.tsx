import { useState } from "preact/hooks";

import { accounts, ask } from "../api/client";
import { offers, server } from "../api/server";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { NoWayBack } from "../games/Inbox";
import { asName, LONGEST_NAME } from "../login/NameForm";
import {
  account,
  forgetLogin,
  getRecovery,
  logOut,
  meansOfRecovery,
  unlessLoggedOut,
} from "../login/session";
import { ActionButton, Form } from "../shell/actions";
import { TextField } from "../shell/fields";
import { LanguageField } from "../shell/LanguageSwitch";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { playerPath } from "../shell/paths";
import { navigate } from "../shell/router";
import { Screen } from "../shell/Screen";
import { accountWords as words, leaving } from "../words/account";
import { general } from "../words/general";
import { login } from "../words/login";
import { DownloadData } from "./Privacy";

export function AccountScreen() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  async function useZone() {
    account.value = (await ask(accounts.updateAccount, { timeZone })).account;
  }
  return (
    <Screen title={account.value?.name ?? ""}>
      <NoWayBack />
      <Menu
        entries={{
          [playerPath(account.value?.name ?? "")]: words.profile,
          "/players": general.players,
        }}
      />
      <Menu entries={words.settings} />
      <LanguageField />
      {(account.value?.timeZone || "UTC") !== timeZone && offers(Feature.MAIL) && (
        <div class="note">
          <p>{words.otherZone(account.value?.timeZone ?? "")}</p>
          <ActionButton action={useZone}>{words.useZone(timeZone)}</ActionButton>
        </div>
      )}
      <Menu entries={{ "/rules": general.rules, "/score": general.scorer }} />
      <AboutServer />
      <Menu entries={words.ways} />
    </Screen>
  );
}

function AboutServer() {
  const { name, contact, notice } = server.value;
  if (!contact && !notice) return null;
  return (
    <section class="panel">
      <h2>{name || words.server}</h2>
      {notice && <p dir="auto">{notice}</p>}
      {contact && <p>{general.contact(contact)}</p>}
    </section>
  );
}

function Menu({ entries }: { entries: Record<string, string> }) {
  return (
    <ul class="menu">
      {Object.entries(entries).map(([path, name]) => (
        <li key={path}>
          <a href={path}>{name}</a>
        </li>
      ))}
    </ul>
  );
}

export function Rename() {
  const [name, setName] = useState(account.value?.name ?? "");
  async function rename() {
    account.value = (await ask(accounts.updateAccount, { name: asName(name) })).account;
    navigate("/account", { replace: true });
  }
  return (
    <Screen title={words.rename}>
      <Form action={rename} submit={words.rename}>
        <TextField
          label={login.name}
          help={words.renameHelp}
          maxLength={LONGEST_NAME}
          required
          value={name}
          onChange={setName}
        />
        <p class="note">{words.oldName(account.value?.name ?? "")}</p>
      </Form>
    </Screen>
  );
}

export function LogOut() {
  const recoverable = useLoading(async (stop) => meansOfRecovery(await getRecovery(stop)) > 0);
  async function leave() {
    await logOut();
    navigate("/", { replace: true });
  }
  return (
    <Screen title={leaving.logOut}>
      <Loaded from={recoverable}>
        {(safe) => (
          <Form
            action={leave}
            submit={safe ? leaving.logOut : leaving.logOutAnyway}
            look={safe ? "primary" : "danger"}
          >
            <p class={safe ? "" : "warning"}>{safe ? leaving.canReturn : leaving.cantReturn}</p>
          </Form>
        )}
      </Loaded>
      <a class="button" href="/account/devices">
        {leaving.devices}
      </a>
    </Screen>
  );
}

export function DeleteAccount() {
  const [name, setName] = useState("");
  async function remove() {
    await ask(accounts.deleteAccount, { name: name.trim() }).catch(unlessLoggedOut);
    await forgetLogin({ deleted: true });
    navigate("/", { replace: true });
  }
  return (
    <Screen title={leaving.delete}>
      <p class="warning">{leaving.deleteMeans}</p>
      <DownloadData />
      <Form action={remove} submit={leaving.deleteForGood} look="danger">
        <TextField
          label={leaving.typeName(account.value?.name ?? "")}
          required
          value={name}
          onChange={setName}
        />
      </Form>
    </Screen>
  );
}
