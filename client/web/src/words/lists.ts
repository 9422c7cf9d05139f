import { durationMs, timestampDate } from "@bufbuild/protobuf/wkt";

import { type GameSummary, Need, Status } from "../gen/arboretum/v1/game_pb";
import { Ending } from "../gen/arboretum/v1/scores_pb";
import { Origin } from "../gen/arboretum/v1/setup_pb";
import { cancelled } from "./cancellation";
import { listed } from "./general";
import { t, worded } from "./language";
import { ago, day, length, MINUTE } from "./time";

const ORIGINS: Partial<Record<Origin, string>> = worded(() => ({
  [Origin.SEEDED]: t("seeded deal"),
  [Origin.FORKED]: t("forked"),
  [Origin.IMPORTED]: t("imported"),
}));

const howILeft = (game: GameSummary) =>
  game.seats.some((seat) => seat.mine && seat.timedOut)
    ? t("You ran out of time")
    : t("You resigned");

const mineFirst = ({ seats }: GameSummary) => [
  ...seats.filter((seat) => seat.mine),
  ...seats.filter((seat) => !seat.mine),
];

function outcome(game: GameSummary): string {
  if (game.ending === Ending.CANCELLED) return cancelled.inList(game.cancellation);
  const mine = game.seats.filter((seat) => seat.mine);
  const winners = game.seats.filter((seat) => seat.rank === 1);
  const score =
    game.ending === Ending.SCORED &&
    mineFirst(game)
      .map((seat) => seat.total)
      .join("–");
  if (mine.length !== 1) {
    const names = listed(
      winners.map(({ mine: own, seat, player }) =>
        own ? t("Seat {seat}", { seat }) : (player?.name ?? ""),
      ),
    );
    const who = { names, winners: winners.length };
    return score ? t("{names} won, {score}", { ...who, score }) : t("{names} won by forfeit", who);
  }
  if (mine[0]?.left) return howILeft(game);
  if (!score) return t("You won by forfeit");
  const rank = mine[0]?.rank;
  if (rank === 1)
    return winners.length > 1
      ? t("You shared the win, {score}", { score })
      : t("You won, {score}", { score });
  if (game.seats.length === 2) return t("You lost, {score}", { score });
  if (rank === 2) return t("You came second, {score}", { score });
  return rank === 3
    ? t("You came third, {score}", { score })
    : t("You came fourth, {score}", { score });
}

export const lists = worded(() => ({
  inbox: t("My games"),
  inboxTab: (waiting: number) => (waiting ? t("({waiting}) My games", { waiting }) : t("My games")),
  waitingForYou: t("Waiting for you"),
  waitingForOthers: t("Waiting for others"),
  noGames: t("You have no game going. Invite a friend, or play a bot right now."),
  withFriends: t("Invite a friend"),
  withBot: t("Play a bot"),
  tellMe: t("Tell me when it's my turn"),
  onVacation: t("You are on vacation, so your clocks stand still."),
  onVacationBut: (games: number) =>
    t(
      "You are on vacation, but it doesn't fully pause {games, plural, one {# game} other {# games}}. See which.",
      { games },
    ),
  noWayBack: t(
    "This browser is the only way into your account. If its data is cleared or the device is lost, your games go with it.",
  ),
  makeWayBack: t("Set up account recovery"),
  lobby: t("Lobby"),
  emptyLobby: t(
    "No game has a free seat just now. Open one, and anyone on this server can join it.",
  ),
  openGame: t("Open a game to anyone"),
  players: (game: GameSummary) => {
    const others = game.seats.filter((seat) => !seat.mine);
    const names = others.flatMap((seat) => seat.player?.name ?? seat.invited?.name ?? []);
    if (others.length) return listed(names) || t("A new game");
    return t("{players, plural, one {# player} other {# players}} on one device", {
      players: game.seats.length,
    });
  },
  state: (game: GameSummary) => {
    if (game.status === Status.ENDED) return outcome(game);
    if (game.invited) return t("You are invited");
    if (game.status === Status.WAITING) {
      const players = game.seats.filter((seat) => !seat.player).length;
      return t("Waiting for {players, plural, one {# more player} other {# more players}}", {
        players,
      });
    }
    if (game.takebackAwaitsMe) return t("A takeback awaits your answer");
    if (game.myTurn) return t("Your turn");
    if (game.seats.every((seat) => !seat.mine || seat.left)) return howILeft(game);
    return t("{name}'s turn", { name: game.seats[(game.turn?.seat ?? 0) - 1]?.player?.name });
  },
  /** What needs the player, beyond what `state` says. */
  news: ({ needs, unreadMessages: unread }: GameSummary) =>
    [
      needs.includes(Need.CALL_OFF) && t("An offer to call it off awaits your answer"),
      needs.includes(Need.OVERDUE) && t("Claim the timeout, or give more time"),
      needs.includes(Need.RESULT) && t("New result"),
      unread > 0 && t("{unread, plural, one {# new message} other {# new messages}}", { unread }),
    ].filter((each) => typeof each === "string"),
  leagueInvitation: t("You are invited to this league"),
  scoreSoFar: (game: GameSummary) =>
    t("Points on paths: {score}", {
      // The word joiners keep it on one line.
      score: mineFirst(game)
        .map((seat) => seat.pathPoints)
        .join("\u2060–\u2060"),
    }),
  lastMove: (age: number) =>
    age < MINUTE ? t("Last move just now") : t("Last move {ago}", { ago: ago(age) }),
  vacations: ({ seats }: GameSummary) =>
    seats.map(
      ({ mine, left, player }) =>
        !mine &&
        !left &&
        player?.awayUntil &&
        t("{name} is on vacation until {day}", {
          name: player.name,
          day: day(timestampDate(player.awayUntil)),
        }),
    ),
  terms: ({ turn, origin, clock, options, hintsUsed, ...game }: GameSummary) => {
    const time = clock?.perTurn && length(durationMs(clock.perTurn));
    return [
      game.pairing?.title,
      game.rated && t("Rated"),
      game.callOffSeats.length > 0 &&
        !game.needs.includes(Need.CALL_OFF) &&
        t("an offer to call it off"),
      game.status === Status.WAITING &&
        game.expireTime &&
        t("expires {day}", { day: day(timestampDate(game.expireTime)) }),
      turn && t("Turn {number}", { number: turn.number }),
      ORIGINS[origin],
      time && (clock.strict ? t("{time} a turn, strict", { time }) : t("{time} a turn", { time })),
      clock?.skipWeekends && t("skipping weekends"),
      !options?.oneCancelsEight && t("a 1 doesn't cancel an 8"),
      options?.openingDiscards && t("opening discards"),
      game.status === Status.WAITING &&
        game.takebacks === (game.rated || !!game.pairing) &&
        (game.takebacks ? t("takebacks") : t("no takebacks")),
      hintsUsed && t("with hints"),
    ].filter((term) => typeof term === "string");
  },
}));
