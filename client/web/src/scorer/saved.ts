/** The position that is being entered, which the browser keeps. */

import { signal } from "@preact/signals";

import { recall, remember } from "../shell/storage";
import { scorer as words } from "../words/scorer";
import type { Entered } from "./position";

export const nobody: Entered = { name: "", hand: [], trees: {} };
const blank = { players: [nobody, nobody], oneCancelsEight: true };
export const position = signal((recall("scorer") as typeof blank | undefined) ?? blank);

export function change(part: Partial<typeof blank>): void {
  remember("scorer", (position.value = { ...position.value, ...part }));
}

export function changePlayer(at: number, player: Entered): void {
  change({ players: position.value.players.map((each, n) => (n === at ? player : each)) });
}

export function nameOf(at: number): string {
  return position.value.players[at]?.name.trim() || words.player(at + 1);
}
