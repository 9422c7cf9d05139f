import { ask } from "../api/client";
import { LeagueShelf } from "../gen/arboretum/v1/league_service_pb";
import { type League, LeagueMembership } from "../gen/arboretum/v1/leagues_pb";
import { Garden } from "../login/Garden";
import { account } from "../login/session";
import { Icon } from "../shell/Icon";
import { Loaded } from "../shell/Loaded";
import { More, usePages } from "../shell/paging";
import { Screen } from "../shell/Screen";
import { classes } from "../table/cards";
import { dotted, general } from "../words/general";
import { league as leagueWords, leagueList as words } from "../words/leagues";
import { leagues } from "./api";

/** The player's own leagues, and then the public ones that they have no part in. */
export function Leagues() {
  const [mine, open, started] = [
    useShelf(LeagueShelf.MINE),
    useShelf(LeagueShelf.OPEN),
    useShelf(LeagueShelf.STARTED),
  ];
  const shelves = [mine, open, started];
  const all = {
    data: shelves.every((shelf) => shelf.data) || undefined,
    error: shelves.find((shelf) => shelf.error)?.error,
    reload: () => shelves.forEach((shelf) => shelf.reload()),
  };
  return (
    <Screen title={general.places.leagues}>
      <Loaded from={all}>
        {() => (
          <>
            {shelves.every((shelf) => !shelf.leagues.length && !shelf.data?.more) && (
              <div class="state">
                <Garden />
                <p>{words.none}</p>
              </div>
            )}
            <Shelf title={words.mine} shelf={mine} />
            <Shelf title={words.open} shelf={open} />
            <Shelf title={words.started} shelf={started} />
          </>
        )}
      </Loaded>
      <div class="buttons even">
        <a class="button primary" href="/leagues/new">
          {words.create}
        </a>
        {account.value && (
          <a class="button" href="/players">
            {general.players}
          </a>
        )}
      </div>
    </Screen>
  );
}

function useShelf(shelf: LeagueShelf) {
  const own = shelf === LeagueShelf.MINE;
  const loading = usePages<{ leagues: League[]; nextPageToken: string }>(
    async (pageToken, stop) =>
      own && !account.value
        ? { leagues: [], nextPageToken: "" }
        : ask(leagues.listLeagues, { shelf, pageToken }, { stop }),
    [account.value?.id],
  );
  const found = loading.data?.pages.flatMap((page) => page.leagues) ?? [];
  const listedAbove = (each: League) =>
    each.organising ||
    each.inNextSeason ||
    [LeagueMembership.PLAYING, LeagueMembership.INVITED].includes(each.membership);
  return { ...loading, leagues: own ? found : found.filter((each) => !listedAbove(each)) };
}

function Shelf({ title, shelf }: { title: string; shelf: ReturnType<typeof useShelf> }) {
  if (!shelf.leagues.length && !shelf.data?.more) return null;
  return (
    <>
      <h2>{title}</h2>
      <ul class="rows">
        {shelf.leagues.map((league) => (
          <li key={league.id}>
            <a
              class={classes("game-row", league.membership === LeagueMembership.INVITED && "waits")}
              href={`/league/${league.id}`}
            >
              <span class="about">
                <b>
                  <bdi>{league.title}</bdi>
                </b>
                <span>{dotted([words.part(league), leagueWords.progress(league)])}</span>
                <small>{leagueWords.summary(league)}</small>
              </span>
              <Icon name="next" />
            </a>
          </li>
        ))}
      </ul>
      <More more={shelf.data?.more} />
    </>
  );
}
