/** Where a reader is in a replay, and how the address spells that: `#turn=12&as=2`. */

import type { Replay, Replay_Viewer } from "../gen/arboretum/v1/replays_pb";
import type { Mistake, Review } from "../gen/arboretum/v1/review_service_pb";

export interface Place {
  /** An index of the replay's steps. */
  step: number;
  /** An index of its viewers. */
  viewer: number;
  /** The revision of the mistake that is marked on the table, or 0. */
  decision: number;
  /** Set if the address named a viewer that the replay doesn't have. */
  mistyped?: boolean;
}

export function viewerKey({ open, seat }: Replay_Viewer): string {
  return open ? "open" : seat ? String(seat) : "spectator";
}

export function readPlace(hash: string, { steps, viewers }: Replay): Place {
  const asked = new URLSearchParams(hash.slice(1));
  const number = (name: string) => Number.parseInt(asked.get(name) ?? "", 10);
  const [key, decision] = [asked.get("as"), Math.max(0, number("decision") || 0)];
  const known = key === null ? 0 : viewers.map(viewerKey).indexOf(key);

  const lastTurn = steps.at(-1)?.turn ?? 0;
  const turn = Number.isNaN(number("turn")) ? lastTurn : Math.min(lastTurn, number("turn"));
  const ofTurn = steps.flatMap((step, at) => (step.turn === Math.max(0, turn) ? [at] : []));
  const step = ofTurn[number("action") - 1] ?? ofTurn.at(-1) ?? 0;
  return {
    step: decision ? stepBefore(steps, decision) : step,
    // The last viewer is a spectator, so a slip of the hand gives no card away.
    viewer: known < 0 ? viewers.length - 1 : known,
    decision,
    mistyped: known < 0,
  };
}

export function writePlace({ step, viewer, decision }: Place, { steps, viewers }: Replay): string {
  const turn = steps[step]?.turn ?? 0;
  const action = step - steps.findIndex((each) => each.turn === turn) + 1;
  const [seen, key] = [viewers[viewer], secretIn(location.hash)];
  const parts = [
    decision ? `decision=${decision}` : `turn=${turn}`,
    !decision && steps[step + 1]?.turn === turn && `action=${action}`,
    viewer > 0 && seen && `as=${viewerKey(seen)}`,
    key && `key=${encodeURIComponent(key)}`,
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}

/** The link with the place that `hash` names. Its key is the link's own, never that of `hash`. */
export function linkTo(link: string, hash: string): string {
  const [url, parts] = [new URL(link), new URLSearchParams(hash.slice(1))];
  const key = secretIn(url.hash);
  parts.delete("key");
  if (key) parts.set("key", key);
  url.hash = parts.toString();
  return url.href;
}

/** Of a link to a private game. */
export function secretIn(hash: string): string {
  return new URLSearchParams(hash.slice(1)).get("key") ?? "";
}

/** The position in which the decision with that revision was made. */
export function stepBefore(steps: Replay["steps"], decision: number): number {
  return Math.max(
    0,
    steps.findLastIndex((step) => step.revision <= decision),
  );
}

/** A review tells what its seat held, so only that seat and open hands may read it. */
export function mayRead(viewer: Replay_Viewer | undefined, seat: number): boolean {
  return !!viewer && (viewer.open || viewer.seat === seat);
}

/** A review lists its worst decision first. */
export function isWorst(reviews: Review[], { revision }: Mistake): boolean {
  return reviews.some((review) => review.mistakes[0]?.revision === revision);
}

export function mistakeAt(reviews: Review[], revision: number): Mistake | undefined {
  return reviews.flatMap((review) => review.mistakes).find((each) => each.revision === revision);
}
