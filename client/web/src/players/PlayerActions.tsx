import { useState } from "preact/hooks";

import { ask, privacy, reports } from "../api/client";
import { server } from "../api/server";
import type { Player } from "../gen/arboretum/v1/setup_pb";
import { ActionButton, Form } from "../shell/actions";
import { useLoading } from "../shell/loading";
import { Sheet } from "../shell/Sheet";
import { toast } from "../shell/Toasts";
import { profile as words } from "../words/players";
import { blocking, report } from "../words/privacy";

/** Challenge, Block and Report, on somebody else's profile. */
export function PlayerActions({ player: { name, accountId } }: { player: Player }) {
  const settings = useLoading(
    async (stop) => (await ask(privacy.getPrivacy, {}, { stop })).privacy,
  );
  const blocked = !!settings.data?.blocked.some((each) => each.accountId === accountId);
  const [reporting, setReporting] = useState(false);

  async function change() {
    const answer = await (blocked ? ask(privacy.unblock, { name }) : ask(privacy.block, { name }));
    toast(blocked ? blocking.undone(name) : blocking.done(name));
    settings.replace(answer.privacy);
  }
  return (
    <>
      <div class="buttons player-actions">
        {!blocked && (
          <a class="button primary" href={`/new?invite=${encodeURIComponent(name)}`}>
            {words.challenge}
          </a>
        )}
        <ActionButton label={blocking.whom(blocked, name)} action={change}>
          {blocked ? blocking.unblock : blocking.block}
        </ActionButton>
        <button class="button" onClick={() => setReporting(true)}>
          {words.report}
        </button>
      </div>
      {blocked && <p class="note">{blocking.means}</p>}
      {reporting && <ReportProfile name={name} close={() => setReporting(false)} />}
    </>
  );
}

function ReportProfile({ name, close }: { name: string; close: () => void }) {
  const [reason, setReason] = useState("");
  async function send(requestId: string) {
    await ask(reports.reportGame, { requestId, about: name, reason });
    close();
    toast(report.sent);
  }
  return (
    <Sheet title={words.reportTitle} onClose={close}>
      <Form action={send} submit={report.send}>
        <p>{words.reportMeans(server.value.name)}</p>
        <label class="field">
          <b>{report.reason}</b>
          <textarea
            rows={4}
            maxLength={2000}
            value={reason}
            onInput={(event) => setReason(event.currentTarget.value)}
          />
        </label>
      </Form>
    </Sheet>
  );
}
