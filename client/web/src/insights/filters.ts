/** The history's filters, and how its address spells them: `/history?result=lost&opponent=ben`. */

import { timestampFromDate } from "@bufbuild/protobuf/wkt";

import { GameOutcome } from "../gen/arboretum/v1/game_service_pb";

export interface Filters {
  result?: string;
  opponent?: string;
  players?: string;
  /** The first and the last day, as YYYY-MM-DD. */
  from?: string;
  to?: string;
  /** Set if those days are in UTC, as the insights' months are. */
  utc?: string;
  counted?: string;
}

export const RESULTS = {
  won: GameOutcome.WON,
  shared: GameOutcome.SHARED,
  lost: GameOutcome.LOST,
  cancelled: GameOutcome.CANCELLED,
};

export function historyPath(filters: Filters): string {
  const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
  return query ? `/history?${query}` : "/history";
}

/** What the form can't show is left out, so that no filter works unseen. */
export function readFilters(search: string): Filters {
  const asked = new URLSearchParams(search);
  const value = (name: string, valid: (text: string) => boolean = () => true) => {
    const text = asked.get(name);
    return text && valid(text) ? text : undefined;
  };
  const isDay = (text: string) => /^\d{4}-\d\d-\d\d$/.test(text) && !isNaN(Date.parse(text));
  return {
    result: value("result", (text) => Object.hasOwn(RESULTS, text)),
    opponent: value("opponent"),
    players: value("players", (text) => /^[234]$/.test(text)),
    from: value("from", isDay),
    to: value("to", isDay),
    utc: value("utc"),
    counted: value("counted"),
  };
}

export function asRequest({ result, opponent, players, from, to, utc, counted }: Filters) {
  const midnight = (day: string, hour: string) =>
    timestampFromDate(new Date(`${day}T${hour}:00${utc ? "Z" : ""}`));
  return {
    outcome: result ? RESULTS[result as keyof typeof RESULTS] : undefined,
    opponent: opponent?.trim(),
    players: Number(players ?? 0),
    startTime: from ? midnight(from, "00") : undefined,
    endTime: to ? midnight(to, "24") : undefined,
    counted: !!counted,
  };
}

export function ofMonth(start: Date): Filters {
  const last = new Date(Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + 1, 0));
  const day = (date: Date) => date.toISOString().slice(0, 10);
  return { from: day(start), to: day(last), utc: "1", counted: "1" };
}
