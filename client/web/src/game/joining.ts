/** Taking a seat, with a random value for the shuffle and a receipt to check it by. */

import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

import { ask, games } from "../api/client";
import { reasonOf } from "../api/errors";
import { newRequestId, randomBytes } from "../api/random";
import type { GameView } from "../gen/arboretum/v1/game_pb";
import type { Setup } from "../gen/arboretum/v1/setup_pb";
import { account } from "../login/session";
import { recall, remember } from "../shell/storage";
import type { Receipt } from "./shuffle";

interface Saved extends Receipt {
  requestId: string;
  /** As asked for: 0 for any. */
  seat: number;
}

/** The seed's hash is saved before the server sees our value, so it can't pick a seed to suit. */
export async function join(
  game: { id: string; setup?: Setup },
  { seat = 0, invitation = "" } = {},
): Promise<GameView | undefined> {
  const all = receipts(game.id);
  const others = all.filter((each) => each.joined || each.seat !== seat);
  // One that got no answer is sent again as it was, since it may have been stored.
  const receipt = all.find((each) => !others.includes(each)) ?? {
    requestId: newRequestId(),
    seat,
    seedHash: bytesToHex(game.setup?.seedHash ?? new Uint8Array()),
    namedStarter: game.setup?.starter ?? 0,
    value: bytesToHex(randomBytes(16)),
    joined: false,
  };
  remember(key(game.id), [...others, receipt]);
  const { requestId, value } = receipt;
  const request = { gameId: game.id, requestId, seat, invitation, randomValue: hexToBytes(value) };
  try {
    const joined = await ask(games.joinGame, request);
    remember(key(game.id), [...others, { ...receipt, joined: true }]);
    return joined.game;
  } catch (error) {
    if (reasonOf(error) !== "ALREADY_SEATED") throw error;
    return undefined;
  }
}

export function isMine({ setup }: GameView): boolean {
  return !setup?.pairing && setup?.creator?.accountId === account.value?.id;
}

export function keptForMe(game: GameView): number[] {
  const kept = game.seats.filter((seat) => seat.invited?.accountId === account.value?.id);
  return kept.map((seat) => seat.seat);
}

export async function joinKeptSeats(game: GameView): Promise<GameView | undefined> {
  let latest;
  try {
    for (const seat of keptForMe(game)) latest = await join(game, { seat });
  } catch (error) {
    // A bot can decline before its inviter has sat down. The game's screen then says why.
    if (reasonOf(error) !== "GAME_OVER" || !isMine(game)) throw error;
  }
  return latest;
}

export function receipts(gameId: string): Saved[] {
  return (recall(key(gameId)) as Saved[] | undefined) ?? [];
}

/** A seat that is given up before the deal takes its value with it. */
export function dropReceipts(gameId: string): void {
  remember(key(gameId));
}

function key(gameId: string): string {
  return `game:${gameId}:receipts`;
}
