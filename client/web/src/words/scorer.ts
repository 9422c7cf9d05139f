import { cardNamed } from "../table/cards";
import type { Scored } from "../table/scored";
import { listed } from "./general";
import { t, worded } from "./language";
import { cardInFull } from "./table";

export const scorer = worded(() => ({
  help: t(
    "Played with real cards? Tap in each player's trees and final hand, and see who scores what.",
  ),
  player: (number: number) => t("Player {number}", { number }),
  name: t("Name"),
  entered: (trees: number, hand: number) =>
    t("{trees, plural, one {# tree} other {# trees}}, {hand} in hand", { trees, hand }),
  cards: t("Enter cards"),
  cardsOf: (name: string) => t("Enter cards of {name}", { name }),
  add: t("Add a player"),
  remove: (name: string) => t("Remove {name}", { name }),
  score: t("Score"),
  clear: t("Clear the cards"),
  restore: t("Bring the cards back"),
  allPlayers: t("All players"),
  nextPlayer: t("Next player"),
  species: t("Species"),
  hand: t("Hand"),
  cell: (cell: string) => t("Place {cell}", { cell }),
  removeCard: (card: string) => t("Remove {card}", { card }),
  toCell: t("Tap a species and a card for the marked place."),
  toHand: t("Tap a species and a card to add to the hand."),
  change: t("Change the cards"),
  bringBack: (name: string) => t("Bring back {name}", { name }),
  handIsFull: t("The hand has its seven cards. To plant a tree, tap a place first."),
  unfinished: t("Not ready to score"),
  noHand: t("No hand has been entered. The hands decide who may score each species."),
  emptyHand: t("The hand is empty"),
  gap: (cards: string[]) =>
    cards.length > 3
      ? t(
          "A gap parts the framed trees from the others. Every tree must join the rest, edge to edge.",
        )
      : t(
          "A gap parts {cards} from the other trees. Every tree must join the rest, edge to edge.",
          {
            cards: listed(cards.map((card) => cardInFull(cardNamed(card)))),
          },
        ),
  cutOff: (card: string) => t("{card}, beyond the gap", { card }),
  closeGap: t("Close the gap"),
  shortHands: (players: Scored[]) =>
    t(
      "A final hand has seven cards, and these have fewer: {hands}. A missing card can change the result.",
      {
        hands: listed(players.map(({ name, hand }) => `${name} (${hand.length})`)),
      },
    ),
}));
