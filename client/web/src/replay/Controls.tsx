import { useLayoutEffect } from "preact/hooks";

import { Icon, type IconName } from "../shell/Icon";
import { replay as words } from "../words/replay";
import { review } from "../words/review";
import type { Reading } from "./useReplay";

/** The bar that stays in view. */
export function Controls({ reading }: { reading: Reading }) {
  const { now, place, positions, turn, lastTurn, mistake, playing } = reading;
  useLayoutEffect(() => {
    function step(event: KeyboardEvent) {
      const count = event.key === "ArrowLeft" ? -1 : event.key === "ArrowRight" ? 1 : 0;
      const taken = event.target instanceof Element && event.target.closest("input, dialog");
      if (!count || taken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (event.shiftKey) reading.byAction(count);
      else reading.byTurn(count);
    }
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  });

  // A button that was really disabled would drop the keyboard's focus.
  const button = (icon: IconName, label: string, press: () => void, spent = false) => (
    <button
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={spent}
      onClick={press}
    >
      <Icon name={icon} />
    </button>
  );
  const [atStart, atEnd] = [place.step === 0, place.step === positions.length - 1];
  const when = words.when(turn, lastTurn);
  return (
    <section class="controls" aria-label={words.controls}>
      <p class="when">
        <b>{when}</b>
        <small>{mistake ? review.before(mistake.kind) : words.stage(now)}</small>
      </p>
      <div class="steppers">
        {button("backTwice", words.previousTurn, () => reading.byTurn(-1), atStart)}
        {button("back", words.previousAction, () => reading.byAction(-1), atStart)}
        {button(
          playing ? "pause" : "play",
          playing ? words.pause : words.play,
          reading.playOrPause,
        )}
        {button("next", words.nextAction, () => reading.byAction(1), atEnd)}
        {button("nextTwice", words.nextTurn, () => reading.byTurn(1), atEnd)}
      </div>
      <input
        type="range"
        min={0}
        max={lastTurn}
        value={turn}
        aria-label={words.slider}
        aria-valuetext={when}
        onInput={(event) => reading.toTurn(event.currentTarget.valueAsNumber)}
      />
    </section>
  );
}
