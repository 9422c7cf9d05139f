/** A league's results: its standings, its cross table and its pairings. */

import {
  type LeagueCell,
  LeagueMembership as Membership,
  type LeaguePairing,
  type LeaguePairing_Seat,
  LeaguePairingState as State,
} from "../gen/arboretum/v1/leagues_pb";
import { listed } from "./general";
import { scores } from "./scores";

const names = (seats: LeaguePairing_Seat[]) => seats.map((seat) => seat.player?.name ?? "");

/** League points come in quarters. */
export function points(value: number): string {
  const [whole, part] = [Math.floor(value), ["", "¼", "½", "¾"][(4 * value) % 4] ?? ""];
  return whole || !part ? `${whole}${part}` : part;
}

const inPoints = (value: number) => `${points(value)} point${value > 0 && value <= 1 ? "" : "s"}`;

export function figure(value: number): string {
  return value.toLocaleString("en-GB", { maximumFractionDigits: 2 });
}

const MEMBERSHIPS: Partial<Record<Membership, string>> = {
  [Membership.WITHDRAWN]: "withdrew",
  [Membership.REMOVED]: "removed",
  [Membership.ABSENT]: "absent",
};

export const standings = {
  title: "Standings",
  player: "Player",
  points: "Points",
  counts: [
    ["played", "Played"],
    ["won", "Won"],
    ["drawn", "Drawn"],
    ["lost", "Lost"],
    ["walkovers", "Missed"],
    ["byes", "Byes"],
  ] as const,
  membership: (membership: Membership) => MEMBERSHIPS[membership],
  scroll: "The table goes on to the right.",
  howRanked: "Points and tie-breaks",
  tiesBrokenBy: "Players with the same points are ordered by:",
  nobody: "Nobody has joined yet.",
  you: "you",
  invited: "invited",
};

const UNSETTLED: Partial<Record<State, [mark: string, said: string]>> = {
  [State.SCHEDULED]: ["·", "to come"],
  [State.INVITED]: ["…", "waiting to be accepted"],
  [State.PLAYING]: ["…", "being played"],
  [State.VOID]: ["–", "no result"],
};

export const crossTable = {
  title: "Cross table",
  round: (round: number) => `R${round}`,
  numbered: (position: number) => `number ${position}`,
  mark: ({ state, points: earned }: LeagueCell) =>
    UNSETTLED[state]?.[0] ??
    points(earned) + (state === State.WALKOVER ? "w" : state === State.CORRECTED ? "*" : ""),
  opponents: ({ opponents }: LeagueCell) => (opponents.length ? `v ${opponents.join(",")}` : "bye"),
  said: (name: string, { state, points: earned }: LeagueCell, opponents: string[]) => {
    const how =
      state === State.WALKOVER ? " by walkover" : state === State.CORRECTED ? ", corrected" : "";
    const who = opponents.length ? `${name} against ${listed(opponents)}` : `${name}, a bye`;
    return `${who}: ${UNSETTLED[state]?.[1] ?? inPoints(earned) + how}`;
  },
  replayOf: (said: string) => `Replay: ${said}`,
  key: (byOpponent: boolean) =>
    (byOpponent
      ? "A row has what that player earned against each of the others, by their numbers. "
      : "A row has what that player earned in each round, and the opponents' numbers. ") +
    "An underlined result opens its replay. “…” is under way, “·” is to come, “w” is a walkover, “*” was set by the organiser, and “–” has no result.",
};

const STATES: Partial<Record<State, string>> = {
  [State.SCHEDULED]: "To come",
  [State.PLAYED]: "Played",
  [State.WALKOVER]: "Walkover",
  [State.BYE]: "A bye",
  [State.VOID]: "No result",
  [State.CORRECTED]: "Set by the organiser",
};

export const pairings = {
  yours: "Your games",
  title: (round: number, number: number) => `Round ${round}, pairing ${number}`,
  show: "Show",
  all: "All games",
  onlyOpen: "Games under way",
  onlyMine: "My games",
  round: (round: number) => `Round ${round}`,
  none: "There are no such games just now.",
  noSuch: "The league has no such pairing.",
  players: ({ seats }: LeaguePairing) => names(seats).join(" – "),
  against: ({ seats }: LeaguePairing) => listed(names(seats.filter((seat) => !seat.mine))),
  outcome: ({ seats }: LeaguePairing) =>
    seats.some((seat) => seat.rank) ? seats.map((seat) => points(seat.points)).join("–") : "",
  state: ({ round, state, seats }: LeaguePairing) => {
    const awaited = seats.filter((seat) => seat.awaited).sort((a, b) => +b.mine - +a.mine);
    const who = listed(awaited.map((seat) => (seat.mine ? "you" : (seat.player?.name ?? ""))));
    const open = state === State.INVITED ? `${who} to accept` : who ? `${who} to move` : "playing";
    return `Round ${round} · ${STATES[state]?.toLowerCase() ?? open}`;
  },
  seat: ({ rank, points: earned, total, walkover }: LeaguePairing_Seat) =>
    rank
      ? [
          walkover ? "didn't play" : scores.place(rank),
          ...(total === undefined ? [] : [`scored ${total}`]),
          inPoints(earned),
        ].join(" · ")
      : "",
  toAccept: "Time to accept:",
  accept: "Accept",
  acceptWhat: (opponents: string) => `Accept the game against ${opponents}`,
  open: (myTurn: boolean) => (myTurn ? "Play" : "Open"),
  openWhat: (myTurn: boolean, opponents: string) =>
    `${myTurn ? "Play" : "Open"} the game against ${opponents}`,
  toGame: "Go to the game",
};
