import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import type { GameView } from "../gen/arboretum/v1/game_pb";
import { Icon } from "../shell/Icon";
import { Sentence } from "../table/Card";
import { lessons, lessonWords } from "../words/lessons";
import type { Phase } from "./draft";
import { finishLesson, hasLessons, lessonFor } from "./lessons";

/** At most one for each step of a turn. With none to give, it shows its children. */
export function Lesson(props: { game: GameView; phase: Phase; children?: ComponentChildren }) {
  const { game, phase } = props;
  const [hiddenAt, hide] = useState("");
  const step = `${game.turn?.number ?? 0} ${phase === "place" ? "pick" : phase}`;
  const given = useMemo(() => new Map<string, ReturnType<typeof lessonFor>>(), []);
  if (!given.has(step)) given.set(step, lessonFor(game, phase));
  const lesson = hiddenAt !== step && hasLessons() ? given.get(step) : undefined;
  useEffect(() => () => lesson && finishLesson(lesson), [lesson]);
  if (!lesson) return <>{props.children}</>;
  return (
    <div class="lesson">
      <p role="status">
        <Sentence text={lessons[lesson]} />
      </p>
      <button
        class="icon-button"
        aria-label={lessonWords.hide}
        title={lessonWords.hide}
        onClick={() => hide(step)}
      >
        <Icon name="close" />
      </button>
    </div>
  );
}

export function StopLessons() {
  if (!hasLessons()) return null;
  return (
    <button class="button" onClick={() => finishLesson()}>
      {lessonWords.stop}
    </button>
  );
}
