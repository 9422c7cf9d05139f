/** Playing the others' moves out on the table, one after another. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { GameView } from "../gen/arboretum/v1/game_pb";
import { DOUBLE_TAP_MS } from "../shell/actions";
import { recall, remember } from "../shell/storage";
import type { LiveGame } from "./live";
import { movesToPlayOut } from "./playback";

const SHOWN_MS = { drew: 350, planted: 800, discarded: 500 };
const motionless = matchMedia("(prefers-reduced-motion: reduce)");

export function usePlayback(live: LiveGame, game: GameView) {
  const key = live.key(`played-out-${game.viewerSeat}`);
  const [seen, setSeen] = useState(() => Math.min(Number(recall(key) ?? 0), game.revision));
  const [move, ...toCome] = motionless.matches ? [] : movesToPlayOut(game, seen);
  const skippedAt = useRef(-Infinity);

  function skip() {
    if (!move) return;
    skippedAt.current = performance.now();
    setSeen(game.revision);
  }
  useLayoutEffect(() => {
    // Saved before they are played out, so that a reload skips them too.
    remember(key, game.revision);
    if (!move) setSeen(game.revision);
    addEventListener("keydown", skip, true);
    return () => removeEventListener("keydown", skip, true);
  }, [game.revision, !move]);
  // A timer that outlived a skip, until the next paint, would start the moves again.
  useLayoutEffect(() => {
    const timer = move && setTimeout(() => setSeen(move.revision), SHOWN_MS[move.case]);
    return () => clearTimeout(timer);
  }, [move?.revision]);

  return {
    /** The move on show, if they are being played out. */
    move,
    toCome,
    skip,
    /** A press that skips was aimed at piles that have changed since. */
    justSkipped: () => performance.now() - skippedAt.current < DOUBLE_TAP_MS,
  };
}
