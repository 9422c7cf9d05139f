import { useState } from "preact/hooks";

import { ask, notices as service } from "../api/client";
import { messageOf } from "../api/errors";
import {
  NoticeChannel,
  type NoticeKind,
  type PushState,
} from "../gen/arboretum/v1/notice_service_pb";
import { ActionButton, Form } from "../shell/actions";
import { Switch, TextField } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Screen } from "../shell/Screen";
import { Copyable } from "../shell/SharedLink";
import { toast } from "../shell/Toasts";
import { allOff, mail, noticeWords as words, webhook } from "../words/account";
import { push } from "../words/push";
import { Address, type NoticesPart as Part } from "./Address";
import { AskFirst } from "./AskFirst";
import { heldSubscription, pushObstacle, renewSubscription, subscribe, unsubscribe } from "./push";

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
              <Push notices={notices} change={change} />
              <Mail notices={notices} change={change} />
              <Webhook notices={notices} change={change} />
            </>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Push({ notices, change }: Part) {
  const refresh = () => change(ask(service.getNotices, {}));
  const held = useLoading(async () => {
    await renewSubscription().catch(() => undefined);
    await refresh();
    return !!(await heldSubscription());
  });
  const here = notices.pushStates.find((each) => each.current);
  const on = !!here && !here.failure && held.data !== false;
  async function turn(wanted: boolean) {
    await (wanted ? subscribe() : unsubscribe());
    await refresh();
    held.replace(wanted);
  }
  const obstacle = pushObstacle();
  const working = allOff(notices.pushOff) ? push.allOff : push.on;
  return (
    <section class="panel">
      <h2>{push.title}</h2>
      <p role="status">{obstacle || (on ? working : here ? push.lost : push.off)}</p>
      {here?.failure && <p class="warning">{push.stoppedHere(here.failure)}</p>}
      {here?.lastError && <p class="warning">{push.failingHere(here.lastError)}</p>}
      {!obstacle && (held.data !== undefined || held.error) && (
        <ActionButton look={on ? undefined : "primary"} action={() => turn(!on)}>
          {on ? push.turnOff : push.turnOn}
        </ActionButton>
      )}
      {notices.pushStates.map((state, at) => !state.current && <OtherDevice key={at} {...state} />)}
      {(notices.pushStates.length > 0 || notices.pushOff.length > 0) && (
        <Kinds
          title={push.kinds}
          channel={NoticeChannel.PUSH}
          off={notices.pushOff}
          change={change}
        />
      )}
    </section>
  );
}

function OtherDevice({ label, failure, lastError }: PushState) {
  const device = label || push.unnamed;
  if (failure) return <p class="warning">{push.stoppedOn(device, failure)}</p>;
  if (lastError) return <p class="warning">{push.failingOn(device, lastError)}</p>;
  return <p class="small">{push.elsewhere(device)}</p>;
}

function Mail({ notices, change }: Part) {
  const trouble = notices.mailFailure || notices.pendingFailure || notices.mailBounce?.reason;
  const [channel, stopped] = [NoticeChannel.MAIL, allOff(notices.mailOff)];
  return (
    <section class="panel">
      <h2>{mail.title}</h2>
      <p role="status">{mail.state(notices)}</p>
      {trouble && <p class="warning">{mail.trouble(trouble, !!notices.mailFailure)}</p>}
      {notices.mailBlockedTime && <p class="warning">{mail.blocked}</p>}
      {notices.mailAvailable && notices.address && (
        <>
          <Kinds title={mail.kinds} channel={channel} off={notices.mailOff} change={change} />
          <ActionButton action={() => change(ask(service.switchNotices, { channel, on: stopped }))}>
            {stopped ? mail.start : mail.stop}
          </ActionButton>
        </>
      )}
      <Address notices={notices} change={change} />
      {notices.address && (
        <AskFirst
          button={mail.remove}
          question={mail.removeQuestion}
          means="byMail"
          remove={() => change(ask(service.setAddress, {}))}
        >
          <p>{mail.removeMeans}</p>
        </AskFirst>
      )}
    </section>
  );
}

interface KindsProps extends Pick<Part, "change"> {
  title: string;
  channel: NoticeChannel;
  off: NoticeKind[];
}

function Kinds({ title, channel, off, change }: KindsProps) {
  /** A switch moves at once, and shows the server's word again when that has come. */
  const [asked, setAsked] = useState<Partial<Record<NoticeKind, boolean>>>({});
  function flip(kind: NoticeKind, on: boolean) {
    setAsked((before) => ({ ...before, [kind]: on }));
    change(ask(service.switchNotices, { kinds: [kind], channel, on }))
      .catch((error: unknown) => toast(messageOf(error)))
      .finally(() => setAsked((now) => (now[kind] === on ? { ...now, [kind]: undefined } : now)));
  }
  return (
    <div role="group" aria-label={title}>
      <h3>{title}</h3>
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
        <p role="status">{webhook.state(notices)}</p>
        {trouble && <p class="warning">{trouble}</p>}
      </Form>
      {notices.webhookUrl && (
        <>
          <Kinds
            title={webhook.kinds}
            channel={NoticeChannel.WEBHOOK}
            off={notices.webhookOff}
            change={change}
          />
          <p class="small">{webhook.signed}</p>
          <Copyable text={notices.webhookSecret} label={webhook.secret} />
        </>
      )}
    </details>
  );
}
