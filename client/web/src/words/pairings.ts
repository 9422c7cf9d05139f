/** A league's results: its standings, its cross table and its pairings. */

import {
  type LeagueCell,
  LeagueMembership as Membership,
  type LeaguePairing,
  type LeaguePairing_Seat,
  LeaguePairingState as State,
} from "../gen/arboretum/v1/leagues_pb";
import { dotted, listed, sentences } from "./general";
import { t, tIn, worded } from "./language";
import { scores } from "./scores";

const names = (seats: LeaguePairing_Seat[]) => seats.map((seat) => seat.player?.name ?? "");

/** League points come in quarters. */
export function points(value: number): string {
  const [whole, part] = [Math.floor(value), ["", "¼", "½", "¾"][(4 * value) % 4] ?? ""];
  return whole || !part ? `${whole}${part}` : part;
}

function inPoints(fraction: number): string {
  // Translators: This is for ¼, ½ and ¾.
  if (fraction > 0 && fraction < 1) return t("{points} point", { points: points(fraction) });
  // Translators: {points} is the number as it is written, such as 1½, and {fraction} is its value.
  return t("{fraction, plural, one {{points} point} other {{points} points}}", {
    fraction,
    points: points(fraction),
  });
}

const MEMBERSHIPS: Partial<Record<Membership, string>> = worded(() => ({
  [Membership.WITHDRAWN]: t("withdrew"),
  [Membership.REMOVED]: t("removed"),
  [Membership.ABSENT]: t("absent"),
}));

type Count = "played" | "won" | "drawn" | "lost" | "walkovers" | "byes";

export const standings = worded(() => ({
  title: t("Standings"),
  player: t("Player"),
  points: t("Points"),
  counts: Object.entries({
    played: tIn("a number of games", "Played"),
    won: t("Won"),
    drawn: t("Tied"),
    lost: t("Lost"),
    walkovers: t("Missed"),
    byes: t("Byes"),
  }) as [Count, string][],
  membership: (membership: Membership) => MEMBERSHIPS[membership],
  scroll: t("The table goes on to the right."),
  howRanked: t("Points and tie-breaks"),
  tiesBrokenBy: t("Players with the same points are ordered by:"),
  nobody: t("Nobody has joined yet."),
  you: t("you"),
  invited: t("invited"),
}));

const UNSETTLED: Partial<Record<State, [mark: string, said: string]>> = worded(() => ({
  [State.SCHEDULED]: ["·", t("to come")],
  [State.INVITED]: ["…", t("waiting to be accepted")],
  [State.PLAYING]: ["…", t("being played")],
  [State.VOID]: ["–", t("no result")],
}));

function resultIn({ state, points: value }: LeagueCell): string {
  const earned = inPoints(value);
  if (state === State.WALKOVER) return t("{earned} by walkover", { earned });
  return state === State.CORRECTED
    ? t("{earned}, corrected", { earned })
    : (UNSETTLED[state]?.[1] ?? earned);
}

export const crossTable = worded(() => ({
  title: t("Cross table"),
  round: (round: number) => tIn("short for a round", "R{round}", { round }),
  numbered: (position: number) => t("number {position}", { position }),
  mark: ({ state, points: earned }: LeagueCell) =>
    UNSETTLED[state]?.[0] ??
    (state === State.WALKOVER
      ? tIn("a result by walkover", "{points}w", { points: points(earned) })
      : points(earned) + (state === State.CORRECTED ? "*" : "")),
  opponents: ({ opponents }: LeagueCell) =>
    opponents.length
      ? tIn("against these players", "v {numbers}", { numbers: opponents.join(",") })
      : t("bye"),
  said: (name: string, cell: LeagueCell, opponents: string[]) => {
    const [result, others] = [resultIn(cell), listed(opponents)];
    return others
      ? t("{name} against {others}: {result}", { name, others, result })
      : t("{name}, a bye: {result}", { name, result });
  },
  replayOf: (said: string) => t("Replay: {said}", { said }),
  key: (byOpponent: boolean) =>
    sentences([
      byOpponent
        ? t("A row has what that player earned against each of the others, by their numbers.")
        : t("A row has what that player earned in each round, and the opponents' numbers."),
      t(
        "An underlined result opens its replay. “…” is under way, “·” is to come, “w” is a walkover, “*” was set by the organiser, and “–” has no result.",
      ),
    ]),
}));

const STATES: Partial<Record<State, string>> = worded(() => ({
  [State.SCHEDULED]: t("to come"),
  [State.PLAYED]: t("played"),
  [State.WALKOVER]: t("walkover"),
  [State.BYE]: t("a bye"),
  [State.VOID]: t("no result"),
  [State.CORRECTED]: t("set by the organiser"),
}));

function awaiting({ state, seats }: LeaguePairing): string {
  const awaited = seats.filter((seat) => seat.awaited);
  const others = names(awaited.filter((seat) => !seat.mine));
  const who = { names: listed(others), players: others.length };
  const mine = others.length < awaited.length;
  if (!awaited.length) return t("playing");
  if (state !== State.INVITED) return mine ? t("you to move") : t("{names} to move", who);
  if (!mine) return t("{names} to accept", who);
  return others.length ? t("you and {names} to accept", who) : t("you to accept");
}

export const pairings = worded(() => ({
  yours: t("Your games"),
  title: (round: number, number: number) => t("Round {round}, pairing {number}", { round, number }),
  show: t("Show"),
  all: t("All games"),
  onlyOpen: t("Games under way"),
  onlyMine: t("My games"),
  round: (round: number) => t("Round {round}", { round }),
  none: t("There are no such games just now."),
  noSuch: t("The league has no such pairing."),
  players: ({ seats }: LeaguePairing) => names(seats).join(" – "),
  against: ({ seats }: LeaguePairing) => listed(names(seats.filter((seat) => !seat.mine))),
  outcome: ({ seats }: LeaguePairing) =>
    seats.some((seat) => seat.rank) ? seats.map((seat) => points(seat.points)).join("–") : "",
  state: (pairing: LeaguePairing) =>
    dotted([
      t("Round {round}", { round: pairing.round }),
      STATES[pairing.state] ?? awaiting(pairing),
    ]),
  seat: ({ rank, points: earned, total, walkover }: LeaguePairing_Seat) =>
    rank
      ? dotted([
          walkover ? t("didn't play") : scores.place(rank),
          total !== undefined && t("scored {total}", { total }),
          inPoints(earned),
        ])
      : "",
  toAccept: t("Time to accept:"),
  accept: t("Accept"),
  acceptWhat: (opponents: string) => t("Accept the game against {opponents}", { opponents }),
  open: (myTurn: boolean) => (myTurn ? t("Play") : t("Open")),
  openWhat: (myTurn: boolean, opponents: string) =>
    myTurn
      ? t("Play the game against {opponents}", { opponents })
      : t("Open the game against {opponents}", { opponents }),
  toGame: t("Go to the game"),
}));
