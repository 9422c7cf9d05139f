/** The games behind one figure of the insights. */

import { type InsightGame, InsightList } from "../gen/arboretum/v1/insight_service_pb";
import { Loaded } from "../shell/Loaded";
import { More } from "../shell/paging";
import { Screen } from "../shell/Screen";
import { dotted, percent } from "../words/general";
import { insights as words } from "../words/insights";
import { lostInAll } from "./LossChart";
import { Row } from "./Row";
import { useInsightGames } from "./service";

const LISTS = {
  draws: InsightList.DRAWS,
  plants: InsightList.PLANTS,
  discards: InsightList.DISCARDS,
  unscored: InsightList.UNSCORED,
  reviewed: InsightList.REVIEWED,
  unreviewed: InsightList.UNREVIEWED,
};
type Name = keyof typeof LISTS;

export function FigureGames(props: { name: string }) {
  const name = props.name as Name;
  const loading = useInsightGames(LISTS[name]);
  return (
    <Screen title={words.lists[name]}>
      <Loaded from={loading}>
        {({ pages, first, more }) =>
          first.games.length ? (
            <>
              <ul class="rows">
                {pages
                  .flatMap((page) => page.games)
                  .map((game) => (
                    <GameRow key={game.gameId} game={game} name={name} />
                  ))}
              </ul>
              <More more={more} />
            </>
          ) : (
            <p class="state">{words.noSuchGame}</p>
          )
        }
      </Loaded>
      <a class="button" href="/insights">
        {words.title}
      </a>
    </Screen>
  );
}

function GameRow({ game, name }: { game: InsightGame; name: Name }) {
  const path = `/game/${game.gameId}`;
  return (
    <Row to={name === "unscored" ? path : `${path}/replay/review`} figure={figureOf(game, name)}>
      <b>{words.against(game)}</b>
      <small>{dotted([words.day(game), words.outcome(game)])}</small>
    </Row>
  );
}

function figureOf(game: InsightGame, name: Name): string {
  if (name === "unreviewed") return "";
  if (name === "unscored") return words.pointsOf(game);
  return percent(name === "reviewed" ? lostInAll(game.losses) : (game.losses?.[name] ?? 0));
}
