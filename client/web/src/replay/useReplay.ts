/** What a replay shows now, and the ways to move in it. Every part of the screen draws from this. */

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import type { Comment, Replay } from "../gen/arboretum/v1/replays_pb";
import type { Mistake, Review } from "../gen/arboretum/v1/review_service_pb";
import { mayRead, mistakeAt, type Place, readPlace, stepBefore, writePlace } from "./address";
import { type Position, positionsOf } from "./positions";

const PLAY_MS = 900;
/** Browsers limit how often an address may change, and a dragged slider would pass that. */
const ADDRESS_MS = 200;

/** A player's comment. Without a name it is the reader's own. */
export type Signed = Pick<Comment, "turn" | "text"> & { name?: string };

/** Those that came with the replay, by a link or in a file. */
export function commentsIn({ comments, commenter }: Replay): Signed[] {
  return comments.map(({ turn, text }) => ({ turn, text, name: commenter?.name }));
}

export type Reading = NonNullable<ReturnType<typeof useReplay>>;

/** Nothing, if the game was never dealt. */
export function useReplay(replay: Replay, allReviews: Review[], comments: Signed[]) {
  const [place, setPlace] = useState(() => readPlace(location.hash, replay));
  const [playing, setPlaying] = useState(false);
  const positions = useMemo(() => positionsOf(replay, place.viewer), [replay, place.viewer]);
  const last = positions.length - 1;
  const move = (to: (from: Place) => number) =>
    setPlace((from) => {
      const step = Math.max(0, Math.min(last, to(from)));
      return { step, viewer: from.viewer, decision: 0 };
    });

  useLayoutEffect(() => {
    const follow = () => setPlace(readPlace(location.hash, replay));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [replay]);
  useLayoutEffect(() => {
    if (place.mistyped !== undefined) return; // It came from the address.
    const write = () => history.replaceState(history.state, "", writePlace(place, replay));
    const timer = setTimeout(write, ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [place]);
  useEffect(() => {
    if (place.step === last) setPlaying(false);
    if (!playing || place.step === last) return;
    const timer = setTimeout(() => move(({ step }) => step + 1), PLAY_MS);
    return () => clearTimeout(timer);
  }, [playing, place.step]);

  const [now, viewer] = [positions[place.step], replay.viewers[place.viewer]];
  if (!now || !viewer) return undefined;
  const reviews = allReviews.filter((review) => mayRead(viewer, review.seat));
  const endOf = (turn: number) => positions.findLastIndex((each) => each.turn <= turn);
  const go = (to: (from: Place) => number) => {
    setPlaying(false);
    move(to);
  };
  const mistake = mistakeAt(reviews, place.decision);
  return {
    replay,
    place,
    viewer,
    now,
    positions,
    lastTurn: positions[last]?.turn ?? 0,
    /** The turn that is on show. A first draw is decided in the last position of the turn before. */
    turn: mistake?.turn ?? now.turn,
    /** How many turns are complete. */
    turnsOver: now.turn - Number(now.action > 0),
    /** Each turn's last position. With every hand open that is all, and otherwise those so far. */
    known: positions.filter((each, at) => !each.action && (viewer.open || at <= place.step)),
    /** Those that this viewer may read. */
    reviews,
    mistake,
    commentsOn: (turn: number) => comments.filter((each) => each.turn === turn),
    playing,
    hash: writePlace(place, replay),
    toTurn: (turn: number) => go(() => endOf(turn)),
    byAction: (count: number) => go(({ step }) => step + count),
    byTurn: (count: 1 | -1) => go(({ step }) => endOf(turnBeside(positions[step], count))),
    toMistake: ({ revision }: Mistake) => {
      setPlaying(false);
      const step = stepBefore(replay.steps, revision);
      setPlace({ step, viewer: place.viewer, decision: revision });
    },
    seeAs: (chosen: number) => setPlace({ ...place, viewer: chosen, mistyped: undefined }),
    playOrPause: () => {
      if (!playing && place.step === last) move(() => 0);
      setPlaying(!playing);
    },
  };
}

/** From the middle of a turn, forward goes to that turn's own end. */
function turnBeside(from: Position | undefined, count: 1 | -1): number {
  const { turn = 0, action = 0 } = from ?? {};
  return action && count > 0 ? turn : turn + count;
}
