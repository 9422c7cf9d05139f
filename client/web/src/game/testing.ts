/** For the unit tests: as much of a browser as the game's modules need, and a view to start from. */

import { create, type MessageInitShape } from "@bufbuild/protobuf";

import { type GameView, GameViewSchema, Step } from "../gen/arboretum/v1/game_pb";
import { cardNamed } from "../table/cards";
import { discard, draw, plant } from "./moves";

export const stored = new Map<string, string>();
const [page, { setInterval: repeat }] = [new EventTarget(), globalThis];
Object.defineProperty(globalThis, "navigator", { value: { onLine: true } });
Object.assign(globalThis, {
  addEventListener: page.addEventListener.bind(page),
  document: new EventTarget(),
  localStorage: {
    getItem: (key: string) => stored.get(key),
    setItem: (key: string, value: string) => stored.set(key, value),
    removeItem: (key: string) => stored.delete(key),
  },
  // The page's own timers mustn't keep Node running.
  window: { setTimeout: () => 0 },
  setInterval: (tick: () => void, ms: number) => repeat(tick, ms).unref(),
});

const HAND = ["M2", "O1", "O5"];
const LEGAL = {
  [Step.UNSPECIFIED]: [],
  [Step.FIRST_DRAW]: [draw(0)],
  [Step.SECOND_DRAW]: [draw(0)],
  [Step.PLANT]: HAND.flatMap((card) => [plant(card, "1,0"), plant(card, "0,1")]),
  [Step.DISCARD]: HAND.map(discard),
};

/** Seat 1's view at a step of its own turn, or with `Step.UNSPECIFIED` during seat 2's. */
export function viewAt(
  step: Step,
  revision = 10,
  rest: Omit<MessageInitShape<typeof GameViewSchema>, "$typeName"> = {},
): GameView {
  return create(GameViewSchema, {
    revision,
    tag: `tag-${revision}`,
    viewerSeat: 1,
    deckSize: 20,
    turn: step ? { number: 3, seat: 1, step } : { number: 4, seat: 2, step: Step.FIRST_DRAW },
    legalActions: LEGAL[step],
    seats: [{ seat: 1, hand: HAND.map(cardNamed), handSize: HAND.length }, { seat: 2 }],
    ...rest,
  });
}
