import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { chunks } from "../chunks";
import { markSeen } from "../games/needs";
import { type GameView, Status } from "../gen/arboretum/v1/game_pb";
import { Garden } from "../login/Garden";
import { NewcomersOffer } from "../login/NewcomersOffer";
import { IconLink } from "../shell/Icon";
import { Failure, Waiting } from "../shell/Loaded";
import { backTo } from "../shell/router";
import { Screen, useTitle } from "../shell/Screen";
import { Sheet } from "../shell/Sheet";
import { general } from "../words/general";
import { language } from "../words/language";
import { callOff, chat, menu, notes, play, takeBack, waiting } from "../words/play";
import { people, report } from "../words/privacy";
import { seatName } from "../words/table";
import { AllCards } from "./AllCards";
import { CallOff } from "./CallOff";
import { Chat, unread } from "./Chat";
import { LiveGame } from "./live";
import { Menu, Resign, Time } from "./Menu";
import type { SheetProps } from "./sheet";
import { NextGame } from "./NextGame";
import { Notes } from "./Notes";
import { People, Report } from "./People";
import { Result } from "./Result";
import { Rules } from "./Rules";
import { allowsHints, hasOtherPeople, mySeats, waitsForRival } from "./seats";
import { type Description, Story, useDescription } from "./Story";
import { Table, wide } from "./Table";
import { TakeBack } from "./TakeBack";
import { Decline, WaitingRoom } from "./WaitingRoom";

/** By the last part of their address. */
export const SHEETS: Record<string, [() => string, (props: SheetProps) => ComponentChildren]> = {
  calloff: [() => callOff.title, CallOff],
  cards: [() => play.cards, AllCards],
  chat: [() => chat.title, Chat],
  decline: [() => waiting.declineTitle, Decline],
  hint: [() => play.hint, (props) => chunks.hint((chunk) => <chunk.Hint {...props} />)],
  menu: [() => menu.title, Menu],
  notes: [() => notes.title, Notes],
  people: [() => people.title, People],
  report: [() => report.title, Report],
  resign: [() => menu.resignTitle, Resign],
  rules: [() => general.rules, () => <Rules />],
  story: [() => play.story, Story],
  takeback: [() => takeBack.title, TakeBack],
  time: [() => menu.time, Time],
};

export function useLiveGame(id: string, token?: string): LiveGame {
  const live = useMemo(() => new LiveGame(id, token), [id, token]);
  useEffect(() => {
    live.start();
    return () => live.stop();
  }, [live]);
  useEffect(() => live.reword(), [language.value]);
  return live;
}

export function GameScreen({ id, sheet }: { id: string; sheet: string }) {
  const live = useLiveGame(id);
  const [game, error] = [live.view.value, live.error.value];
  if (game && !error) {
    // On a shared device, nothing that was loaded or opened for one seat is left for the next.
    const seat = mySeats(game).length > 1 ? game.viewerSeat : 0;
    return <Game key={seat} live={live} game={game} sheet={sheet} />;
  }
  return (
    <Screen title={play.game}>
      {error ? <Failure message={error} retry={() => void live.watch()} /> : <Waiting />}
    </Screen>
  );
}

function Game({ live, game, sheet }: { live: LiveGame; game: GameView; sheet: string }) {
  const description = useDescription(live, game);
  const close = () => backTo(`/game/${game.id}`);
  const [title, Content] = Object.hasOwn(SHEETS, sheet) ? (SHEETS[sheet] ?? []) : [];
  const props = { live, game, description };
  const sawResult = game.status === Status.ENDED && mySeats(game).length > 0;
  useEffect(() => {
    if (sawResult) markSeen(game.id, { result: true });
  }, [sawResult]);
  const [revealed, reveal] = useState(false);
  const shared = mySeats(game).filter((seat) => !seat.left).length > 1;
  if (shared && !revealed && game.status === Status.RUNNING) {
    return <PassDevice game={game} onReady={() => reveal(true)} />;
  }
  return (
    <>
      {game.status === Status.WAITING && <WaitingRoom {...props} />}
      {game.status === Status.RUNNING && <NewcomersOffer game={game} />}
      {game.status === Status.RUNNING && <Running {...props} />}
      {game.status === Status.ENDED && <Result {...props} />}
      {title && Content && (
        <Sheet title={title()} onClose={close}>
          <Content {...props} close={close} />
        </Sheet>
      )}
    </>
  );
}

function Running(props: { live: LiveGame; game: GameView; description: Description }) {
  const { live, game } = props;
  const sheet = (name: string) => `/game/${game.id}/${name}`;
  useTitle(game.legalActions.length ? play.yourTurn : play.title(game));

  const talks = hasOtherPeople(game);
  return (
    <Table
      {...props}
      sheet={sheet}
      before={<IconLink name="back" href="/" label={general.places.games} />}
      after={
        <>
          {talks && !wide.value && (
            <IconLink
              name="chat"
              href={sheet("chat")}
              label={chat.open(unread(live))}
              badge={unread(live)}
            />
          )}
          {allowsHints(game) && <IconLink name="hint" href={sheet("hint")} label={play.hint} />}
          <IconLink name="menu" href={sheet("menu")} label={menu.title} />
        </>
      }
      meanwhile={
        waitsForRival(game) && game.deadline?.overdue ? (
          <a class="button primary" href={sheet("time")}>
            {menu.decide}
          </a>
        ) : (
          <>
            {game.mayTakeBack && (
              <IconLink name="undo" href={sheet("takeback")} label={takeBack.entry} />
            )}
            <NextGame game={game} />
          </>
        )
      }
      aside={
        talks && (
          <>
            <h2>{chat.title}</h2>
            <Chat live={live} game={game} />
          </>
        )
      }
    />
  );
}

/** Where several people share a device, this keeps each hand from the one who played before. */
function PassDevice({ game, onReady }: { game: GameView; onReady: () => void }) {
  const seat = game.viewerSeat;
  return (
    <Screen
      title={
        game.legalActions.length
          ? play.passTo(seat)
          : play.waitingFor(seatName(game, game.turn?.seat ?? 0))
      }
      above={<Garden />}
    >
      <p class="lead">{play.lookAway(seat)}</p>
      <button class="button primary" onClick={onReady}>
        {play.showHand(seat)}
      </button>
    </Screen>
  );
}
