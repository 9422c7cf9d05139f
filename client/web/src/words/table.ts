import { timestampDate } from "@bufbuild/protobuf/wkt";

import { type Card, Species } from "../gen/arboretum/v1/cards_pb";
import { type GameView, Prospect, type SeatView } from "../gen/arboretum/v1/game_pb";
import { dotted } from "./general";
import { t, worded } from "./language";
import { day } from "./time";

const SPECIES: Partial<Record<Species, string>> = worded(() => ({
  [Species.BLUE_SPRUCE]: t("Blue Spruce"),
  [Species.CASSIA]: t("Cassia"),
  [Species.DOGWOOD]: t("Dogwood"),
  [Species.CHERRY_BLOSSOM]: t("Cherry Blossom"),
  [Species.JACARANDA]: t("Jacaranda"),
  [Species.MAPLE]: t("Maple"),
  [Species.OAK]: t("Oak"),
  [Species.ROYAL_POINCIANA]: t("Royal Poinciana"),
  [Species.TULIP_POPLAR]: t("Tulip Poplar"),
  [Species.WILLOW]: t("Willow"),
}));
const PROSPECTS: Partial<Record<Prospect, string>> = worded(() => ({
  [Prospect.CERTAIN]: t("nobody can beat it"),
  [Prospect.OPEN]: t("still open"),
  [Prospect.LOST]: t("an opponent holds more than you can get"),
}));

export function speciesName(species: Species): string {
  return SPECIES[species] ?? t("Tree");
}

export function cardInFull(card?: Card): string {
  return card ? `${speciesName(card.species)} ${card.value}` : "";
}

/** Seats that share a name, as on one device, go by their numbers. */
export function seatName(game: Pick<GameView, "seats">, seat: number): string {
  const names = game.seats.map((each) => each.player?.name);
  const name = names[seat - 1];
  return name && names.filter((each) => each === name).length === 1
    ? name
    : t("Seat {seat}", { seat });
}

/** Where three or four names share a phone's width, "easy-bot-2" is cut in its middle. */
export function shortName(game: Pick<GameView, "seats">, seat: number): string {
  const name = seatName(game, seat);
  const crowded = game.seats.length > 2 && game.seats[seat - 1]?.player?.botLevel;
  return crowded ? name.replace("-bot", "") : name;
}

export function seatNotes(game: GameView, { seat, left, player }: SeatView): string {
  return dotted([
    seat === game.viewerSeat && t("you"),
    player?.isBot && !player.botLevel && t("a program"),
    !!left && t("left; a bot plays on"),
    player?.awayUntil && t("away until {day}", { day: day(timestampDate(player.awayUntil)) }),
    seat === game.turn?.seat && t("to move"),
  ]);
}

export const table = worded(() => ({
  you: t("You"),
  yours: t("Yours"),
  deck: t("Deck"),
  deckOf: (cards: number) => t("Deck, {cards, plural, one {# card} other {# cards}}", { cards }),
  piles: t("Deck and discard piles"),
  pileOf: (name: string | undefined, top: string | undefined, cards: number) => {
    if (!top) return name ? t("{name}'s pile, empty", { name }) : t("Your pile, empty");
    return name
      ? t("{name}'s pile, {top} on top, {cards, plural, one {# card} other {# cards}}", {
          name,
          top,
          cards,
        })
      : t("Your pile, {top} on top, {cards, plural, one {# card} other {# cards}}", { top, cards });
  },
  hand: t("Your hand"),
  justDrawn: (card: string) => t("{card}, just drawn", { card }),
  unseenCard: t("A card, face down"),
  cancelled: (card: string) => t("{card}, cancelled", { card }),
  arboretums: t("Whose arboretum to show"),
  ownArboretum: t("Your arboretum"),
  arboretumOf: (name: string) => t("{name}'s arboretum", { name }),
  noTrees: t("No trees yet"),
  treeAt: (card: string, cell: string, fresh = false) =>
    fresh
      ? t("{card} at {cell}, just planted", { card, cell })
      : t("{card} at {cell}", { card, cell }),
  sums: t("Your hand's sums"),
  prospect: (prospect: Prospect) => PROSPECTS[prospect] ?? "",
  sum: (species: string, sum: number, prospect: Prospect) =>
    [t("{species}: {sum} in hand", { species, sum }), PROSPECTS[prospect]]
      .filter(Boolean)
      .join(", "),
  paths: t("Paths"),
  inPaths: (points: number) => t("{points} in paths", { points }),
  totalMeans: t(
    "A player's total adds up their best paths. At the end, only those that they have the right to score will count.",
  ),
  noPaths: t("No paths yet"),
  pathWorth: (species: string, points: number) =>
    t("{species} path, worth {points}", { species, points }),
  knownToHold: t("Known to hold"),
  holds: t("Holds"),
}));
