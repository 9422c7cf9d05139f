/** What the form of a league holds, from a league and back to a request. Times are milliseconds. */

import {
  type Duration,
  durationMs,
  timestampDate,
  timestampFromDate,
} from "@bufbuild/protobuf/wkt";

import { duration } from "../api/durations";
import { type League, LeagueFormat } from "../gen/arboretum/v1/leagues_pb";
import { DAY, MINUTE } from "../words/time";

/** For a length that follows the clock, as the server's default does. */
export const USUAL = -1;
const EXTRA_TURNS = 3;

export type Start = "byHand" | "onDate" | "whenAnswered";
export type Choices = ReturnType<typeof choicesOf>;

export function choicesOf(league?: League) {
  const settings = league?.settings;
  const clock = lengthOr(settings?.clock?.perTurn, 3 * DAY);
  const unlessUsual = (time: Duration | undefined, usual: number) =>
    lengthOr(time, usual) === usual ? USUAL : lengthOr(time, usual);
  return {
    name: league?.name ?? "",
    about: league?.about ?? "",
    start: startOf(league),
    date: league?.startTime ? localTime(timestampDate(league.startTime)) : "",
    format: settings?.format ?? LeagueFormat.ROUND_ROBIN,
    tableSize: settings?.tableSize ?? 2,
    clock,
    skipWeekends: settings?.clock?.skipWeekends ?? false,
    rated: settings?.rated ?? false,
    private: settings?.private ?? false,
    playing: true,
    bots: settings?.bots ?? [],
    botsOnly: settings?.botsOnly ?? false,
    repeat: lengthOr(settings?.repeat, 0),
    double: settings?.doubleRoundRobin ?? false,
    rounds: settings?.rounds ? String(settings.rounds) : "",
    gamesAtOnce: settings?.gamesAtOnce ? String(settings.gamesAtOnce) : "4",
    timeToAccept: unlessUsual(settings?.timeToAccept, clock),
    extraTime: unlessUsual(settings?.extraTime, EXTRA_TURNS * clock),
    vacationLimit: lengthOr(settings?.vacationLimit, 14 * DAY),
    takebacks: settings?.takebacks ?? false,
    oneCancelsEight: settings?.options?.oneCancelsEight ?? true,
    openingDiscards: settings?.options?.openingDiscards ?? false,
  };
}

export function settingsOf(chosen: Choices) {
  const { format, tableSize, bots, botsOnly, takebacks, oneCancelsEight, openingDiscards } = chosen;
  const exactly = (time: number) =>
    time === USUAL ? undefined : (duration(time) ?? { seconds: 0n });
  return {
    format,
    tableSize,
    rated: chosen.rated && !hasBots(chosen),
    bots,
    botsOnly,
    repeat: duration(chosen.repeat),
    private: chosen.private,
    takebacks,
    ...(format === LeagueFormat.SWISS
      ? { rounds: Number(chosen.rounds) }
      : { doubleRoundRobin: chosen.double, gamesAtOnce: Number(chosen.gamesAtOnce) }),
    clock: { perTurn: duration(chosen.clock), strict: true, skipWeekends: chosen.skipWeekends },
    options: { oneCancelsEight, openingDiscards },
    timeToAccept: exactly(chosen.timeToAccept),
    extraTime: exactly(chosen.extraTime),
    vacationLimit: exactly(chosen.vacationLimit),
  };
}

export function hasBots({ bots, botsOnly }: Choices): boolean {
  return botsOnly || bots.length > 0;
}

export function startTimeOf({ start, date }: Choices) {
  return start === "onDate" ? timestampFromDate(new Date(date)) : undefined;
}

function startOf(league?: League): Start {
  if (league?.startTime) return "onDate";
  return league?.startsWhenAnswered ? "whenAnswered" : "byHand";
}

function lengthOr(time: Duration | undefined, usual: number): number {
  return time ? durationMs(time) : usual;
}

/** As a field for a date and a time has it. */
function localTime(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
}
