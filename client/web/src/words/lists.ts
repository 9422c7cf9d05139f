import { durationMs, timestampDate } from "@bufbuild/protobuf/wkt";

import type { Who } from "../games/seating";
import { type GameSummary, Status } from "../gen/arboretum/v1/game_pb";
import { Ending } from "../gen/arboretum/v1/scores_pb";
import { BotLevel, Origin } from "../gen/arboretum/v1/setup_pb";
import { cancelled } from "./cancellation";
import { listed } from "./general";
import { t, worded } from "./language";
import { DAY, day, HOUR, length, MINUTE, SECOND } from "./time";

const ORIGINS: Partial<Record<Origin, string>> = worded(() => ({
  [Origin.SEEDED]: t("seeded deal"),
  [Origin.FORKED]: t("forked"),
  [Origin.IMPORTED]: t("imported"),
}));

const howILeft = (game: GameSummary) =>
  game.seats.some((seat) => seat.mine && seat.timedOut)
    ? t("You ran out of time")
    : t("You resigned");

function outcome(game: GameSummary): string {
  if (game.ending === Ending.CANCELLED) return cancelled.inList(game.cancellation);
  const mine = game.seats.filter((seat) => seat.mine);
  const winners = game.seats.filter((seat) => seat.rank === 1);
  const ordered = [...mine, ...game.seats.filter((seat) => !seat.mine)];
  const score = game.ending === Ending.SCORED && ordered.map((seat) => seat.total).join("–");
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
  history: t("History"),
  emptyHistory: t("Your finished games will be here. You haven't finished one yet."),
  imported: t("Imported"),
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
  terms: ({ turn, origin, clock, options, hintsUsed, ...game }: GameSummary) => {
    const time = clock?.perTurn && length(durationMs(clock.perTurn));
    return [
      game.pairing?.title,
      game.rated && t("Rated"),
      game.callOffSeats.length > 0 && t("an offer to call it off"),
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

const WHO: Partial<Record<Who, string>> = worded(() => ({
  link: t("A friend, by a link"),
  mail: t("A friend, by email"),
  name: t("A player here, by name"),
  anyone: t("Anyone, from the lobby"),
  here: t("Someone on this device"),
  [BotLevel.EASY]: t("An easy bot"),
  [BotLevel.MEDIUM]: t("A medium bot"),
  [BotLevel.HARD]: t("A hard bot"),
}));

export const newGame = worded(() => ({
  title: t("New game"),
  start: t("Start the game"),
  players: t("Players"),
  playerCount: (players: number) =>
    t("{players, plural, one {# player} other {# players}}", { players }),
  opponent: (number: number) => t("Player {number}", { number }),
  who: (who: Who) => WHO[who] ?? t("A bot"),
  nameOf: (number: number) => t("Name of player {number}", { number }),
  addressOf: (number: number) => t("Address of player {number}", { number }),
  addressHelp: t("They get an invitation, and can play by answering its emails."),
  needsCode: t(
    "This server admits new players only with a code from its operator. Somebody who has no account needs one before they can accept.",
  ),
  ownAddressFirst: t("To invite somebody by email, confirm an address of your own first."),
  addAddress: t("Add my address"),
  guestLanguage: t("Language of the invitation"),
  clock: t("Time for each turn"),
  clockHelp: t("When it runs out, an opponent may claim the game or give more time."),
  noClock: t("No clock"),
  otherClock: t("Another length…"),
  amount: t("How many"),
  unit: t("Unit"),
  units: [
    [SECOND, t("seconds")],
    [MINUTE, t("minutes")],
    [HOUR, t("hours")],
    [DAY, t("days")],
  ] as [number, string][],
  strict: t("Strict clock"),
  strictHelp: t("A late player is timed out at once, with no claim."),
  skipWeekends: t("Skip weekends"),
  skipWeekendsHelp: t("Each player's clock stands still on their Saturday and Sunday."),
  rated: t("Rated"),
  ratedHelp: (rated: boolean, watchable: boolean) => {
    if (!rated) return t("The result changes the players' ratings.");
    return watchable
      ? t("The result changes the players' ratings, and others may watch the game.")
      : t("A private game moves only the rating that each player sees of themselves.");
  },
  moreOptions: t("More options"),
  starter: t("Who starts"),
  starterChoice: (number: number) =>
    [t("The shuffle decides"), t("I do")][number] ?? t("Player {number}", { number }),
  watchable: t("Let others watch"),
  watchableHelp: t("Any player with the game's link can follow it, without seeing a hand."),
  oneCancelsEight: t("A 1 cancels an 8"),
  oneCancelsEightHelp: t("An 8 in hand counts as 0 if an opponent holds that species' 1."),
  openingDiscards: t("Opening discards"),
  openingDiscardsHelp: t("Each player but the first begins with a card on their pile."),
  takebacks: t("Takebacks"),
  takebacksHelp: t("A player can take a turn back, if the others agree."),
  seed: t("Seed"),
  seedHelp: t("The same text always gives the same deal. Leave it empty for a fair shuffle."),
}));
