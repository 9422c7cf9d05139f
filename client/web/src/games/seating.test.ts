import assert from "node:assert/strict";
import { test } from "node:test";

import { BotLevel } from "../gen/arboretum/v1/setup_pb";
import { choose, seating, type Who } from "./seating";

const opponents = (...kinds: Who[]) => kinds.map((who) => ({ who, name: " Ben " }));

test("the chosen starter keeps the start when the server reorders the seats", () => {
  const chosen = opponents(BotLevel.HARD, "link", "name");
  assert.deepEqual(
    [0, 1, 2, 3, 4].map((n) => seating(chosen, "Ana", n).starter),
    [0, 1, 4, 3, 2],
  );
  assert.deepEqual(seating(chosen, "Ana", 0), {
    players: 4,
    invite: ["Ben"],
    link: true,
    bots: [BotLevel.HARD],
    starter: 0,
  });
});

test("someone on this device is the creator, invited again", () => {
  assert.deepEqual(seating(opponents("here", "here"), "Ana", 0).invite, ["Ana", "Ana"]);
});

test("a link and the lobby don't mix", () => {
  const mixed = choose(opponents("link", "name", "link"), 0, "anyone");
  assert.deepEqual(
    mixed.map(({ who }) => who),
    ["anyone", "name", "anyone"],
  );
});
