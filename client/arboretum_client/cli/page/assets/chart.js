// A line for each seat, by turn. A chart is {title, note, unit, lines}, and may fix its `top`.
// A line has null where it has no value, and there the cursor shows the last that it had.

const PLOT = { left: 38, right: 320, top: 8, bottom: 168 };

// Returns the element, and a function that moves its cursor to a turn.
function drawChart(chart, goTo) {
  const lastTurn = game.turns.length - 1;
  const highest = chart.top ?? Math.max(4, ...chart.lines.flat());
  const levels = ticks(highest, 5, Math.ceil);
  const turnWidth = (PLOT.right - PLOT.left) / Math.max(1, lastTurn);
  const x = (turn) => PLOT.left + turn * turnWidth;
  const y = (value) => PLOT.bottom - (value / levels.at(-1)) * (PLOT.bottom - PLOT.top);

  const cursor = svg("g");
  const plot = svg(
    "svg",
    { viewBox: "0 0 330 188", role: "img", "aria-label": `${chart.title}. The figures follow.` },
    levels.flatMap((level) => [
      svg("path", { class: "grid", d: `M${PLOT.left} ${y(level)}H${PLOT.right}` }),
      svg("text", { x: PLOT.left - 5, y: y(level) + 4, "text-anchor": "end" }, level + chart.unit),
    ]),
    ticks(lastTurn, 7, Math.floor).map((turn) =>
      svg("text", { x: x(turn), y: PLOT.bottom + 16, "text-anchor": "middle" }, turn),
    ),
    chart.lines.map((values, seat) => {
      const points = valuesOf(values).map(([turn, value]) => [x(turn), y(value)]).join(" ");
      return svg("polyline", { class: `line seat-${seat + 1}`, points });
    }),
    cursor,
  );
  plot.addEventListener("click", ({ clientX, clientY }) => {
    const at = new DOMPoint(clientX, clientY).matrixTransform(plot.getScreenCTM().inverse());
    goTo(Math.round((at.x - PLOT.left) / turnWidth));
  });

  const legend = html("ul");
  function point(turn) {
    const latest = chart.lines.flatMap((line, seat) =>
      valuesOf(line.slice(0, turn + 1)).slice(-1).map(([at, value]) => ({ seat, at, value })),
    );
    cursor.replaceChildren(
      svg("path", { class: "cursor", d: `M${x(turn)} ${PLOT.top}V${PLOT.bottom}` }),
      ...latest.map(({ seat, at, value }) =>
        svg("circle", { class: `seat-${seat + 1}`, cx: x(at), cy: y(value), r: 4 }),
      ),
    );
    legend.replaceChildren(
      ...latest.map(({ seat, value }) =>
        html("li", {}, swatch(seat), nameOf(seat), html("b", {}, value + chart.unit)),
      ),
    );
  }

  const heading = [html("h2", {}, chart.title), html("p", { class: "quiet" }, chart.note)];
  const element = html("section", { class: "panel chart" }, heading, plot, legend, figures(chart));
  return { element, point };
}

const valuesOf = (line) => [...line.entries()].filter(([, value]) => value !== null);

// Round numbers from 0, in at most `most` steps. `round` decides whether the last may pass `end`.
function ticks(end, most, round) {
  const step = [1, 2, 5, 10, 20, 25, 50].find((size) => end / size <= most) ?? 100;
  return Array.from({ length: round(end / step) + 1 }, (_, index) => index * step);
}

function figures(chart) {
  const cell = (value) => html("td", {}, value === null ? "" : value + chart.unit);
  const rows = [...game.turns.keys()]
    .filter((turn) => chart.lines.some((line) => line[turn] !== null))
    .map((turn) => tableRow(turn, chart.lines.map((line) => cell(line[turn]))));
  const table = html("table", {}, seatsHeading("Turn"), html("tbody", {}, rows));
  return html("details", { class: "quiet" }, html("summary", {}, "As a table"), table);
}
