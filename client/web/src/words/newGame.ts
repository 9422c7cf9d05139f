import type { Who } from "../games/seating";
import { BotLevel } from "../gen/arboretum/v1/setup_pb";
import { t, worded } from "./language";
import { DAY, HOUR, MINUTE, SECOND } from "./time";

const WHO: Partial<Record<Who, string>> = worded(() => ({
  link: t("A friend, by a link"),
  mail: t("A friend, by email"),
  name: t("A player here, by name"),
  program: t("A player's bot"),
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
  botOf: (number: number) => t("Bot for player {number}", { number }),
  recent: t("Recent opponents"),
  addressOf: (number: number) => t("Address of player {number}", { number }),
  addressHelp: t("They get an invitation, and can play by answering its emails."),
  needsCode: t(
    "This server admits new players only with a code from its operator. Somebody who has no account needs one before they can accept.",
  ),
  ownAddressFirst: t("To invite somebody by email, confirm an address of your own first."),
  formIsKept: t("What you have chosen here is kept meanwhile."),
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
