/** The cards on a real table, as they have been tapped in. */

import { create } from "@bufbuild/protobuf";

import { type Tree, TreeSchema } from "../gen/arboretum/v1/cards_pb";
import { cardNamed, cellName, cellNamed } from "../table/cards";

export const HAND_SIZE = 7;

export interface Entered {
  name: string;
  hand: string[];
  /** Set once somebody has said that the hand is empty on purpose. */
  emptyHand?: boolean;
  /** Each card, by its cell. */
  trees: Record<string, string>;
}

export function treesOf(player: Entered): Tree[] {
  return Object.entries(player.trees).map(([cell, card]) =>
    create(TreeSchema, { card: cardNamed(card), cell: cellNamed(cell) }),
  );
}

export function lacksHand({ hand, emptyHand }: Entered): boolean {
  return !hand.length && !emptyHand;
}

function beside(cell: string): string[] {
  const { x, y } = cellNamed(cell);
  return [
    { x: x + 1, y },
    { x, y: y + 1 },
    { x: x - 1, y },
    { x, y: y - 1 },
  ].map(cellName);
}

/** The empty cells beside the trees. */
export function emptyCells({ trees }: Entered): string[] {
  const around = Object.keys(trees).flatMap(beside);
  return around.length ? [...new Set(around)].filter((cell) => !(cell in trees)) : ["0,0"];
}

/** The cells of the trees that a gap parts from the largest group. */
export function cutOff({ trees }: Entered): string[] {
  const cells = Object.keys(trees);
  const groups = cells.map((first) => {
    const group = new Set([first]);
    for (const cell of group) for (const next of beside(cell)) if (next in trees) group.add(next);
    return group;
  });
  const [largest] = groups.sort((a, b) => b.size - a.size);
  return cells.filter((cell) => !largest?.has(cell));
}

/** The empty cells in which a tree would join more trees to the largest group, the best first. */
export function gaps(player: Entered): string[] {
  const apartWith = (cell: string) =>
    cutOff({ ...player, trees: { ...player.trees, [cell]: "" } }).length;
  const apart = cutOff(player).length;
  const joining = apart ? emptyCells(player).filter((cell) => apartWith(cell) < apart) : [];
  return joining.sort((a, b) => apartWith(a) - apartWith(b));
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
