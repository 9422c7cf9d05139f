import { timestampDate } from "@bufbuild/protobuf/wkt";

import type { Card, Species } from "../gen/arboretum/v1/cards_pb";
import { type GameView, Prospect, type SeatView } from "../gen/arboretum/v1/game_pb";
import { count } from "./general";
import { day } from "./time";

// By the number of the Species.
const SPECIES = [
  "Tree",
  "Blue Spruce",
  "Cassia",
  "Dogwood",
  "Cherry Blossom",
  "Jacaranda",
  "Maple",
  "Oak",
  "Royal Poinciana",
  "Tulip Poplar",
  "Willow",
];
const PROSPECTS: Partial<Record<Prospect, string>> = {
  [Prospect.CERTAIN]: "nobody can beat it",
  [Prospect.OPEN]: "still open",
  [Prospect.LOST]: "an opponent holds more than you can get",
};

export function speciesName(species: Species): string {
  return SPECIES[species] ?? "Tree";
}

export function cardInFull(card?: Card): string {
  return card ? `${speciesName(card.species)} ${card.value}` : "";
}

/** Seats that share a name, as on one device, go by their numbers. */
export function seatName(game: Pick<GameView, "seats">, seat: number): string {
  const names = game.seats.map((each) => each.player?.name);
  const name = names[seat - 1];
  return name && names.filter((each) => each === name).length === 1 ? name : `Seat ${seat}`;
}

export function seatNotes(game: GameView, { seat, left, player }: SeatView): string {
  const notes = [
    seat === game.viewerSeat && "you",
    player?.isBot && !player.botLevel && "a program",
    !!left && "left; a bot plays on",
    player?.awayUntil && `away until ${day(timestampDate(player.awayUntil))}`,
    seat === game.turn?.seat && "to move",
  ];
  return notes.filter(Boolean).join(" · ");
}

export const table = {
  you: "You",
  yours: "Yours",
  deck: "Deck",
  deckOf: (size: number) => `Deck, ${count(size, "card")}`,
  piles: "Deck and discard piles",
  pileOf: (owner: string | undefined, top: string | undefined, size: number) =>
    `${owner ? `${owner}'s` : "Your"} pile, ${top ? `${top} on top, ${count(size, "card")}` : "empty"}`,
  hand: "Your hand",
  justDrawn: (card: string) => `${card}, just drawn`,
  unseenCard: "A card, face down",
  cancelled: (card: string) => `${card}, cancelled`,
  arboretums: "Whose arboretum to show",
  ownArboretum: "Your arboretum",
  arboretumOf: (name: string) => `${name}'s arboretum`,
  noTrees: "No trees yet",
  treeAt: (card: string, cell: string, fresh = false) =>
    `${card} at ${cell}${fresh ? ", just planted" : ""}`,
  sums: "Your hand's sums",
  prospect: (prospect: Prospect) => PROSPECTS[prospect] ?? "",
  sum: (species: string, sum: number, prospect: Prospect) =>
    [`${species}: ${sum} in hand`, PROSPECTS[prospect]].filter(Boolean).join(", "),
  paths: "Paths",
  noPaths: "No paths yet",
  pathWorth: (species: string, points: number) => `${species} path, worth ${points}`,
  knownToHold: "Known to hold",
  holds: "Holds",
};
