import type { InsightGame, Losses } from "../gen/arboretum/v1/insight_service_pb";
import { percent } from "../words/general";
import { insights as words } from "../words/insights";

export const LOSSES = ["draws", "plants", "discards"] as const;

const STEPS = [0.05, 0.1, 0.25, 0.5, 1];
const MOST_BANDS = 4;
const FEWEST_PLACES = 6;

export function lostInAll(losses?: Losses): number {
  return LOSSES.reduce((sum, kind) => sum + (losses?.[kind] ?? 0), 0);
}

/** A bar for each game. The games come latest first, and are drawn from left to right in time. */
export function LossChart({ games }: { games: InsightGame[] }) {
  const values = games.map((game) => lostInAll(game.losses)).reverse();
  const most = Math.max(...values);
  const step = STEPS.find((each) => most <= each * MOST_BANDS) ?? Math.ceil(most / MOST_BANDS);
  const bands = Math.max(1, Math.ceil(most / step));
  const height = (value: number) => (100 * value) / (bands * step);
  const place = 100 / values.length;
  const width = 70 / Math.max(values.length, FEWEST_PLACES);
  const days = new Set([games.at(-1), games[0]].map(words.day));
  return (
    <section class="panel">
      <h3>{words.latest(values.length)}</h3>
      <div class="rating-chart" role="img" aria-label={words.chart(values.map(percent))}>
        <svg aria-hidden="true">
          {Array.from({ length: bands + 1 }, (_, at) => {
            const y = `${100 - height(at * step)}%`;
            return (
              <g key={at}>
                <line x1="0" x2="100%" y1={y} y2={y} />
                <text x="-8" y={y}>
                  {percent(at * step)}
                </text>
              </g>
            );
          })}
          {values.map((value, at) => {
            // A game that lost nothing still shows that it is there.
            const tall = Math.max(height(value), 1);
            const x = (at + 0.5) * place - width / 2;
            return (
              <rect
                key={at}
                x={`${x}%`}
                y={`${100 - tall}%`}
                width={`${width}%`}
                height={`${tall}%`}
              />
            );
          })}
        </svg>
        <div>
          {[...days].map((each) => (
            <small key={each}>{each}</small>
          ))}
        </div>
      </div>
      <a class="button" href="/insights/reviewed">
        {words.lists.reviewed}
      </a>
    </section>
  );
}
