/** The costly decisions of my reviewed games, until I have got each right. */

import { useEffect } from "preact/hooks";

import { ask, reviews } from "../api/client";
import { type InsightGame, InsightList } from "../gen/arboretum/v1/insight_service_pb";
import { TryAgain } from "../replay/TryAgain";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { More } from "../shell/paging";
import { backTo, navigate } from "../shell/router";
import { Screen } from "../shell/Screen";
import { Sheet } from "../shell/Sheet";
import { dotted, percent } from "../words/general";
import { insights, mistakes as words } from "../words/insights";
import { review as reviewWords } from "../words/review";
import { Row } from "./Row";
import { service, useInsightGames } from "./service";

const PATH = "/mistakes";
const FOLLOW_MS = 1000;

/** With a game's id, its decision at that revision is open to be tried. */
export function Mistakes({ id, seat, revision }: { id: string; seat: number; revision: number }) {
  const loading = useInsightGames(InsightList.MISTAKES, [id, revision]);
  const totals = useLoading((stop) => ask(service.getInsights, {}, { stop }), [id, revision]);
  const open = (loading.data?.pages ?? [])
    .flatMap((page) => page.games)
    .flatMap((game) => game.mistakes.map((each) => ({ ...each, game })))
    .filter((each) => !each.solved);
  const at = open.findIndex((each) => each.game.gameId === id && each.revision === revision);
  const next = [...open.slice(at + 1), ...open.slice(0, Math.max(at, 0))][0];
  const found = totals.data?.insights;
  return (
    <Screen title={words.title}>
      <p>{words.about}</p>
      <Loaded from={loading}>
        {({ more }) =>
          open.length ? (
            <>
              <ul class="rows">
                {open.map((each) => (
                  <Row key={pathOf(each)} to={pathOf(each)}>
                    <b>{reviewWords.decision(each)}</b>
                    <small>{words.cost(percent(each.cost))}</small>
                    <small>{dotted([insights.against(each.game), insights.day(each.game)])}</small>
                  </Row>
                ))}
              </ul>
              <More more={more} />
            </>
          ) : (
            <p class="state">{found?.solvedMistakes ? words.allSolved : words.none}</p>
          )
        }
      </Loaded>
      {found && found.openMistakes + found.solvedMistakes > 0 && <p>{words.progress(found)}</p>}
      <div class="buttons even">
        {!!found?.unreviewed.length && (
          <a class="button" href="/insights/unreviewed">
            {words.reviewMore}
          </a>
        )}
        <a class="button" href="/insights">
          {insights.title}
        </a>
      </div>
      {id && (
        <Attempt
          key={`${id}/${revision}`}
          {...{ id, seat, revision }}
          next={next && pathOf(next)}
        />
      )}
    </Screen>
  );
}

/** StartReview gives a finished review at once, and makes one again that a restore has lost. */
function Attempt(props: { id: string; seat: number; revision: number; next?: string }) {
  const { id: gameId, seat, revision, next } = props;
  const loading = useLoading(
    async (stop) => (await ask(reviews.startReview, { gameId, seat }, { stop })).review,
  );
  const { data } = loading;
  useEffect(() => {
    if (!data || data.finished) return;
    const timer = setTimeout(loading.reload, FOLLOW_MS);
    return () => clearTimeout(timer);
  }, [data]);
  const mistake = data?.mistakes.find((each) => each.revision === revision);
  return (
    <Sheet
      title={mistake ? reviewWords.decision(mistake) : words.title}
      onClose={() => backTo(PATH)}
    >
      <Loaded from={loading}>
        {({ finished }) =>
          mistake ? (
            <TryAgain
              mistake={mistake}
              onSolution={() => navigate(`/game/${gameId}/replay#decision=${revision}`)}
              whenFound={
                <a class="button primary" href={next ?? PATH} data-replace>
                  {next ? words.next : words.done}
                </a>
              }
            />
          ) : (
            <p role="status">{finished ? words.gone : reviewWords.underWay}</p>
          )
        }
      </Loaded>
    </Sheet>
  );
}

function pathOf({ game, revision }: { game: InsightGame; revision: number }): string {
  return `${PATH}/${game.gameId}/${game.seat}/${revision}`;
}
