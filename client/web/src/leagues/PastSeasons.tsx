import { ask } from "../api/client";
import type { League } from "../gen/arboretum/v1/leagues_pb";
import { account } from "../login/session";
import { Icon } from "../shell/Icon";
import { useLoading } from "../shell/loading";
import { league as words } from "../words/leagues";
import { leagues, naming, seasonPath } from "./api";

/** The last few that the viewer may see, and who has won them. The oldest leads further back. */
export function PastSeasons({ league }: { league: League }) {
  const request = { ...naming(league.id), pageSize: 1, pastSeasons: true };
  const { data } = useLoading(
    (stop) => ask(leagues.getLeague, request, { stop }),
    [league.id, account.value?.id],
  );
  const seasons = data?.pastSeasons ?? [];
  if (!seasons.length) return null;
  const wins = tally(seasons);
  return (
    <section class="past-seasons">
      <h2>{words.pastSeasons}</h2>
      {seasons.length > 1 && wins.length > 0 && <p>{words.seasonsWon(wins)}</p>}
      <ul class="rows">
        {seasons.map((season) => (
          <li key={season.id}>
            <a class="game-row" href={seasonPath(season.id)}>
              <span class="about">
                <b>{words.season(season.season)}</b>
                <small>{words.progress(season)}</small>
              </span>
              <Icon name="next" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Each winner's name and number of wins, the most first. */
function tally(seasons: League[]): [string, number][] {
  const wins = new Map<string, number>();
  for (const { name } of seasons.flatMap((season) => season.winners))
    wins.set(name, (wins.get(name) ?? 0) + 1);
  return [...wins].sort(([, a], [, b]) => b - a);
}
