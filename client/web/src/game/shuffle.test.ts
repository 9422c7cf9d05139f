import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";
import { hexToBytes } from "@noble/hashes/utils.js";

import { type Record, RecordSchema } from "../gen/arboretum/v1/records_pb";
import { Origin } from "../gen/arboretum/v1/setup_pb";
import { cardNamed } from "../table/cards";
import { checkShuffle, type Finding, type Receipt, shuffle } from "./shuffle";

interface Vector {
  seed: string;
  seedHash: string;
  values: string[];
  deck: string;
  starter: number;
}

const vectors = JSON.parse(readFileSync("../../docs/shuffle-vectors.json", "utf8")) as Vector[];
const lettersOf = (deck: string) => [...new Set(deck.match(/[A-Z]/g))].sort();

test("the shuffle gives each published vector", () => {
  assert.ok(vectors.length > 2);
  for (const { seed, values, deck, starter } of vectors) {
    const found = shuffle(lettersOf(deck), hexToBytes(seed), values.map(hexToBytes));
    assert.deepEqual(found, { deck: deck.split(" "), starter });
  }
});

function finding(tamper: (record: Record, receipt: Receipt) => unknown, kept = true): Finding {
  const { seed, seedHash, values, deck, starter } = vectors[1] as Vector;
  const cards = deck.split(" ").map(cardNamed);
  const record = create(RecordSchema, {
    setup: { origin: Origin.FAIR, seedHash: hexToBytes(seedHash) },
    seed: hexToBytes(seed),
    randomValues: values.map(hexToBytes),
    deal: { starter, hands: [1, 2].map((seat) => ({ seat, cards: cards.splice(0, 7) })) },
    turns: [
      {
        events: cards
          .slice(0, 2)
          .map((card) => ({ kind: { case: "drew" as const, value: { card } } })),
      },
    ],
  });
  const receipt = { seedHash, namedStarter: 0, value: values[0] ?? "", joined: true };
  tamper(record, receipt);
  const species = lettersOf(deck).map((letter) => cardNamed(`${letter}1`).species);
  return checkShuffle(record, species, kept ? [receipt] : []);
}

test("an honest game is fair, and without a receipt only consistent", () => {
  assert.deepEqual([finding(() => 0), finding(() => 0, false)], ["fair", "consistent"]);
});

test("each way of cheating is found", () => {
  const cheats: [Finding, Parameters<typeof finding>[0]][] = [
    ["hash", (record) => record.seed.reverse()],
    ["hash", (_, receipt) => (receipt.seedHash = "00")],
    ["hash", ({ setup }) => setup && (setup.origin = Origin.SEEDED)],
    ["value", (_, receipt) => (receipt.value = "00")],
    ["starter", ({ deal }) => deal && (deal.starter = 3 - deal.starter)],
    ["starter", ({ deal, setup }) => setup && (setup.starter = deal?.starter ?? 0)],
    ["cards", ({ deal }) => deal?.hands.map((hand) => (hand.seat = 3 - hand.seat))],
    ["cards", ({ turns }) => turns[0]?.events.reverse()],
  ];
  assert.deepEqual(
    cheats.map(([, cheat]) => finding(cheat)),
    cheats.map(([found]) => found),
  );
});
