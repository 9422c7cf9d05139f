import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { accounts, ask } from "../api/client";
import { offers, server, takesPasskeys } from "../api/server";
import type { CreateLoginCodeResponse, Token } from "../gen/arboretum/v1/account_service_pb";
import type { Passkey } from "../gen/arboretum/v1/passkey_service_pb";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { addPasskey, passkeys as service } from "../login/passkeys";
import { account, allTokens } from "../login/session";
import { ActionButton, Form } from "../shell/actions";
import { TextField } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Screen } from "../shell/Screen";
import { Copyable, SharedLink } from "../shell/SharedLink";
import { Sheet } from "../shell/Sheet";
import { toast } from "../shell/Toasts";
import { devices as words } from "../words/account";
import { passkeyWords } from "../words/passkeys";
import { day, moment } from "../words/time";
import { AskFirst } from "./AskFirst";

const LOOK_MS = 3000;

const dayOf = (time?: Timestamp) => (time ? day(timestampDate(time)) : "");

/** With the hour, if it was this year. */
function lastUse(time?: Timestamp): string {
  const date = time && timestampDate(time);
  return date?.getFullYear() === new Date().getFullYear() ? moment(date) : dayOf(time);
}

export function Devices() {
  const tokens = useLoading(allTokens);
  const keys = useLoading(async (stop) => (await ask(service.listPasskeys, {}, { stop })).passkeys);
  const [code, setCode] = useState<CreateLoginCodeResponse>();
  // The new device appears in the list as soon as it has logged in, and the spent code goes.
  useEffect(() => {
    const timer = code && setInterval(() => document.hidden || tokens.reload(), LOOK_MS);
    return () => clearInterval(timer);
  }, [code]);
  useEffect(() => setCode(undefined), [tokens.data?.length]);
  const hasPasskeys = !!keys.data?.some((key) => key.works);

  return (
    <Screen title={words.title}>
      <Loaded from={tokens}>
        {(all) => (
          <ul class="rows seats logins">
            {all.map((token) => (
              <Device key={token.id} {...{ token, all, hasPasskeys }} changed={tokens.reload} />
            ))}
          </ul>
        )}
      </Loaded>
      {offers(Feature.PRIVATE) ? (
        <p>{words.onlyHere}</p>
      ) : code ? (
        <LoginCode {...code} />
      ) : (
        <ActionButton
          look={takesPasskeys() ? undefined : "primary"}
          action={async () => setCode(await ask(accounts.createLoginCode, {}))}
        >
          {words.add}
        </ActionButton>
      )}
      {(takesPasskeys() || !!keys.data?.length) && (
        <section>
          <h2>{passkeyWords.title}</h2>
          <Loaded from={keys}>{(all) => <Passkeys all={all} changed={keys.reload} />}</Loaded>
        </section>
      )}
      {offers(Feature.MAIL) && (
        <a class="button" href="/account/notices">
          {words.byMail}
        </a>
      )}
    </Screen>
  );
}

function Device(props: { token: Token; all: Token[]; hasPasskeys: boolean; changed: () => void }) {
  const { token, changed } = props;
  const [tokenId, name] = [token.id, token.label || words.unnamed];
  const made = props.all.filter((each) => each.makerId === tokenId);
  async function revoke() {
    const { ended } = await ask(accounts.revokeToken, { tokenId });
    if (ended.length) toast(words.ended(ended));
    changed();
  }
  return (
    <Row
      label={token.label}
      about={[
        words.about(token, dayOf(token.createTime)),
        words.used(token, lastUse(token.useTime)),
      ]}
      rename={(label) => ask(accounts.renameToken, { tokenId, label }).then(changed)}
    >
      {!token.current && (
        <AskFirst
          button={words.revoke}
          label={words.revokeWhat(name)}
          question={words.revokeQuestion(name)}
          means={token.scope ? undefined : "otherDevices"}
          remove={revoke}
        >
          <p>{token.scope ? words.endsToken : words.revokeMeans}</p>
          {made.length > 0 && <p>{words.alsoEnds(made)}</p>}
          {props.hasPasskeys && !token.scope && <p>{words.passkeysStay}</p>}
        </AskFirst>
      )}
    </Row>
  );
}

function Passkeys({ all, changed }: { all: Passkey[]; changed: () => void }) {
  const { passkeyOrigin } = server.value;
  return (
    <>
      <p>{passkeyWords.means}</p>
      {all.length > 0 && (
        <ul class="rows seats logins">
          {all.map(({ id: passkeyId, label, createTime, useTime, works }) => (
            <Row
              key={passkeyId}
              label={label}
              about={[
                passkeyWords.since(dayOf(createTime)),
                works ? passkeyWords.used(lastUse(useTime)) : passkeyWords.broken,
              ]}
              rename={(label) => ask(service.renamePasskey, { passkeyId, label }).then(changed)}
            >
              <AskFirst
                button={passkeyWords.remove}
                label={passkeyWords.removeWhat(label || words.unnamed)}
                question={passkeyWords.removeQuestion(label || words.unnamed)}
                means={works ? "passkeys" : undefined}
                remove={() => ask(service.removePasskey, { passkeyId }).then(changed)}
              >
                <p>{passkeyWords.removeMeans}</p>
              </AskFirst>
            </Row>
          ))}
        </ul>
      )}
      {takesPasskeys() ? (
        <Form
          action={() => addPasskey().then(changed)}
          submit={passkeyWords.add}
          look={all.length ? "" : "primary"}
        />
      ) : (
        passkeyOrigin &&
        passkeyOrigin !== location.origin && <p>{passkeyWords.elsewhere(passkeyOrigin)}</p>
      )}
    </>
  );
}

/** A device or a passkey. The children are its other buttons. */
function Row(props: {
  label: string;
  about: string[];
  rename: (label: string) => Promise<unknown>;
  children: ComponentChildren;
}) {
  const [typed, setTyped] = useState<string>();
  const close = () => setTyped(undefined);
  const name = props.label || words.unnamed;
  return (
    <li>
      <span>
        <b dir="auto">{name}</b>
        {props.about.map((line) => line && <small key={line}>{line}</small>)}
      </span>
      <div class="buttons">
        <button
          class="button"
          aria-label={words.renameWhat(name)}
          onClick={() => setTyped(props.label)}
        >
          {words.rename}
        </button>
        {props.children}
      </div>
      {typed !== undefined && (
        <Sheet title={words.renameWhat(name)} onClose={close}>
          <Form action={() => props.rename(typed.trim()).then(close)} submit={words.save}>
            <TextField label={words.name} maxLength={60} value={typed} onChange={setTyped} />
          </Form>
        </Sheet>
      )}
    </li>
  );
}

function LoginCode({ code, url, command, expireTime }: CreateLoginCodeResponse) {
  return (
    <section class="panel">
      <p>{words.scan(expireTime ? moment(timestampDate(expireTime)) : "")}</p>
      <SharedLink url={url} label={words.link} />
      <p>
        {words.orType(account.value?.name ?? "")} <code>{code}</code>
      </p>
      <p>{words.orTerminal}</p>
      <Copyable text={command} label={words.command} />
    </section>
  );
}
