// It comes first, since the page's modules look for a browser as they load.
import { stored, viewAt } from "./testing";

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";

import { Code, ConnectError } from "@connectrpc/connect";

import { games } from "../api/client";
import { type GameView, Step } from "../gen/arboretum/v1/game_pb";
import type { SubmitRequest, WatchGameRequest } from "../gen/arboretum/v1/game_service_pb";
import { LiveGame } from "./live";
import { discard, draw } from "./moves";

/** The moves that the server has been sent. Each waits until the test answers it. */
let sent: { request: SubmitRequest; answer: (outcome: GameView | Error) => Promise<void> }[];

beforeEach(() => {
  stored.clear();
  sent = [];
  serve({
    submit: (request: SubmitRequest) =>
      new Promise((resolve, reject) => {
        const answer = (outcome: GameView | Error) => {
          if (outcome instanceof Error) reject(outcome);
          else resolve({ game: outcome });
          return settled();
        };
        sent.push({ request, answer });
      }),
  });
});

function serve(calls: Partial<Record<keyof typeof games, unknown>>): void {
  Object.assign(games, calls);
}

/** With its reason in a google.rpc.ErrorInfo, as the server sends it. */
function refusal(name: string): ConnectError {
  const reason = `ERROR_REASON_${name}`;
  const value = Uint8Array.from([10, reason.length, ...new TextEncoder().encode(reason)]);
  const error = new ConnectError("Refused.", Code.FailedPrecondition);
  error.details = [{ type: "google.rpc.ErrorInfo", value, debug: { reason } }];
  return error;
}

function liveAt(step: Step): LiveGame {
  const live = new LiveGame("game");
  live.view.value = viewAt(step);
  return live;
}

function stream(...views: GameView[]) {
  return views.map((game) => ({ kind: { case: "update", value: { game } } }));
}

void test("one move is on its way at a time, and shows until the view has it", async () => {
  const live = liveAt(Step.FIRST_DRAW);
  live.play([draw(0)]);
  live.play([draw(2)]);
  assert.deepEqual([sent.length, live.unanswered], [1, [draw(0)]]);
  live.accept(viewAt(Step.SECOND_DRAW, 11));
  assert.deepEqual([live.busy, live.unanswered], [true, []]);
  await sent[0]?.answer(viewAt(Step.SECOND_DRAW, 11));
  assert.deepEqual([live.busy, stored.size], [false, 0]);
});

void test("a late answer doesn't put an older view back", async () => {
  const live = liveAt(Step.FIRST_DRAW);
  live.play([draw(0)]);
  live.accept(viewAt(Step.PLANT, 12));
  await sent[0]?.answer(viewAt(Step.SECOND_DRAW, 11));
  assert.equal(live.view.value?.revision, 12);
});

void test("after a reload an unanswered move goes again, under the same id", () => {
  liveAt(Step.DISCARD).play([discard("M2")]);
  new LiveGame("game").resend();
  assert.equal(sent.length, 2);
  assert.deepEqual(sent[1]?.request, sent[0]?.request);
});

void test("a stale move goes again only if the game stands at the same step", async () => {
  const recentEvents = [{ revision: 11, kind: { case: "tookBack", value: {} } } as const];
  for (const [game, revisions] of [
    [viewAt(Step.FIRST_DRAW, 11), [10, 11]],
    [viewAt(Step.SECOND_DRAW, 11), [10]],
    [viewAt(Step.UNSPECIFIED, 14), [10]],
    [viewAt(Step.FIRST_DRAW, 11, { recentEvents }), [10]],
  ] as const) {
    sent = [];
    serve({ getGame: () => Promise.resolve({ game }) });
    liveAt(Step.FIRST_DRAW).play([draw(0)]);
    await sent[0]?.answer(refusal("STALE_REVISION"));
    assert.deepEqual(
      sent.map(({ request }) => request.expectedRevision),
      revisions,
    );
  }
});

void test("a second draw from the deck waits for the first, and a third is dropped", async () => {
  const live = liveAt(Step.FIRST_DRAW);
  live.drawFromDeck();
  live.drawFromDeck();
  await sent[0]?.answer(viewAt(Step.SECOND_DRAW, 11));
  live.drawFromDeck();
  await sent[1]?.answer(viewAt(Step.PLANT, 12));
  assert.deepEqual(
    sent.map(({ request }) => [request.expectedRevision, request.actions]),
    [
      [10, [draw(0)]],
      [11, [draw(0)]],
    ],
  );
});

void test("a waiting draw follows neither a refusal nor the end of a turn", async () => {
  const turn = { number: 5, seat: 1, step: Step.FIRST_DRAW };
  for (const [step, action, outcome] of [
    [Step.FIRST_DRAW, draw(2), refusal("EMPTY_PILE")],
    [Step.DISCARD, discard("M2"), viewAt(Step.FIRST_DRAW, 15, { turn })],
  ] as const) {
    sent = [];
    const live = liveAt(step);
    live.play([action]);
    live.drawFromDeck();
    await sent[0]?.answer(outcome);
    assert.deepEqual([sent.length, live.busy], [1, false]);
  }
});

void test("the stream resumes after the view, and its older views are passed over", async () => {
  const live = liveAt(Step.PLANT);
  let asked: WatchGameRequest | undefined;
  serve({
    watchGame: (request: WatchGameRequest) => {
      asked = request;
      return stream(viewAt(Step.UNSPECIFIED, 12), viewAt(Step.DISCARD, 11));
    },
  });
  await live.watch();
  assert.deepEqual([asked?.afterRevision, asked?.afterTag], [10, "tag-10"]);
  assert.equal(live.view.value?.revision, 12);
});

void test("when the server has lost moves, the view starts afresh", async () => {
  const live = liveAt(Step.PLANT);
  serve({
    watchGame: ({ afterTag }: WatchGameRequest) => {
      if (afterTag) throw refusal("HISTORY_CHANGED");
      return stream(viewAt(Step.FIRST_DRAW, 8));
    },
  });
  await live.watch();
  assert.deepEqual([live.view.value?.revision, live.error.value], [8, ""]);
});
