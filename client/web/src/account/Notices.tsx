import { useState } from "preact/hooks";

import { ask, notices as service } from "../api/client";
import { messageOf } from "../api/errors";
import {
  NoticeChannel,
  type Notices,
  type NoticeKind,
} from "../gen/arboretum/v1/notice_service_pb";
import { allTokens } from "../login/session";
import { ActionButton, Form } from "../shell/actions";
import { Switch, TextField } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { navigate, route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { Copyable } from "../shell/SharedLink";
import { toast } from "../shell/Toasts";
import { mail, noticeWords as words, webhook } from "../words/account";
import { push } from "../words/push";
import { pushObstacle, subscribe, unsubscribe } from "./push";

interface Part {
  notices: Notices;
  /** Takes a call that answers with the new settings. */
  change: (call: Promise<{ notices?: Notices }>) => Promise<void>;
}

export function NoticesScreen() {
  const loading = useLoading((stop) => ask(service.getNotices, {}, { stop }));
  const change: Part["change"] = async (call) => {
    const { notices } = await call;
    if (loading.data) loading.replace({ ...loading.data, notices });
  };
  return (
    <Screen title={words.title}>
      <Loaded from={loading}>
        {({ notices }) =>
          notices && (
            <>
              <Push />
              <Mail notices={notices} change={change} />
              <section class="panel">
                <h2>{words.kinds}</h2>
                <Kinds channel={NoticeChannel.MAIL} off={notices.mailOff} change={change} />
              </section>
              <Webhook notices={notices} change={change} />
            </>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Push() {
  const on = useLoading(async (stop) =>
    (await allTokens(stop)).some((each) => each.current && each.push),
  );
  async function toggle() {
    await (on.data ? unsubscribe() : subscribe());
    on.replace(!on.data);
  }
  const obstacle = pushObstacle();
  return (
    <section class="panel">
      <h2>{push.title}</h2>
      <p role="status">{obstacle || (on.data ? push.on : push.off)}</p>
      {!obstacle && on.data !== undefined && (
        <ActionButton look={on.data ? undefined : "primary"} action={toggle}>
          {on.data ? push.turnOff : push.turnOn}
        </ActionButton>
      )}
    </section>
  );
}

function Mail({ notices, change }: Part) {
  const carried = new URLSearchParams(route.value.hash.slice(1)).get("code");
  const [address, setAddress] = useState("");
  const [typed, setCode] = useState<string>();
  const code = typed ?? carried ?? "";
  const trouble = notices.mailFailure || notices.pendingFailure || notices.mailBounce?.reason;
  async function confirm() {
    await change(ask(service.confirmAddress, { code }));
    setCode("");
    setAddress("");
    navigate(route.value.path, { replace: true });
  }
  return (
    <section class="panel">
      <h2>{mail.title}</h2>
      <p role="status">{mail.state(notices)}</p>
      {trouble && <p class="warning">{mail.trouble(trouble, !!notices.mailFailure)}</p>}
      {notices.mailBlockedTime && <p class="warning">{mail.blocked}</p>}
      {(notices.pendingAddress || carried || (address && address === notices.address)) && (
        <Form action={confirm} submit={mail.confirm}>
          <TextField
            label={mail.code(notices.pendingAddress || notices.address)}
            required
            autocomplete="one-time-code"
            value={code}
            onChange={setCode}
          />
        </Form>
      )}
      {notices.mailAvailable && (
        <Form
          action={(requestId) =>
            change(ask(service.setAddress, { address: address.trim(), requestId }))
          }
          submit={mail.send}
          look={notices.address || notices.pendingAddress ? "" : "primary"}
        >
          <TextField
            label={notices.address ? mail.newAddress : mail.address}
            type="email"
            required
            autocomplete="email"
            value={address}
            onChange={setAddress}
          />
        </Form>
      )}
      {notices.address && (
        <ActionButton action={() => change(ask(service.setAddress, {}))}>
          {mail.remove}
        </ActionButton>
      )}
    </section>
  );
}

function Kinds({
  channel,
  off,
  change,
}: { channel: NoticeChannel; off: NoticeKind[] } & Pick<Part, "change">) {
  const [asked, setAsked] = useState<Partial<Record<NoticeKind, boolean>>>({});
  function flip(kind: NoticeKind, on: boolean) {
    setAsked((before) => ({ ...before, [kind]: on }));
    change(ask(service.switchNotices, { kinds: [kind], channel, on })).catch((error: unknown) => {
      toast(messageOf(error));
      setAsked((before) => ({ ...before, [kind]: undefined }));
    });
  }
  return (
    <div>
      {words.kindNames.map(([kind, name]) => (
        <Switch
          key={kind}
          label={name}
          value={asked[kind] ?? !off.includes(kind)}
          onChange={(on) => flip(kind, on)}
        />
      ))}
    </div>
  );
}

function Webhook({ notices, change }: Part) {
  const [url, setUrl] = useState(notices.webhookUrl);
  const trouble = notices.webhookFailure || notices.webhookLastError;
  return (
    <details class="panel">
      <summary>{webhook.title}</summary>
      <Form
        action={() => change(ask(service.setWebhook, { url: url.trim() }))}
        submit={webhook.save}
        look=""
      >
        <TextField
          label={webhook.url}
          help={webhook.help}
          type="url"
          value={url}
          onChange={setUrl}
        />
        <p role="status">{notices.webhookUrl ? webhook.on : webhook.off}</p>
        {trouble && <p class="warning">{trouble}</p>}
      </Form>
      {notices.webhookUrl && (
        <>
          <Kinds channel={NoticeChannel.WEBHOOK} off={notices.webhookOff} change={change} />
          <p class="small">{webhook.signed}</p>
          <Copyable text={notices.webhookSecret} label={webhook.secret} />
        </>
      )}
    </details>
  );
}
