import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Event } from "./gen/arboretum/v1/events.js";
import { GameView } from "./gen/arboretum/v1/game.js";
import { Origin, Setup } from "./gen/arboretum/v1/setup.js";
import { LETTERS, checkShuffle, shuffle } from "./shuffle.js";

test("the published vectors", () => {
  const vectors = JSON.parse(readFileSync("../../../docs/shuffle-vectors.json", "utf8"));
  const bytes = (hex: string) => Buffer.from(hex, "hex");
  assert.ok(vectors.length > 0);
  for (const { seed, values, deck, starter } of vectors) {
    assert.deepEqual(shuffle(bytes(seed), values.map(bytes)), { deck: deck.split(" "), starter });
  }
});

/** Checks the start of the first vector's game, with an opening discard, as seat 2 saw it. */
function check({
  hashed = Buffer.alloc(32),
  value = Buffer.of(),
  starter = 1,
  hand = "C4 C6 D3 D7 J2 J8 O7",
  pile = "C8",
  draw = "C5",
}) {
  const card = ([letter, n]: string) => ({ species: LETTERS.indexOf(letter), value: Number(n) });
  const ours = (cards: string) => [{ seat: 2, cards: cards.split(" ").map(card) }];
  const setup = Setup.create({
    origin: Origin.ORIGIN_FAIR,
    seedHash: createHash("sha256").update(hashed).digest(),
    options: { openingDiscards: true },
  });
  const game = GameView.create({ seed: Buffer.alloc(32), viewerSeat: 2, seats: [{}, {}] });
  return checkShuffle({ setup, value }, game, [
    Event.create({ dealt: { starter, hands: ours(hand), piles: ours(pile) } }),
    Event.create({ drew: { seat: 1 } }),
    Event.create({ drew: { seat: 2, card: card(draw) } }),
  ]);
}

test("only the fair deal passes", () => {
  assert.equal(check({}), "fair");
  for (const change of [
    { hashed: Buffer.of(1) },
    { value: Buffer.of(1) },
    { starter: 2 },
    { hand: "C1 C6 D3 D7 J2 J8 O7" },
    { pile: "C1" },
    { draw: "C1" },
  ]) {
    assert.throws(() => check(change), /not fair/, JSON.stringify(change));
  }
});
