import { useLayoutEffect, useRef } from "preact/hooks";

import { Sentence } from "../table/Card";
import { replay as words } from "../words/replay";
import { review } from "../words/review";
import { seatName } from "../words/table";
import { isWorst } from "./address";
import { Comments } from "./Caption";
import { Chart } from "./Chart";
import type { Reading } from "./useReplay";

/** The score by turn, and the list of turns. A player's view tells nothing of those to come. */
export function Turns({ reading, onPick }: { reading: Reading; onPick: () => void }) {
  const { positions, known, now, viewer } = reading;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // `scrollIntoView` would move the page too.
    const [box, row] = [list.current, list.current?.children[now.turn]];
    if (box && row instanceof HTMLElement) {
      box.scrollTop = row.offsetTop - (box.clientHeight - row.offsetHeight) / 2;
    }
  }, [now.turn]);

  const lines = now.game.seats.map(({ seat }) => ({
    seat,
    name: seatName(now.game, seat),
    points: known.flatMap(({ turn, totals }) =>
      totals.slice(seat - 1, seat).map((value) => ({ turn, value })),
    ),
  }));
  const highest = Math.max(1, ...known.flatMap((each) => each.totals));
  const mistakes = reading.reviews.flatMap((each) => each.mistakes);
  return (
    <>
      <Chart
        reading={reading}
        title={words.scoreByTurn}
        lines={lines}
        most={Math.ceil(highest / 10) * 10}
        spell={String}
      />
      <p class="small">{words.counting(viewer, now.game)}</p>
      <ol class="turns" ref={list} aria-label={words.everyTurn}>
        {positions
          .filter((each) => !each.action)
          .map((each) => {
            const told = known.includes(each) ? each : each.turn === now.turn ? now : undefined;
            const costly = told === each ? mistakes.filter(({ turn }) => turn === each.turn) : [];
            const worst = costly.some((mistake) => isWorst(reading.reviews, mistake));
            return (
              <li key={each.turn}>
                <button
                  aria-current={each.turn === now.turn ? "step" : undefined}
                  onClick={() => {
                    reading.toTurn(each.turn);
                    onPick();
                  }}
                >
                  <b>{words.turn(each.turn)}</b>{" "}
                  {costly.length > 0 && (
                    <em class="verdict">{worst ? review.worst : review.costly}</em>
                  )}{" "}
                  {told && <Sentence text={told.story} />}
                </button>
                <Comments
                  written={told ? reading.commentsOn(each.turn) : []}
                  imported={viewer.open ? each.comments : []}
                />
              </li>
            );
          })}
      </ol>
    </>
  );
}
