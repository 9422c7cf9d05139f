import assert from "node:assert/strict";
import { test } from "node:test";

import { type GameView, Step } from "../gen/arboretum/v1/game_pb";
import { cardName, cardNamed } from "../table/cards";
import { movesToPlayOut, rewound } from "./playback";
import { viewAt } from "./testing";

const [M2, O5, W3] = ["M2", "O5", "W3"].map(cardNamed);
const theirTurn = [
  { revision: 6, kind: { case: "drew", value: { seat: 2, pile: 1, card: M2 } } },
  { revision: 7, kind: { case: "drew", value: { seat: 2 } } },
  { revision: 8, kind: { case: "planted", value: { seat: 2, card: O5 } } },
  { revision: 9, kind: { case: "discarded", value: { seat: 2, card: W3 } } },
  { revision: 10, kind: { case: "reminded", value: { seat: 1 } } },
] as const;
const game = viewAt(Step.FIRST_DRAW, 10, {
  recentEvents: [...theirTurn],
  seats: [{ seat: 1 }, { seat: 2, arboretum: [{ card: O5 }], pile: [cardNamed("W3")] }],
});
const revisions = (view: GameView, seen: number) =>
  movesToPlayOut(view, seen).map((move) => move.revision);

void test("only moves that haven't been seen are played out", () => {
  assert.deepEqual(
    [0, 7, 9].map((seen) => revisions(game, seen)),
    [[6, 7, 8, 9], [8, 9], []],
  );
});

void test("draws alone aren't played out, nor a turn that the viewer has answered", () => {
  const own = { revision: 11, kind: { case: "drew", value: { seat: 1 } } } as const;
  for (const recentEvents of [theirTurn.slice(0, 2), [...theirTurn, own]])
    assert.deepEqual(revisions(viewAt(Step.SECOND_DRAW, 11, { recentEvents }), 0), []);
});

void test("rewinding puts each card back where it came from", () => {
  const tables = [0, 1, 2, 3, 4].map((made) => {
    const { deckSize, seats } = rewound(game, movesToPlayOut(game, 0).slice(made));
    const piles = seats.map((seat) => seat.pile.map(cardName).join());
    return [deckSize, ...piles, seats[1]?.arboretum.length];
  });
  assert.deepEqual(tables, [
    [21, "M2", "", 0],
    [21, "", "", 0],
    [20, "", "", 0],
    [20, "", "", 1],
    [20, "", "W3", 1],
  ]);
});
