import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { ask, reviews } from "../api/client";
import type {
  InsightFigures,
  Insights as Found,
  Tally,
} from "../gen/arboretum/v1/insight_service_pb";
import { ActionButton } from "../shell/actions";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Screen } from "../shell/Screen";
import { percent } from "../words/general";
import { insights as words, mistakes } from "../words/insights";
import { type Filters, historyPath, ofMonth } from "./filters";
import { LOSSES, LossChart, lostInAll } from "./LossChart";
import { Row } from "./Row";
import { service } from "./service";

const FOLLOW_MS = 2000;

export function Insights() {
  const loading = useLoading(
    async (stop) => (await ask(service.getInsights, {}, { stop })).insights,
  );
  return (
    <Screen title={words.title}>
      <Loaded from={loading}>
        {(found) =>
          found.figures?.tally?.games ? (
            <>
              <Losses found={found} of={found.figures} reload={loading.reload} />
              <MistakesLink found={found} />
              <Unscored of={found.figures} />
              <Records found={found} />
            </>
          ) : (
            <>
              <div class="state">
                <p>{words.empty}</p>
                <a class="button primary" href="/new">
                  {words.play}
                </a>
              </div>
              <MistakesLink found={found} />
            </>
          )
        }
      </Loaded>
      <small>
        {words.private} {words.leftOut}
      </small>
    </Screen>
  );
}

function Losses({ found, of, reload }: { found: Found; of: InsightFigures; reload: () => void }) {
  const { losses } = of;
  return (
    <section>
      <h2>{words.losses}</h2>
      {losses && (
        <ul class="rows">
          {LOSSES.map((kind) => (
            <Row key={kind} to={`/insights/${kind}`} figure={percent(losses[kind])}>
              {words.by[kind]}
            </Row>
          ))}
        </ul>
      )}
      <p>{words.lossBasis(of)}</p>
      <ReviewMore found={found} reload={reload} />
      {found.reviewed.length > 1 && <LossChart games={found.reviewed} />}
    </section>
  );
}

function ReviewMore({ found, reload }: { found: Found; reload: () => void }) {
  const [started, setStarted] = useState<string[]>([]);
  const underWay = found.unreviewed.filter((game) => started.includes(game.gameId)).length;
  useEffect(() => {
    if (!underWay) return;
    const timer = setTimeout(reload, FOLLOW_MS);
    return () => clearTimeout(timer);
  }, [found, underWay]);
  async function start() {
    for (const { gameId, seat } of found.unreviewed) {
      await ask(reviews.startReview, { gameId, seat });
      setStarted((before) => [...before, gameId]);
    }
  }
  if (!found.unreviewed.length) return null;
  if (underWay) {
    return (
      <p class="note" role="status">
        {words.reviewing(underWay)}
      </p>
    );
  }
  return (
    <div class="buttons even">
      <ActionButton look="primary" action={start}>
        {words.reviewLatest(found.unreviewed.length)}
      </ActionButton>
      <a class="button" href="/insights/unreviewed">
        {words.chooseGame}
      </a>
    </div>
  );
}

function MistakesLink({ found }: { found: Found }) {
  if (!found.openMistakes && !found.solvedMistakes) return null;
  return (
    <ul class="rows">
      <Row to="/mistakes">
        <b>{mistakes.title}</b>
        <small>{mistakes.progress(found)}</small>
      </Row>
    </ul>
  );
}

function Unscored({ of }: { of: InsightFigures }) {
  return (
    <section>
      <h2>{words.unscored}</h2>
      {of.scoredGames ? (
        <ul class="rows">
          <Row to="/insights/unscored">
            {words.unscoredPerGame(of)}
            <small>{words.scoredBasis(of.scoredGames)}</small>
          </Row>
        </ul>
      ) : (
        <p>{words.noneScored}</p>
      )}
    </section>
  );
}

function Records({ found }: { found: Found }) {
  return (
    <>
      <section>
        <h2>{words.record}</h2>
        <ul class="rows">
          <Record name={words.allGames} tally={found.figures?.tally} filters={{}} />
          {[...found.bots, ...found.opponents].map(({ player, tally }) => (
            <Record
              key={player?.accountId || player?.name}
              name={player?.name}
              tally={tally}
              filters={{ opponent: player?.name }}
            />
          ))}
        </ul>
        {found.opponentsSize > found.opponents.length && <small>{words.moreOpponents}</small>}
      </section>
      {found.months.length > 0 && (
        <section>
          <h2>{words.months}</h2>
          <ul class="rows">
            {found.months.map(({ startTime, figures }) => {
              if (!startTime || !figures) return null;
              const start = timestampDate(startTime);
              const name = words.month(start);
              return (
                <Record key={name} name={name} tally={figures.tally} filters={ofMonth(start)}>
                  {figures.losses && (
                    <small>{words.lostIn(lostInAll(figures.losses), figures)}</small>
                  )}
                  {figures.scoredGames > 0 && <small>{words.unscoredIn(figures)}</small>}
                </Record>
              );
            })}
          </ul>
        </section>
      )}
    </>
  );
}

function Record(props: {
  name?: string;
  tally?: Tally;
  filters: Filters;
  children?: ComponentChildren;
}) {
  const { tally } = props;
  if (!tally) return null;
  return (
    <Row to={historyPath({ ...props.filters, counted: "1" })}>
      <b>
        <bdi>{props.name}</bdi>
      </b>
      {" · "}
      {words.games(tally.games)}
      <small>{words.tally(tally)}</small>
      {props.children}
    </Row>
  );
}
