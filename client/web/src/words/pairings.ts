/** A league's results: its standings, its cross table and its pairings. */

import {
  type LeagueCell,
  LeagueDemotion as Demotion,
  LeagueMembership as Membership,
  type LeaguePairing,
  type LeaguePairing_Seat,
  LeaguePairing_VoidedBy as VoidedBy,
  LeaguePairingState as State,
  type LeagueStanding,
} from "../gen/arboretum/v1/leagues_pb";
import { dotted, figure, listed, sentences } from "./general";
import { t, tIn, worded } from "./language";
import { scores } from "./scores";

const names = (seats: LeaguePairing_Seat[]) => seats.map((seat) => seat.player?.name ?? "");

function inPoints(fraction: number): string {
  return t("{fraction, plural, one {# point} other {# points}}", { fraction });
}

const MEMBERSHIPS: Partial<Record<Membership, string>> = worded(() => ({
  [Membership.WITHDRAWN]: t("withdrew"),
  [Membership.ABSENT]: t("absent"),
}));

const DEMOTIONS: Partial<Record<Demotion, string>> = worded(() => ({
  [Demotion.NEVER_CAME]: t("ranks last: never came"),
  [Demotion.ACCOUNT_CLOSED]: t("ranks last: account closed"),
  [Demotion.REMOVED]: t("ranks last: removed"),
}));

function results({ won, drawn, middle, lost, byes }: LeagueStanding, larger: boolean): string {
  const last = lost - middle;
  return dotted([
    won && t("{n, plural, one {# win} other {# wins}}", { n: won }),
    drawn && t("{n, plural, one {# tie} other {# ties}}", { n: drawn }),
    // Translators: How often a player came neither first nor last.
    middle && t("{n} in the middle", { n: middle }),
    last &&
      (larger
        ? t("{n} last", { n: last })
        : t("{n, plural, one {# loss} other {# losses}}", { n: last })),
    byes && t("{n, plural, one {# bye} other {# byes}}", { n: byes }),
  ]);
}

export const standings = worded(() => ({
  title: t("Standings"),
  player: t("Player"),
  rating: t("Rating"),
  ratingOf: ({ rating }: LeagueStanding) =>
    rating && `${rating.value}${rating.provisional ? "?" : ""}`,
  points: t("Points"),
  counts: {
    won: t("Won"),
    tied: t("Tied"),
    middle: tIn("games finished neither first nor last", "Middle"),
    last: tIn("games finished last", "Last"),
    lost: t("Lost"),
    walkovers: t("Missed"),
    byes: t("Byes"),
  },
  results,
  note: (line: LeagueStanding) => DEMOTIONS[line.demotion] ?? MEMBERSHIPS[line.membership],
  winner: tIn("of a league", "Winner"),
  tieBreak: (name: string, value: number) => `${name}: ${figure(value)}`,
  decided: t("(this decided)"),
  markMeans: t("Between players with the same points, the marked tie-break decided."),
  scroll: t("The table goes on to the right."),
  howRanked: t("Points and tie-breaks"),
  tiesBrokenBy: t("Players with the same points are ordered by:"),
  nobody: t("Nobody has joined yet."),
  you: t("you"),
  invited: t("invited"),
}));

/** The terminal's marks, in protos/arboretum/text/leagues.py, are the same. */
const UNSETTLED: Partial<Record<State, [mark: string, said: string]>> = worded(() => ({
  [State.SCHEDULED]: ["·", t("to come")],
  [State.INVITED]: ["?", t("not yet accepted")],
  [State.PLAYING]: ["~", t("being played")],
  [State.VOID]: ["x", t("no result")],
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
      ? tIn("a result by walkover", "{points}w", { points: figure(earned) })
      : figure(earned) + (state === State.CORRECTED ? "*" : "")),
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
        "An underlined result opens its replay. “w” is a walkover, “*” is corrected, “x” has no result, “~” is being played, “?” is not yet accepted, and “·” is to come.",
      ),
    ]),
}));

const STATES: Partial<Record<State, string>> = worded(() => ({
  [State.SCHEDULED]: t("to come"),
  [State.PLAYED]: t("played"),
  [State.WALKOVER]: t("walkover"),
  [State.BYE]: t("a bye"),
  [State.VOID]: t("no result"),
  [State.CORRECTED]: t("corrected by the organiser"),
}));

const VOIDED: Partial<Record<VoidedBy, string>> = worded(() => ({
  [VoidedBy.PLAYERS]: t("called off by its players"),
  [VoidedBy.OPERATOR]: t("annulled by the operator"),
  [VoidedBy.ORGANISER]: t("no result, by the organiser"),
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
    seats.some((seat) => seat.rank) ? seats.map((seat) => figure(seat.points)).join("–") : "",
  state: (pairing: LeaguePairing) =>
    dotted([
      t("Round {round}", { round: pairing.round }),
      VOIDED[pairing.voidedBy] ?? STATES[pairing.state] ?? awaiting(pairing),
    ]),
  seat: ({ rank, points: earned, total, walkover }: LeaguePairing_Seat) =>
    rank
      ? dotted([
          walkover ? t("walkover") : scores.place(rank),
          total !== undefined && t("scored {total}", { total }),
          inPoints(earned),
        ])
      : "",
  reason: (reason: string) => t("The reason given: “{reason}”", { reason }),
  acceptAll: (games: number) => t("Accept all ({games})", { games }),
  accepted: (games: number) =>
    t("You have accepted {games, plural, one {# game} other {# games}}.", { games }),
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
