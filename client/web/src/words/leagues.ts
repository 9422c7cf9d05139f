import { durationMs } from "@bufbuild/protobuf/wkt";

import {
  type League,
  type LeagueCell,
  LeagueFormat,
  LeagueMembership as Membership,
  type LeaguePairing,
  type LeaguePairing_Seat,
  LeaguePairingState as State,
  LeagueStatus as Status,
} from "../gen/arboretum/v1/leagues_pb";
import { count, listed } from "./general";
import { scores } from "./scores";
import { length } from "./time";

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

export const leagueList = {
  none: "There is no league here yet. In a league the server pairs the players, invites them to their games and keeps the standings.",
  mine: "My leagues",
  open: "Open to join",
  started: "Under way, and finished",
  create: "New league",
  part: ({ membership, status }: League) =>
    membership === Membership.INVITED && status === Status.FORMING ? "You are invited · " : "",
};

export const newLeague = {
  title: "New league",
  create: "Create the league",
  name: "Name of the league",
  format: "Format",
  formats: [
    [LeagueFormat.ROUND_ROBIN, "Round robin"],
    [LeagueFormat.SWISS, "Swiss"],
  ] as [LeagueFormat, string][],
  roundRobinHelp: "Everybody meets everybody. For up to 64 players.",
  swissHelp: "In each round, players meet others with about as many points. For up to 1,000.",
  tableSize: "At each table",
  clockHelp: "A late player is timed out at once.",
  playing: "I play too",
  private: "By invitation",
  privateHelp: "Only those whom you invite, or who have its link, can see it and join.",
  ratedHelp: "Its games change the players' ratings.",
  rounds: "Rounds",
  roundsHelp: "Leave it empty to let the number of players decide.",
  double: "Double round robin",
  doubleHelp: "The whole schedule is played twice.",
  gamesAtOnce: "Games that a player has at a time",
  timeToAccept: "Time to accept a pairing",
  timeToAcceptHelp: "Whoever misses it loses by walkover.",
  oneTurn: "The length of a turn",
  vacationLimit: "A vacation can hold up a game for",
};

const PARTS: Partial<Record<Membership, string>> = {
  [Membership.WITHDRAWN]: "You have left this league.",
  [Membership.REMOVED]: "The organiser has removed you from this league.",
  [Membership.ABSENT]: "You were withdrawn from this league, for missing two pairings in a row.",
};

export const league = {
  name: "League",
  parts: "Parts of the league",
  tabs: { "": "Standings", table: "Cross table", games: "Games", record: "Record" },
  entries: "Players",
  progress: (it: League) => {
    const players = count(it.players, "player");
    if (it.status === Status.FORMING) return `Not started · ${players} so far`;
    if (it.status === Status.CANCELLED) return "Cancelled, with no winner";
    if (it.status === Status.ENDED) {
      const winners = it.winners.map((each) => each.name);
      return winners.length ? `Won by ${listed(winners)} · ${players}` : `Ended · ${players}`;
    }
    if (it.settings?.format === LeagueFormat.SWISS) {
      return `Round ${it.round || 1} of ${it.rounds} · ${players}`;
    }
    return `${it.settledPairings} of ${count(it.pairings, "pairing")} settled · ${players}`;
  },
  part: ({ membership, status, organising }: League) =>
    membership === Membership.PLAYING && status === Status.FORMING && !organising
      ? "You are in. Once the organiser starts the league, your pairings arrive as invitations."
      : PARTS[membership],
  join: "Join the league",
  joinMeans: ({ membership, organiser, organising }: League) => {
    if (organising) return "You organise this league, and aren't playing in it.";
    const lead = membership === Membership.INVITED ? "invites you" : "is looking for players";
    return `${organiser?.name ?? ""} ${lead}. Once the league starts, your pairings arrive as invitations.`;
  },
  decline: "Decline",
  about: "About this league",
  terms: ({ organiser, description, settings }: League) =>
    [
      `Organised by ${organiser?.name ?? ""}.`,
      description.replace(/\.?$/, "."),
      settings?.timeToAccept &&
        `A pairing that isn't accepted within ${length(durationMs(settings.timeToAccept))} is lost by walkover.`,
      settings?.vacationLimit &&
        `A player's vacations can hold up a game for ${length(durationMs(settings.vacationLimit))}.`,
    ].filter((term) => typeof term === "string"),
  share: "Share the link",
  link: "Link to the league",
  linkMeans: ({ settings, status }: League) => {
    const who = settings?.private
      ? "This league is by invitation. Whoever has this link"
      : "Anyone";
    return status === Status.FORMING
      ? `${who} can see the league, and join until it starts.`
      : `${who} can see the standings and replay the finished games, with no account.`;
  },
  message: ({ title }: League) => `${title}: an Arboretum league.`,
  askForLink: ({ organiser }: League) =>
    `This league is by invitation. Ask ${organiser?.name ?? ""} for its link.`,
  csv: "Download as CSV",
  toLastSeason: "The season before",
  toNextSeason: "Go to the next season",
  leave: "Leave the league",
  leaveTitle: "Leave this league?",
  leaveMeans: ({ status }: League) =>
    status === Status.FORMING
      ? "It hasn't started, so you lose nothing."
      : "You resign your running games in it, and lose your other pairings by walkover. You can't come back.",
  leaveNow: "Leave",
  nothingToLeave: "You aren't playing in this league.",
  when: (time: string, byOrganiser: boolean) => (byOrganiser ? `${time} · by the organiser` : time),
};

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
    const awaited = seats.filter((seat) => seat.awaited);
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
  accept: "Accept",
  acceptWhat: (opponents: string) => `Accept the game against ${opponents}`,
  open: (myTurn: boolean) => (myTurn ? "Play" : "Open"),
  openWhat: (myTurn: boolean, opponents: string) =>
    `${myTurn ? "Play" : "Open"} the game against ${opponents}`,
  toGame: "Go to the game",
};
