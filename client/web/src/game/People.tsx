/** A game's other people: their profiles, blocking them, and reporting the game. */

import { useState } from "preact/hooks";

import { ask, privacy, reports } from "../api/client";
import { server } from "../api/server";
import { type GameView, Status } from "../gen/arboretum/v1/game_pb";
import type { Player } from "../gen/arboretum/v1/setup_pb";
import { account } from "../login/session";
import { ActionButton, Form } from "../shell/actions";
import { Select } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { PlayerName } from "../shell/PlayerName";
import { navigate } from "../shell/router";
import { toast } from "../shell/Toasts";
import { blocking, people as words, report } from "../words/privacy";
import { keptForMe } from "./joining";
import type { SheetProps } from "./sheet";

/** Whoever has a seat, is invited or made the game, and any `more`, each once. Never the viewer. */
export function otherPeople(game: GameView, more: (Player | undefined)[] = []): Player[] {
  const { creator, pairing } = game.setup ?? {};
  const seated = game.seats.map((seat) => seat.player ?? seat.invited);
  const found = new Map<string, Player>();
  for (const each of [...seated, pairing ? undefined : creator, ...more]) {
    if (each?.accountId && !each.deleted && each.accountId !== account.value?.id)
      found.set(each.accountId, each);
  }
  return [...found.values()];
}

export function People({ live, game }: SheetProps) {
  const settings = useLoading(async (stop) => {
    return (await ask(privacy.getPrivacy, {}, { stop })).privacy;
  });
  // Kept as it was, since blocking somebody takes their messages out of the chat.
  const [authors] = useState(live.chat.value.map((message) => message.author));
  const inviter =
    game.status === Status.WAITING && keptForMe(game).length && !game.setup?.pairing
      ? game.setup?.creator?.accountId
      : undefined;

  async function change({ name, accountId }: Player, block: boolean) {
    const answer = await (block ? ask(privacy.block, { name }) : ask(privacy.unblock, { name }));
    toast(block ? blocking.done(name) : blocking.undone(name));
    settings.replace(answer.privacy);
    if (block && accountId === inviter) navigate("/", { replace: true });
    else live.hearAfresh();
  }
  return (
    <>
      <Loaded from={settings}>
        {({ blocked }) => (
          <ul class="rows seats">
            {otherPeople(game, authors).map((person) => {
              const isBlocked = blocked.some((each) => each.accountId === person.accountId);
              return (
                <li key={person.accountId}>
                  <PlayerName player={person} note={isBlocked ? blocking.blocked : ""} />
                  <ActionButton
                    label={blocking.whom(isBlocked, person.name)}
                    action={() => change(person, !isBlocked)}
                  >
                    {isBlocked ? blocking.unblock : blocking.block}
                  </ActionButton>
                </li>
              );
            })}
          </ul>
        )}
      </Loaded>
      <p class="small">
        {blocking.means} {inviter && words.declines}
      </p>
      <a class="button" href={`/game/${game.id}/report`} data-replace>
        {report.title}
      </a>
    </>
  );
}

export function Report({ game, close }: SheetProps) {
  const [about, setAbout] = useState("");
  const [reason, setReason] = useState("");
  async function send(requestId: string) {
    await ask(reports.reportGame, { gameId: game.id, requestId, about, reason });
    close();
    toast(report.sent);
  }
  const names = otherPeople(game).map(({ name }) => [name, name] as const);
  return (
    <Form action={send} submit={report.send}>
      <p>{report.means(server.value.name)}</p>
      <Select
        label={report.about}
        value={about}
        choices={[["", report.wholeGame], ...names]}
        onChange={setAbout}
      />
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
  );
}
