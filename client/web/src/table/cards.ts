/** Cards and cells by their written names, such as "O5" and "-1,0", which serve as keys. */

import { create } from "@bufbuild/protobuf";

import {
  type Card,
  CardSchema,
  type Cell,
  CellSchema,
  Species,
} from "../gen/arboretum/v1/cards_pb";

const LETTERS = "?BCDHJMORTW"; // by the number of the Species
export const EVERY_SPECIES = Object.values(Species).filter(
  (each): each is Species => typeof each === "number" && each !== Species.UNSPECIFIED,
);

export function letterOf(species: Species): string {
  return LETTERS[species] ?? "?";
}

export function cardName(card?: Card): string {
  return card ? `${letterOf(card.species)}${card.value}` : "";
}

export function cardNamed(name: string): Card {
  const species = EVERY_SPECIES.find((each) => name.startsWith(letterOf(each)));
  return create(CardSchema, { species, value: Number(name[1]) });
}

export function cellName(cell?: { x: number; y: number }): string {
  return `${cell?.x ?? 0},${cell?.y ?? 0}`;
}

export function cellNamed(name: string): Cell {
  const [x, y] = name.split(",").map(Number);
  return create(CellSchema, { x, y });
}

export function inOrder(cards: Card[]): Card[] {
  return [...cards].sort((a, b) => a.species - b.species || a.value - b.value);
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
