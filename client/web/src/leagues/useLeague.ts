import { useEffect, useState } from "preact/hooks";

import { ask } from "../api/client";
import type { GetLeagueResponse } from "../gen/arboretum/v1/league_service_pb";
import type { League, LeagueStanding } from "../gen/arboretum/v1/leagues_pb";
import { account } from "../login/session";
import { usePages } from "../shell/paging";
import { leagues, naming, secretInAddress } from "./api";

const [SOONEST_MS, LATEST_MS] = [1000, 30_000];

/** What each part of a league's page is given. */
export interface LeagueProps {
  league: League;
  details: GetLeagueResponse;
  standings: LeagueStanding[];
  /** Whether the standings came with their rows of the cross table. */
  withCells: boolean;
  /** Adds a page of the standings. */
  more?: () => void;
  /** To call after an act. */
  changed: () => void;
}

export type SheetProps = LeagueProps & { close: () => void };

/** A league has no stream. It is asked for now and then, and often while an act takes effect. */
export function useLeague(id: string, crossTable: boolean) {
  const loading = usePages(
    async (pageToken, stop) => {
      const page = await ask(leagues.getLeague, { ...naming(id), pageToken, crossTable }, { stop });
      return { ...page, crossTable };
    },
    [crossTable, secretInAddress(), account.value?.id],
  );
  const [wait, setWait] = useState({ ms: LATEST_MS });
  useEffect(() => {
    const timer = setTimeout(() => {
      if (!document.hidden) loading.reload();
      setWait({ ms: Math.min(LATEST_MS, 2 * wait.ms) });
    }, wait.ms);
    return () => clearTimeout(timer);
  }, [wait]);

  const { first, pages = [], more } = loading.data ?? {};
  const data: LeagueProps | undefined = first?.league && {
    league: first.league,
    details: first,
    standings: pages.flatMap((page) => page.standings),
    withCells: first.crossTable,
    more,
    changed: () => {
      loading.reload();
      setWait({ ms: SOONEST_MS });
    },
  };
  return { ...loading, data };
}
