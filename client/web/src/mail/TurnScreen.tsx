import { useEffect, useState } from "preact/hooks";

import { linksLanguage } from "../api/client";
import { SHEETS, useLiveGame } from "../game/GameScreen";
import { offerLessons } from "../game/lessons";
import type { LiveGame } from "../game/live";
import { useDescription } from "../game/Story";
import { Table } from "../game/Table";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import { Garden } from "../login/Garden";
import { account } from "../login/session";
import { IconLink } from "../shell/Icon";
import { LanguageSwitch } from "../shell/LanguageSwitch";
import { Waiting } from "../shell/Loaded";
import { backTo, route } from "../shell/router";
import { Screen, useTitle } from "../shell/Screen";
import { Sheet } from "../shell/Sheet";
import { toast } from "../shell/Toasts";
import { Arboretum } from "../table/Arboretum";
import { cardName } from "../table/cards";
import { general } from "../words/general";
import { language } from "../words/language";
import { turnLink as words } from "../words/mail";
import { play } from "../words/play";
import { table } from "../words/table";

const WITHOUT_A_LOGIN = ["cards", "rules", "story"];

/** Where a letter's link leads: one turn of one seat, with no login. */
export function TurnScreen({ sheet }: { sheet: string }) {
  const token = route.value.hash.slice(1);
  const gameId = /^(\w+)\.[\w.~+/=-]+$/.exec(token)?.[1];
  return gameId ? (
    <Turn key={token} gameId={gameId} token={token} sheet={sheet} />
  ) : (
    <Closed why={words.cutShort} />
  );
}

function Turn({ gameId, token, sheet }: { gameId: string; token: string; sheet: string }) {
  const live = useLiveGame(gameId, token);
  useEffect(offerLessons, []);
  useAccountsLanguage();
  const [game, answer, error] = [live.view.value, live.answer.value, live.error.value];
  if (answer && !answer.legalActions.length) return <Played game={answer} />;
  // The link dies with the turn, and the stream may say so before the move is answered.
  if (error && !live.busy) return <Closed why={error} gameId={gameId} />;
  if (game) return <Playing live={live} game={game} sheet={sheet} />;
  return (
    <Screen title={play.yourTurn}>
      <Waiting />
    </Screen>
  );
}

/** The account's choice words the server's sentences, so it overrules the switch for the rest. */
function useAccountsLanguage(): void {
  const [first] = useState(language.peek());
  const overruled = linksLanguage.value === first && language.value === first;
  useEffect(() => {
    if (overruled) toast(words.accountsLanguage);
  }, [overruled]);
  useEffect(() => () => void (linksLanguage.value = undefined), []);
}

function Playing({ live, game, sheet }: { live: LiveGame; game: GameView; sheet: string }) {
  const props = { live, game, description: useDescription(live, game) };
  const address = (name: string) => `/turn/${name}${route.value.hash}`;
  const close = () => backTo("/turn", route.value.hash);
  const [title, Content] = WITHOUT_A_LOGIN.includes(sheet) ? (SHEETS[sheet] ?? []) : [];
  useTitle(play.yourTurn);
  return (
    <>
      <Table
        {...props}
        sheet={address}
        after={
          <>
            <LanguageSwitch />
            <IconLink name="help" href={address("rules")} label={general.rules} />
          </>
        }
      />
      {title && Content && (
        <Sheet title={title()} onClose={close}>
          <Content {...props} close={close} />
        </Sheet>
      )}
    </>
  );
}

function Played({ game }: { game: GameView }) {
  const trees = game.seats[game.viewerSeat - 1]?.arboretum ?? [];
  return (
    <Screen title={words.played}>
      <p class="lead">{game.result ? words.wasLast : words.nextLetter}</p>
      <div class="lawn">
        <Arboretum
          label={table.ownArboretum}
          trees={trees}
          fresh={new Set([cardName(trees.at(-1)?.card)])}
        />
      </div>
      <WayIn gameId={game.id} />
    </Screen>
  );
}

function Closed({ why, gameId }: { why: string; gameId?: string }) {
  return (
    <Screen title={words.closed} above={<Garden />}>
      <p class="lead">{why}</p>
      <WayIn gameId={gameId} />
    </Screen>
  );
}

function WayIn({ gameId }: { gameId?: string }) {
  const path = gameId ? `/game/${gameId}` : "/";
  return (
    <a class="button" href={account.value ? path : `/login?then=${path}`}>
      {account.value ? words.open : words.logIn}
    </a>
  );
}
