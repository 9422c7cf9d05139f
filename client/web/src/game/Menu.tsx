import { useState } from "preact/hooks";

import { ask, games } from "../api/client";
import { duration } from "../api/durations";
import { offers } from "../api/server";
import { Status } from "../gen/arboretum/v1/game_pb";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { ActionButton, Form } from "../shell/actions";
import { Select } from "../shell/fields";
import { LanguageField } from "../shell/LanguageSwitch";
import { Copyable } from "../shell/SharedLink";
import { general } from "../words/general";
import { callOff, menu as words, notes, play, takeBack } from "../words/play";
import { people, report } from "../words/privacy";
import { seatName } from "../words/table";
import { DAY, HOUR, lengths, MINUTE } from "../words/time";
import { stillPlays } from "./CallOff";
import { StopLessons } from "./Lesson";
import { otherPeople } from "./People";
import { TimeLeft } from "./Prompt";
import { mySeats, waitsForRival } from "./seats";
import type { SheetProps } from "./sheet";
import { Tags, Terms } from "./Terms";

export function Menu({ game, description }: SheetProps) {
  const playing = game.status === Status.RUNNING && game.viewerSeat > 0;
  const entries: [string, string, boolean][] = [
    ["story", play.story, true],
    ["replay", general.replay, game.status === Status.ENDED],
    ["notes", notes.title, mySeats(game).length > 0],
    ["rules", general.rules, true],
    ["takeback", takeBack.entry, game.mayTakeBack],
    ["time", words.time, waitsForRival(game)],
    ["people", people.entry, otherPeople(game).length > 0],
    ["report", report.title, !otherPeople(game).length && !offers(Feature.PRIVATE)],
    ["calloff", callOff.entry, stillPlays(game)],
    ["resign", words.resign, playing],
  ];
  return (
    <>
      <ul class="menu">
        {entries.map(
          ([sheet, name, offered]) =>
            offered && (
              <li key={sheet}>
                <a href={`/game/${game.id}/${sheet}`} data-replace>
                  {name}
                </a>
              </li>
            ),
        )}
      </ul>
      {playing && <StopLessons />}
      <LanguageField />
      <h3>{words.about(game.id)}</h3>
      <Tags setup={game.setup} />
      <Terms setup={game.setup} sentences={description?.terms} />
      {!game.setup?.private && (
        <>
          <p class="small">{words.watchers}</p>
          <Copyable text={`${location.origin}/game/${game.id}`} label={words.link} />
        </>
      )}
    </>
  );
}

const GIFTS = [5 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY];

/** An opponent's deadline: giving more time, or claiming the timeout. */
export function Time({ live, game, close }: SheetProps) {
  const [gift, setGift] = useState(0);
  if (!waitsForRival(game)) return <p>{words.noDeadline}</p>;
  const [gameId, mover] = [game.id, seatName(game, game.turn?.seat ?? 0)];
  async function give(requestId: string) {
    const time = duration(gift);
    live.accept((await ask(games.giveTime, { gameId, requestId, time })).game);
    close();
  }
  async function claim(requestId: string) {
    live.accept((await ask(games.claimTimeout, { gameId, requestId })).game);
    close();
  }
  return (
    <>
      <p>
        {words.clockOf(mover)} <TimeLeft deadline={game.deadline} />
      </p>
      <Form action={give} submit={words.give}>
        <Select
          label={words.howMuch}
          value={gift}
          onChange={setGift}
          choices={[[0, words.usualGift(!!game.setup?.clock)], ...lengths(GIFTS)]}
        />
      </Form>
      {game.deadline?.overdue && (
        <>
          <p>{words.claimMeans(mover)}</p>
          <ActionButton look="danger" action={claim}>
            {words.claim}
          </ActionButton>
        </>
      )}
    </>
  );
}

export function Resign({ live, game, close }: SheetProps) {
  async function resign(requestId: string) {
    live.accept(
      (await ask(games.resign, { gameId: game.id, requestId, seat: game.viewerSeat })).game,
    );
    close();
  }
  return (
    <>
      <p>{words.resignMeans}</p>
      <div class="buttons even">
        <button class="button" onClick={close}>
          {words.playOn}
        </button>
        <ActionButton look="danger" action={resign}>
          {words.resign}
        </ActionButton>
      </div>
    </>
  );
}
