/** What a newcomer is offered at the table: account recovery, and notices. */

import { useEffect, useState } from "preact/hooks";

import { ask, notices as service } from "../api/client";
import { offers, takesPasskeys } from "../api/server";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { addPasskey } from "../login/passkeys";
import { getRecovery, meansOfRecovery, newcomer } from "../login/session";
import { Form } from "../shell/actions";
import { Icon } from "../shell/Icon";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Sheet } from "../shell/Sheet";
import { remember } from "../shell/storage";
import { devices, keeping as words, mail } from "../words/account";
import { passkeyWords } from "../words/passkeys";
import { push } from "../words/push";
import { Address, type NoticesPart } from "./Address";
import { pushObstacle, subscribe } from "./push";

/** After this many more turns, the table gets its room back. */
const TURNS_ON_SHOW = 2;

export function KeepAccount({ turns }: { turns: number }) {
  const [first] = useState(turns);
  const [open, setOpen] = useState(false);
  const { data: recovery } = useLoading(getRecovery);
  const dismiss = () => (newcomer.value = undefined);
  useEffect(() => {
    remember("newcomer");
    return () => void (newcomer.value = undefined);
  }, []);
  if (!recovery || (!open && turns >= first + TURNS_ON_SHOW)) return null;
  const atRisk = !meansOfRecovery(recovery);
  const unheard = !recovery.byMail && (offers(Feature.MAIL) || !pushObstacle());
  if (!atRisk && !unheard) return null;
  return (
    <>
      <section class="keep-account" aria-label={words.title}>
        <p>{atRisk ? words.offer(unheard) : words.offerNotices}</p>
        <button class="button" onClick={() => setOpen(true)}>
          {words.setUp}
        </button>
        <button
          class="icon-button"
          aria-label={words.notNow}
          title={words.notNow}
          onClick={dismiss}
        >
          <Icon name="close" />
        </button>
      </section>{" "}
      {open && (
        <Sheet title={words.title} onClose={dismiss}>
          <Choices atRisk={atRisk} />
          <p class="small">{words.later}</p>
        </Sheet>
      )}
    </>
  );
}

function Choices({ atRisk }: { atRisk: boolean }) {
  const loading = useLoading(async (stop) => (await ask(service.getNotices, {}, { stop })).notices);
  const change: NoticesPart["change"] = async (call) => loading.replace((await call).notices);
  const [hasPasskey, setHasPasskey] = useState(false);
  return (
    <>
      {atRisk && !hasPasskey && !loading.data?.address && <p>{words.why}</p>}
      {takesPasskeys() && (
        <Step
          action={() => addPasskey().then(() => setHasPasskey(true))}
          submit={passkeyWords.add}
          done={passkeyWords.added}
          look="primary"
        >
          {passkeyWords.means}
        </Step>
      )}
      {offers(Feature.MAIL) && (
        <Loaded from={loading}>
          {(notices) => (
            <>
              <p role="status">{notices.address ? mail.state(notices) : words.noAddress}</p>
              {!notices.address && (
                <Address notices={notices} change={change} quiet={takesPasskeys()} />
              )}
            </>
          )}
        </Loaded>
      )}
      {!takesPasskeys() && !offers(Feature.MAIL) && (
        <a class="button primary" href="/account/devices">
          {devices.add}
        </a>
      )}
      {!pushObstacle() && (
        <Step action={subscribe} submit={push.turnOn} done={push.on} look="">
          {push.off}
        </Step>
      )}
    </>
  );
}

/** One press, and then a sentence that says what it did. */
function Step(props: {
  action: () => Promise<void>;
  submit: string;
  done: string;
  look: "primary" | "";
  children: string;
}) {
  const [done, setDone] = useState(false);
  const action = () => props.action().then(() => setDone(true));
  return (
    <div role="status">
      {done ? (
        <p class="note">{props.done}</p>
      ) : (
        <Form action={action} submit={props.submit} look={props.look}>
          <p>{props.children}</p>
        </Form>
      )}
    </div>
  );
}
