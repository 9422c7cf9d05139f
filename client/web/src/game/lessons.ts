/** The first game teaches each rule when it first matters. */

import { signal } from "@preact/signals";

import { type GameView, Step } from "../gen/arboretum/v1/game_pb";
import { recall, remember } from "../shell/storage";
import { lessons } from "../words/lessons";
import type { Phase } from "./draft";

export type Lesson = keyof typeof lessons;

/** Those that this browser has yet to show. */
const ahead = signal((recall("lessons") as Lesson[] | undefined) ?? []);

export function startLessons(): void {
  remember("lessons", (ahead.value = Object.keys(lessons) as Lesson[]));
}

/** For somebody who plays without registering here. */
export function offerLessons(): void {
  if (recall("lessons") === undefined) startLessons();
}

/** With none named, all of them. */
export function finishLesson(lesson?: Lesson): void {
  remember("lessons", (ahead.value = ahead.value.filter((each) => lesson && each !== lesson)));
}

export function hasLessons(): boolean {
  return ahead.value.length > 0;
}

export function lessonFor(game: GameView, phase: Phase): Lesson | undefined {
  const own = game.seats[game.viewerSeat - 1];
  if (!own) return undefined;
  const others = game.seats.filter((seat) => seat !== own);
  const drawing = phase === "draw" && game.turn?.step === Step.FIRST_DRAW;
  const planting = phase === "pick" || phase === "place";
  const discarding = phase === "discard";
  const holdsEight = own.hand.some((card) => card.value === 8);
  const due: [Lesson, boolean | undefined][] = [
    ["draw", phase === "draw"],
    ["lastCard", drawing && game.deckSize <= 3 * game.seats.length],
    ["piles", drawing && others.some((seat) => seat.pile.length)],
    ["knownCards", drawing && others.some((seat) => seat.hand.length)],
    ["others", drawing && others.some((seat) => seat.arboretum.length > 1)],
    ["plant", planting],
    ["paths", planting && own.arboretum.length > 0],
    ["gains", planting && own.arboretum.length > 1],
    ["bonuses", planting && own.bestPaths.length > 0],
    ["discard", discarding],
    ["rightToScore", discarding],
    ["oneCancelsEight", discarding && holdsEight && game.setup?.options?.oneCancelsEight],
    ["confirm", phase === "confirm"],
  ];
  return due.find(([lesson, now]) => now && ahead.value.includes(lesson))?.[0];
}
