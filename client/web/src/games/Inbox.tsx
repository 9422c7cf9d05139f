import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { useEffect, useState } from "preact/hooks";

import { games } from "../api/client";
import { now, offers } from "../api/server";
import { follow } from "../api/stream";
import { Shelf } from "../gen/arboretum/v1/game_service_pb";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { Garden } from "../login/Garden";
import { account, getRecovery, meansOfRecovery, refreshAccount } from "../login/session";
import { ActionButton } from "../shell/actions";
import { Icon } from "../shell/Icon";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Screen } from "../shell/Screen";
import { general } from "../words/general";
import { lists as words } from "../words/lists";
import { GameList, useShelf } from "./GameList";
import { needed } from "./needs";
import { startBotGame } from "./starting";

const GATHER_MS = 200;

/** The player's games, and whatever needs them first. */
export function Inbox() {
  const news = useNews();
  const shelf = useShelf(Shelf.OVERVIEW, [news]);
  const all = shelf.data?.games ?? [];
  const waiting = all.filter((game) => game.needs.length);
  const rest = all.filter((game) => !game.needs.length);
  const { needsSize, leagueInvitations: leagues = [] } = shelf.data?.first ?? {};
  useEffect(() => {
    if (needsSize !== undefined) needed.value = needsSize;
  }, [needsSize]);
  return (
    <Screen wide title={words.inbox} tab={words.inboxTab(needsSize ?? 0)}>
      <VacationNote news={news} />
      <Loaded from={shelf}>
        {({ more }) => (
          <>
            {!all.length && !leagues.length && (
              <div class="state">
                <Garden />
                <p>{words.noGames}</p>
              </div>
            )}
            {waiting.length + leagues.length > 0 && (
              <>
                <h2>{words.waitingForYou}</h2>
                <GameList games={waiting} more={rest.length ? undefined : more}>
                  {leagues.map((league) => (
                    <li key={league.leagueId}>
                      <LeagueRow {...league} />
                    </li>
                  ))}
                </GameList>
              </>
            )}
            {rest.length > 0 && <h2>{words.waitingForOthers}</h2>}
            {rest.length > 0 && <GameList games={rest} more={more} />}
            <div class="buttons even game-actions">
              <a class="button primary" href="/new">
                {offers(Feature.PRIVATE) ? general.places.new : words.withFriends}
              </a>
              <ActionButton action={startBotGame}>{words.withBot}</ActionButton>
            </div>
            <NoWayBack />
            <p class="links">
              <a href="/account/notices">{words.tellMe}</a>
              <a href="/rules">{general.rules}</a>
              <a href="/score">{general.scorer}</a>
            </p>
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function LeagueRow({ leagueId, name }: { leagueId: string; name: string }) {
  return (
    <a class="game-row waits" href={`/league/${leagueId}`}>
      <span class="small-board">
        <Icon name="leagues" />
      </span>
      <span class="about">
        <b>{name}</b>
        <span>{words.leagueInvitation}</span>
      </span>
      <Icon name="next" />
    </a>
  );
}

/** It waits for the server's word, since a move may have ended the vacation. */
function VacationNote({ news }: { news: number }) {
  const { awayUntil, bookedVacation, runningClocks = [] } = account.value ?? {};
  const passed = (time?: Timestamp) => !!time && timestampMs(time) <= now.value;
  const keys = [awayUntil ? news : 0, passed(bookedVacation?.startTime)];
  if (!useLoading(refreshAccount, keys).data || !awayUntil || passed(awayUntil)) return null;
  return (
    <a class={runningClocks.length ? "warning" : "note"} href="/account/vacation">
      {runningClocks.length ? words.onVacationBut(runningClocks.length) : words.onVacation}
    </a>
  );
}

export function NoWayBack() {
  const { data: recovery } = useLoading(getRecovery);
  if (!recovery || meansOfRecovery(recovery)) return null;
  return (
    <div class="warning">
      <p>{words.noWayBack}</p>
      <a class="button" href="/account/devices">
        {words.makeWayBack}
      </a>
    </div>
  );
}

/** A number that grows soon after any of the player's games changes, or what needs them. */
function useNews(): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const open = new AbortController();
    let [timer, fresh]: [number | undefined, boolean] = [undefined, false];
    const changed = () => {
      timer ??= window.setTimeout(() => {
        timer = undefined;
        setCount((last) => last + 1);
      }, GATHER_MS);
    };
    follow(
      (options) => {
        fresh = true; // A game that ended during a break isn't on the new stream at all.
        return games.watchGames({ onlyChanges: true, needs: true }, options);
      },
      ({ kind }) => {
        if (fresh || kind.case !== "heartbeat") changed();
        fresh = false;
      },
      open.signal,
    ).catch(changed);
    return () => open.abort();
  }, []);
  return count;
}
