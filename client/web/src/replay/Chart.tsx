import { SeatMark } from "../table/SeatMark";
import { replay as words } from "../words/replay";
import type { Reading } from "./useReplay";

export interface Line {
  seat: number;
  name: string;
  points: { turn: number; value: number; marked?: boolean }[];
}

const [WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM] = [320, 124, 40, 8, 310, 104];

/** A value for each turn. A press goes to that turn, as the list of turns does for a keyboard. */
export function Chart(props: {
  reading: Reading;
  title: string;
  lines: Line[];
  most: number;
  spell: (value: number) => string;
}) {
  const { reading, lines, most, spell } = props;
  const { turn, lastTurn } = reading;
  const x = (at: number) => LEFT + ((RIGHT - LEFT) * at) / Math.max(1, lastTurn);
  const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * value) / most;
  const every = lastTurn > 30 ? 10 : lastTurn > 8 ? 5 : 1;
  const ticks = Array.from({ length: Math.floor(lastTurn / every) + 1 }, (_, n) => n * every);

  function jump(event: MouseEvent & { currentTarget: Element }) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const along = (((event.clientX - left) * WIDTH) / width - LEFT) / (RIGHT - LEFT);
    reading.toTurn(Math.round(along * lastTurn));
  }

  return (
    <div class="chart">
      <h2>{props.title}</h2>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={words.chart(props.title)}
        onClick={jump}
      >
        {[0, most / 2, most].map((value) => (
          <g key={value}>
            <path class="rule" d={`M${LEFT} ${y(value)}H${RIGHT}`} />
            <text x={LEFT - 5} y={y(value) + 4} text-anchor="end">
              {spell(value)}
            </text>
          </g>
        ))}
        {ticks.map((tick) => (
          <text key={tick} x={x(tick)} y={HEIGHT - 4} text-anchor="middle">
            {tick}
          </text>
        ))}
        <path class="cursor" d={`M${x(turn)} ${TOP - 4}V${BOTTOM + 4}`} />
        {lines.map(({ seat, points }) => (
          <g key={seat} class={`line seat-${seat}`}>
            <polyline points={points.map((each) => `${x(each.turn)},${y(each.value)}`).join(" ")} />
            {points.map(
              (each) =>
                (!!each.marked || each.turn === turn || points.length === 1) && (
                  <circle
                    key={each.turn}
                    class={each.marked ? "costly" : ""}
                    cx={x(each.turn)}
                    cy={y(each.value)}
                    r={each.marked ? 5 : 3.5}
                  />
                ),
            )}
          </g>
        ))}
      </svg>
      <ul class="legend">
        {lines.map(({ seat, name, points }) => {
          const latest = points.findLast((each) => each.turn <= reading.turnsOver);
          return (
            <li key={seat} class={`line seat-${seat}`}>
              <svg class="sample" viewBox="0 0 24 8" aria-hidden="true">
                <polyline points="1,4 23,4" />
              </svg>
              <SeatMark seat={seat} />
              {name} {latest && <b>{spell(latest.value)}</b>}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
