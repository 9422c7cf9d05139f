/** The cards on a real table, as they have been tapped in. */

import { create } from "@bufbuild/protobuf";

import { type Tree, TreeSchema } from "../gen/arboretum/v1/cards_pb";
import { cardNamed, cellName, cellNamed } from "../table/cards";

export interface Entered {
  name: string;
  hand: string[];
  /** Each card, by its cell. */
  trees: Record<string, string>;
}

export function treesOf(player: Entered): Tree[] {
  return Object.entries(player.trees).map(([cell, card]) =>
    create(TreeSchema, { card: cardNamed(card), cell: cellNamed(cell) }),
  );
}

/** The empty cells beside the trees. */
export function emptyCells({ trees }: Entered): string[] {
  const around = Object.keys(trees)
    .map(cellNamed)
    .flatMap(({ x, y }) => [
      cellName({ x: x + 1, y }),
      cellName({ x, y: y + 1 }),
      cellName({ x: x - 1, y }),
      cellName({ x, y: y - 1 }),
    ]);
  return around.length ? [...new Set(around)].filter((cell) => !(cell in trees)) : ["0,0"];
}

export function without(player: Entered, card: string): Entered {
  const trees = Object.entries(player.trees).filter(([, planted]) => planted !== card);
  return {
    ...player,
    hand: player.hand.filter((held) => held !== card),
    trees: Object.fromEntries(trees),
  };
}

/** In the format of docs/notation.md. Players go by their numbers, so no name can be misread. */
export function asText(players: Entered[]): string {
  const lines = players.flatMap(({ hand, trees }, at) => {
    const planted = Object.entries(trees).map(([cell, card]) => `${card} at ${cell}`);
    const arboretum = planted.length ? [`arboretum: ${planted.join("; ")}`] : [];
    return [`player Player-${at + 1}`, `hand: ${hand.join(" ") || "none"}`, ...arboretum, ""];
  });
  return lines.join("\n");
}

/** The index of the player whom that line of `asText` is about. Lines count from 1. */
export function playerInLine(players: Entered[], line: number): number {
  return players.findIndex((_, at) => asText(players.slice(0, at + 1)).split("\n").length >= line);
}
