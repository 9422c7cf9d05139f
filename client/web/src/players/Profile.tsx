import { timestampDate } from "@bufbuild/protobuf/wkt";

import { ask } from "../api/client";
import type { Profile as Seen, RatingChange } from "../gen/arboretum/v1/player_service_pb";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Screen } from "../shell/Screen";
import { bots } from "../words/bots";
import { players, profile as words, ratings } from "../words/players";
import { day } from "../words/time";
import { PlayerActions } from "./PlayerActions";
import { Moved } from "./RatingChanges";
import { RatingChart } from "./RatingChart";
import { service } from "./service";
import { Statistics } from "./Statistics";

export function Profile({ name }: { name: string }) {
  const loading = useLoading(
    async (stop) => (await ask(service.getProfile, { name }, { stop })).profile,
    [name],
  );
  return (
    <Screen title={loading.data ? ratings.name(loading.data.player) : name}>
      <Loaded from={loading}>
        {(seen) => (
          <>
            {seen.about && (
              <p class="bot-about" dir="auto">
                {seen.about}
              </p>
            )}
            {seen.online !== undefined && (
              <p class={seen.online ? "note" : "warning"}>{bots.presence(seen.online)}</p>
            )}
            {!seen.own && seen.player && <PlayerActions player={seen.player} />}
            <Standing seen={seen} />
            {seen.headToHead && (
              <section>
                <h2>{words.againstYou}</h2>
                <p>{words.record(seen.headToHead)}</p>
              </section>
            )}
            <Statistics seen={seen} />
            {seen.latestChanges.length > 0 && <Latest changes={seen.latestChanges} />}
            <div class="buttons even">
              {seen.own && (
                <a class="button" href="/account/profile">
                  {words.settings}
                </a>
              )}
              {seen.own && (
                <a class="button" href="/insights">
                  {words.insights}
                </a>
              )}
              <a class="button" href="/players">
                {players.title}
              </a>
            </div>
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function Standing({ seen }: { seen: Seen }) {
  const { rating, publicRating } = seen;
  if (seen.player?.isBot && !rating) return null; // It can play no rated game.
  return (
    <section class="panel">
      <h2>{words.rating}</h2>
      {rating ? (
        <p class="rating-now">
          <b>{ratings.value(rating)}</b> <small>{words.restsOn(rating)}</small>
        </p>
      ) : (
        <p>{seen.ratingHidden ? words.hidden : words.noRating}</p>
      )}
      {rating?.provisional && <small>{words.stillNeeds(rating)}</small>}
      {seen.chart.length > 1 && <RatingChart points={seen.chart} />}
      {seen.own && rating && rating.games !== publicRating?.games && (
        <small>{words.withoutPrivate(publicRating)}</small>
      )}
    </section>
  );
}

function Latest({ changes }: { changes: RatingChange[] }) {
  return (
    <section>
      <h2>{words.latest}</h2>
      <ul class="rows">
        {changes.map((change) => (
          <li key={change.gameId}>
            <a class="player-row" href={`/game/${change.gameId}`}>
              <span>
                {words.outcome(change)}
                <small>
                  {change.endTime && day(timestampDate(change.endTime))}
                  {change.private && ` · ${words.private}`}
                </small>
                <small>{ratings.whyLess(change)}</small>
              </span>
              <Moved change={change} />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
