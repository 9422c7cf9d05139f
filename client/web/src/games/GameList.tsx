import { type Timestamp, timestampDate, timestampMs } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";

import { ask, games } from "../api/client";
import { now } from "../api/server";
import { TimeLeft } from "../game/Prompt";
import { type GameSummary, Need, Status } from "../gen/arboretum/v1/game_pb";
import { Shelf } from "../gen/arboretum/v1/game_service_pb";
import { Icon } from "../shell/Icon";
import { More, usePages } from "../shell/paging";
import { classes } from "../table/cards";
import { dotted } from "../words/general";
import { lists as words } from "../words/lists";
import { day } from "../words/time";
import { SmallBoard } from "./SmallBoard";

export function useShelf(shelf: Shelf, keys: unknown[] = []) {
  const boards = shelf !== Shelf.LOBBY;
  const loading = usePages(
    (pageToken, stop) => ask(games.listGames, { shelf, pageToken, boards }, { stop }),
    [shelf, ...keys],
  );
  const { data } = loading;
  // A game that changes between two pages can be on both.
  const byId = new Map(data?.pages.flatMap((page) => page.games.map((game) => [game.id, game])));
  const found = data && { games: [...byId.values()], more: data.more, first: data.first };
  return { ...loading, data: found };
}

export function waitsForMe(game: GameSummary): boolean {
  return game.myTurn || game.invited || game.takebackAwaitsMe;
}

/** Any `children` are further rows, which come last. */
export function GameList(props: {
  games: GameSummary[];
  more?: () => void;
  children?: ComponentChildren;
}) {
  return (
    <>
      <ul class="rows game-list">
        {props.games.map((game) => (
          <li key={game.id}>
            <GameRow game={game} />
          </li>
        ))}
        {props.children}
      </ul>
      <More more={props.more} />
    </>
  );
}

function GameRow({ game }: { game: GameSummary }) {
  const time = game.playedTime ?? game.updateTime;
  const own = game.seats.find((seat) => seat.mine) ?? game.seats[0];
  const moved = game.status === Status.RUNNING && game.lastMoveTime;
  const news = words.news(game);
  return (
    <a
      class={classes("game-row", game.needs.length > 0 && waitsForMe(game) && "waits")}
      href={`/game/${game.id}${game.needs[0] === Need.CHAT ? "/chat" : ""}`}
    >
      <SmallBoard trees={own?.arboretum ?? []} />
      <span class="about">
        <b>{words.players(game)}</b>
        <span>
          {words.state(game)}
          {game.deadline && " · "}
          <TimeLeft deadline={game.deadline} />
        </span>
        {news.length > 0 && <strong>{dotted(news)}</strong>}
        {moved && <small>{words.scoreSoFar(game)}</small>}
        {moved && <LastMove time={moved} />}
        {words.vacations(game).map((note) => note && <small key={note}>{note}</small>)}
        <small>
          {dotted([
            game.status === Status.ENDED && time && day(timestampDate(time)),
            ...words.terms(game),
          ])}
        </small>
      </span>
      <Icon name="next" />
    </a>
  );
}

function LastMove({ time }: { time: Timestamp }) {
  return <small>{words.lastMove(now.value - timestampMs(time))}</small>;
}
