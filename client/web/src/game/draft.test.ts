import assert from "node:assert/strict";
import { test } from "node:test";

import { Step } from "../gen/arboretum/v1/game_pb";
import { cardName } from "../table/cards";
import { actionsOf, type Draft, draftOf, fitted, phaseOf, pressCard, undo } from "./draft";
import { discard, plant, withActions } from "./moves";
import { viewAt } from "./testing";

const planting = viewAt(Step.PLANT);
const whole = { card: "O5", cell: "1,0", discard: "M2" };
const chosen = (draft: Draft): unknown => JSON.parse(JSON.stringify(draft));

void test("each choice leads to the next phase, and undoing goes back through them", () => {
  const phases = [];
  for (let draft: Draft = whole; phases.length < 5; draft = undo(draft))
    phases.push(phaseOf(planting, draft));
  assert.deepEqual(phases, ["confirm", "discard", "place", "pick", "pick"]);
});

void test("a draft counts for nothing before both draws, or out of turn", () => {
  for (const step of [Step.FIRST_DRAW, Step.SECOND_DRAW, Step.UNSPECIFIED]) {
    assert.equal(phaseOf(viewAt(step), whole), step ? "draw" : "wait");
    assert.deepEqual(chosen(fitted(viewAt(step), whole)), {});
  }
});

void test("a pressed card is picked up or put down, and once one is planted it is the discard", () => {
  assert.deepEqual(pressCard(planting, { card: "O1" }, "O5"), { card: "O5" });
  assert.deepEqual(chosen(pressCard(planting, { card: "O5" }, "O5")), {});
  assert.deepEqual(pressCard(planting, whole, "O1"), { ...whole, discard: "O1" });
});

void test("a draft keeps only what the view allows", () => {
  const fit = (draft: Draft) => chosen(fitted(planting, { ...whole, ...draft }));
  assert.deepEqual(fit({}), whole);
  assert.deepEqual(fit({ cell: "5,5" }), { card: "O5", discard: "M2" });
  assert.deepEqual(fit({ card: "W8" }), { discard: "M2" });
  assert.deepEqual(fit({ discard: "W8" }), { card: "O5", cell: "1,0" });
  assert.deepEqual(fit({ discard: "O5" }), { card: "O5", cell: "1,0" });
});

void test("after a plant from another device, only the discard is sent", () => {
  assert.deepEqual(actionsOf(fitted(viewAt(Step.DISCARD), whole)), [discard("M2")]);
});

void test("a draft becomes actions and back, and a card that is only picked up is no action", () => {
  assert.deepEqual(actionsOf(whole), [plant("O5", "1,0"), discard("M2")]);
  assert.deepEqual(draftOf(actionsOf(whole)), whole);
  assert.deepEqual(actionsOf({ card: "O5" }), []);
});

void test("a draft is shown on a copy of the view", () => {
  const [own] = withActions(planting, actionsOf(whole)).seats;
  const places = [own?.hand, own?.arboretum.map((tree) => tree.card), own?.pile];
  assert.deepEqual(
    places.map((cards) => cards?.map(cardName)),
    [["O1"], ["O5"], ["M2"]],
  );
  assert.deepEqual(planting, viewAt(Step.PLANT));
});
