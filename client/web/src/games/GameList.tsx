import { timestampDate } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";

import { ask, games } from "../api/client";
import { TimeLeft } from "../game/Prompt";
import { type GameSummary, Status } from "../gen/arboretum/v1/game_pb";
import type { Shelf } from "../gen/arboretum/v1/game_service_pb";
import { Icon } from "../shell/Icon";
import { useLoading } from "../shell/loading";
import { CardFace } from "../table/Card";
import { classes } from "../table/cards";
import { lists as words } from "../words/lists";
import { day } from "../words/time";

/** A shelf's first pages. `more` adds one, and is missing once all have come. */
export function useShelf(shelf: Shelf, keys: unknown[] = []) {
  const [pages, setPages] = useState(1);
  const loading = useLoading(
    async (stop) => {
      const found: GameSummary[] = [];
      let pageToken = "";
      for (let page = 0; page < pages && (!page || pageToken); page++) {
        const listed = await ask(games.listGames, { shelf, pageToken }, { stop });
        found.push(...listed.games);
        pageToken = listed.nextPageToken;
      }
      return { games: found, more: pageToken ? () => setPages(pages + 1) : undefined };
    },
    [shelf, pages, ...keys],
  );
  return loading;
}

export function GameList(props: { games: GameSummary[]; more?: () => void }) {
  return (
    <>
      <ul class="rows">
        {props.games.map((game) => (
          <li key={game.id}>
            <GameRow game={game} />
          </li>
        ))}
      </ul>
      {props.more && (
        <button class="button" onClick={props.more}>
          {words.more}
        </button>
      )}
    </>
  );
}

function GameRow({ game }: { game: GameSummary }) {
  const last = game.lastMove[0]?.kind;
  const time = game.playedTime ?? game.updateTime;
  return (
    <a
      class={classes("game-row", (game.myTurn || game.invited) && "waits")}
      href={`/game/${game.id}`}
    >
      <span class="thumb">
        <CardFace card={last?.case === "planted" ? last.value.card : undefined} />
      </span>
      <span class="about">
        <b>{words.players(game)}</b>
        <span>
          {words.state(game)}
          {game.deadline && " · "}
          <TimeLeft deadline={game.deadline} />
        </span>
        <small>
          {[
            ...(game.status === Status.ENDED && time ? [day(timestampDate(time))] : []),
            ...words.terms(game),
          ].join(" · ")}
        </small>
      </span>
      <Icon name="next" />
    </a>
  );
}
