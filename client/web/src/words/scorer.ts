import { t, worded } from "./language";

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
  impossible: (name: string) =>
    t("These cards can't be scored: {name}'s trees don't all connect, edge to edge.", { name }),
}));
