import { timestampDate } from "@bufbuild/protobuf/wkt";

import type { RatingPoint } from "../gen/arboretum/v1/player_service_pb";
import { profile as words } from "../words/players";
import { day } from "../words/time";

const STEPS = [10, 20, 50, 100, 200, 500];
const MOST_BANDS = 4;

/** The games are evenly spaced. Lengths are percentages, so the text keeps its size at any width. */
export function RatingChart({ points }: { points: RatingPoint[] }) {
  const values = points.map((point) => point.rating?.value ?? 0);
  const games = points.map((point) => point.rating?.games ?? 0);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const marks = marksAround(low, high);
  const x = (at: number) => 100 * share(games[at] ?? 0, games);
  const y = (value: number) => 100 - 100 * share(value, marks);
  const line = values.map((value, at) => `${x(at)},${y(value)}`).join(" ");
  const last = values.at(-1) ?? 0;
  const days = new Set(
    [points[0], points.at(-1)].map((p) => p?.time && day(timestampDate(p.time))),
  );
  return (
    <div class="rating-chart" role="img" aria-label={words.chart(values[0] ?? 0, last, low, high)}>
      <svg aria-hidden="true">
        {marks.map((mark) => (
          <g key={mark}>
            <line x1="0" x2="100%" y1={`${y(mark)}%`} y2={`${y(mark)}%`} />
            <text x="-8" y={`${y(mark)}%`}>
              {mark}
            </text>
          </g>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polygon points={`0,100 ${line} 100,100`} />
          <polyline points={line} />
        </svg>
        <circle cx="100%" cy={`${y(last)}%`} r="4" />
      </svg>
      <div>
        {[...days].map((each) => (
          <small key={each}>{each}</small>
        ))}
      </div>
    </div>
  );
}

/** Round numbers, from below the lowest value to above the highest. */
function marksAround(low: number, high: number): number[] {
  const bands = (step: number) => Math.floor(high / step) + 1 - Math.floor(low / step);
  const step = STEPS.find((each) => bands(each) <= MOST_BANDS) ?? 1000;
  return Array.from({ length: bands(step) + 1 }, (_, at) => (Math.floor(low / step) + at) * step);
}

/** How far the number lies from the first of the series to the last. */
function share(number: number, series: number[]): number {
  const [first = 0, last = 0] = [series[0], series.at(-1)];
  return (number - first) / (last - first);
}
