import { createClient } from "@connectrpc/connect";

import { transport } from "../api/client";
import { LeagueService } from "../gen/arboretum/v1/league_service_pb";
import type { League } from "../gen/arboretum/v1/leagues_pb";
import { route } from "../shell/router";

export const leagues = createClient(LeagueService, transport);

/** The secret of a private league, if the address has one. */
export function secretInAddress(): string {
  return new URLSearchParams(route.value.hash.slice(1)).get("key") ?? "";
}

/** What every call that reads a league begins with. */
export function naming(leagueId: string) {
  return { leagueId, secret: secretInAddress() };
}

/** A part of the league's page. The secret goes along. */
export function leaguePath(league: League, part = ""): string {
  return `/league/${league.id}${part && `/${part}`}${route.value.hash}`;
}

/** Another season of the league. A ladder's seasons share their secret. */
export function seasonPath(seasonId: string): string {
  return `/league/${seasonId}${route.value.hash}`;
}

export function isPastSeason({ id, currentLeagueId }: League): boolean {
  return currentLeagueId !== id;
}

export function replayPath(league: League, gameId: string): string {
  return `/game/${gameId}/replay${league.replaySecret && `#key=${league.replaySecret}`}`;
}
