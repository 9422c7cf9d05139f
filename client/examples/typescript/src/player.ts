import { randomInt, randomUUID } from "node:crypto";

import { Silence, pauseOrThrow, reason } from "./connection.js";
import { Action } from "./gen/arboretum/v1/cards.js";
import { ErrorReason } from "./gen/arboretum/v1/errors.js";
import { Event } from "./gen/arboretum/v1/events.js";
import { type GameView, Status } from "./gen/arboretum/v1/game.js";
import type { GameServiceClient } from "./gen/arboretum/v1/game_service.js";

/** The whole strategy: draw from the deck, and plant and discard at random. */
function choose({ legalActions }: GameView): Action {
  const draw = legalActions.find((action) => action.drawDeck);
  return draw ?? legalActions[randomInt(legalActions.length)];
}

/** Answers each new view of the stream with at most one action, until the game has ended. */
export async function play(games: GameServiceClient, gameId: string, heartbeatMs: number) {
  let view: GameView | undefined; // the newest, from whose revision and tag the stream resumes
  let events: Event[] = [];
  for (let failures = 0; ; failures++) {
    try {
      const cursor = { gameId, afterRevision: view?.revision, afterTag: view?.tag };
      const open = (signal: AbortSignal) => games.watchGame(cursor, { signal });
      for await (const { update } of untilSilent(open, 2 * heartbeatMs + 1000)) {
        failures = 0;
        // An update with no events repeats a view that has been answered.
        if (!update?.game || update.events.length === 0) continue;
        view = update.game;
        events.push(...update.events);
        for (const event of update.events) {
          console.log("event", JSON.stringify(Event.toJSON(event)));
        }
        if (view.status === Status.STATUS_ENDED) return { view, events };
        if (view.legalActions.length > 0) await move(games, view);
      }
      throw new Silence("The stream ended before the game.");
    } catch (error) {
      if (reason(error) === ErrorReason.ERROR_REASON_HISTORY_CHANGED) {
        [view, events] = [undefined, []];
      } else {
        await pauseOrThrow(error, failures);
      }
    }
  }
}

async function move(games: GameServiceClient, view: GameView): Promise<void> {
  const action = choose(view);
  try {
    await games.submit({
      gameId: view.id,
      requestId: randomUUID(),
      expectedRevision: view.revision,
      expectedTag: view.tag,
      actions: [action],
    });
    console.log("action", JSON.stringify(Action.toJSON(action)));
  } catch (error) {
    // After either of these, a newer view is on its way.
    const { ERROR_REASON_STALE_REVISION: stale, ERROR_REASON_ALREADY_LEFT: left } = ErrorReason;
    if (reason(error) !== stale && reason(error) !== left) throw error;
  }
}

/** Yields a stream's messages, and cancels it when one takes longer than `patienceMs`. */
async function* untilSilent<T>(
  open: (signal: AbortSignal) => AsyncIterable<T>,
  patienceMs: number,
): AsyncIterable<T> {
  const silence = new AbortController();
  const startTimer = () => setTimeout(() => silence.abort(), patienceMs);
  let timer = startTimer();
  try {
    for await (const message of open(silence.signal)) {
      clearTimeout(timer);
      yield message;
      timer = startTimer();
    }
  } catch (error) {
    throw silence.signal.aborted ? new Silence("The stream went silent.") : error;
  } finally {
    clearTimeout(timer);
  }
}
